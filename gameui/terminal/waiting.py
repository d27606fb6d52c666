"""Lets Ctrl+C through while compiled code runs."""

from collections.abc import Callable
from concurrent.futures import wait
from typing import TypeVar

from engines.system.background import Task

T = TypeVar("T")


def interruptibly(work: Callable[[], T]) -> T:
    """Python handles a signal only between its own instructions, so the work gets another thread."""
    task = Task(work, "command", expected=BaseException)
    while not task.done():
        wait([task], timeout=0.1)  # on Windows a wait with no limit ignores Ctrl+C
    return task.result()
