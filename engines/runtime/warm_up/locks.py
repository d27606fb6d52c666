"""The lock files through which Plyscope's processes keep out of each other's way.

The system releases a lock when its process ends, even by a crash, so none is ever left locked.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from locket import LockError, lock_file

from engines.runtime import cache as disk

RETRY_SECONDS = 0.001  # where the clock is coarse, even a timeout of 0 allows a retry


@contextmanager
def try_lock(file: Path) -> Iterator[bool]:
    """Holds the lock for this block, unless somebody else has it. Gives whether it is held."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        try:
            stack.enter_context(lock_file(file, timeout=0, retry_period=RETRY_SECONDS))
        except LockError:
            is_held = False
        else:
            is_held = True
        yield is_held


@contextmanager
def urgent_work() -> Iterator[None]:
    """During this block, every process pauses its compiling of kernels that nobody needs yet.

    Low priority is not enough: on a laptop, two threads often share one core and its limit on power.
    """
    with ExitStack() as stack:
        with suppress(OSError, RuntimeError):  # without a cache folder, nothing is being compiled
            stack.enter_context(try_lock(disk.root() / "urgent.lock"))
        yield


def has_urgent_work() -> bool:
    with try_lock(disk.root() / "urgent.lock") as is_held:
        return not is_held
