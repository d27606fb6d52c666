"""How many processor cores there are to work with."""

import os
from contextlib import suppress
from math import ceil
from pathlib import Path

CONTROL_GROUP = Path("/sys/fs/cgroup")
# Where Linux keeps a container's processor time and the period that it is for: in version 2, and in 1.
QUOTA_FILES = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])


def core_count() -> int:
    """The cores that this process may use, which in a container are fewer than the machine has."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for names in QUOTA_FILES:
        with suppress(OSError, ValueError):  # there is no such file, or the quota is "max"
            quota, period = (
                int(word) for name in names for word in (CONTROL_GROUP / name).read_bytes().split()
            )
            if quota > 0:
                return min(cores, ceil(quota / period))
    return cores
