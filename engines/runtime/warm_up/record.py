"""The record that a whole list of kernels has been compiled.

Making the list means importing and hashing every game, which takes a second. Reading the record takes a
few milliseconds, so a start with a full cache needs no other process.
"""

import os
from collections.abc import Iterable
from pathlib import Path

from engines.runtime import cache as disk
from engines.system.child_process import PROJECT_ROOT

PACKAGES = ("engines", "gameui")  # an edit to either may change the list, or a kernel on it


class Record:
    def __init__(self, list_name: str) -> None:
        """For the list of this name, as today's source files would make it."""
        self._file = disk.root() / f"{disk.fingerprint(PROJECT_ROOT, list_name, disk.toolchain())}.list"
        files = sorted(file for package in PACKAGES for file in Path(PROJECT_ROOT, package).rglob("*.py"))
        self._version = disk.fingerprint([(each.st_mtime_ns, each.st_size) for each in map(os.stat, files)])

    @property
    def is_complete(self) -> bool:
        try:
            version, *names = self._file.read_text(encoding="utf-8").split()
        except (OSError, ValueError):
            return False
        markers = (self._file.parent / name / disk.READY_MARKER for name in names)
        return version == self._version and bool(names) and all(map(Path.exists, markers))

    def write(self, folders: Iterable[Path]) -> None:
        self._file.write_text("\n".join([self._version, *(each.name for each in folders)]), encoding="utf-8")
