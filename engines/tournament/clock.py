"""The time limit on a move."""

import sys
import threading
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from engines.algorithms.base import Search
from engines.algorithms.decision import Decision
from engines.errors import InputError
from engines.system.background import CancelToken, Task

SHORTEST_SLEEP = 0.005


class OvertimeError(InputError):
    """A move took longer than the limit."""


class ThreadTimes(NamedTuple):
    running: float = 0  # seconds on a core
    waiting: float = 0  # seconds spent waiting for one; a wait is counted only when it ends
    wants_core: bool = False


class Stopwatch:
    """The time since it was made, less what was spent waiting for a core, where the system tells that.

    So an entry does not pay for other entries, or other programs, that keep the machine busy. It follows
    the calling thread and, if a `process` does the work, the threads of that.
    """

    def __init__(self, process: int | None = None) -> None:
        self._own = Path(f"/proc/self/task/{threading.get_native_id()}")
        self._others = Path(f"/proc/{process}/task") if process else None
        self._at_start, self._started = self._read_times(), perf_counter()

    @property
    def elapsed(self) -> float:
        return perf_counter() - self._started

    def charged(self, is_final: bool) -> float:
        """Time on a core always counts. Time asleep does too, once it can be told from waiting."""
        elapsed, threads = self.elapsed, self._read_times()
        running = waiting = 0.0
        for thread, now in threads.items():
            before = self._at_start.get(thread, ThreadTimes())
            running = max(running, now.running - before.running)  # the others may only be the guard's
            waiting += now.waiting - before.waiting
        may_be_waiting = not is_final and any(each.wants_core for each in threads.values())
        return min(elapsed, running if may_be_waiting else max(running, elapsed - waiting))

    def _read_times(self) -> dict[Path, ThreadTimes]:
        """Only Linux has these files."""
        if sys.platform != "linux":
            return {}
        times, threads = {}, [self._own]
        with suppress(OSError):
            threads += self._others.iterdir() if self._others else ()
        for thread in threads:
            with suppress(OSError, IndexError, ValueError):  # it may have ended
                state = (thread / "stat").read_bytes().rpartition(b")")[2].split()[0]
                running, waiting, *_ = (
                    int(each) / 1e9 for each in (thread / "schedstat").read_bytes().split()
                )
                if running:  # some kernels have the file, but keep no times
                    times[thread] = ThreadTimes(running, waiting, state == b"R")
        return times


def longest_move(seconds: float) -> float:
    """The most that a move with this limit may take, even if its entry floods the machine."""
    return 10 * seconds + 10


def run_in_time(search: Search, seconds: float, process: int | None = None) -> Decision:
    """Run a search, and give it up with OvertimeError once it has taken so long."""
    stopwatch, has_ended, is_late = Stopwatch(process), CancelToken(), threading.Event()

    def time_left(is_final: bool = False) -> float:
        if (elapsed := stopwatch.elapsed) < seconds:
            return seconds - elapsed
        return min(seconds - stopwatch.charged(is_final), longest_move(seconds) - elapsed)

    def watch() -> None:
        while (left := time_left()) > 0:
            if has_ended.wait(max(left, SHORTEST_SLEEP)):
                return
        is_late.set()
        search.abandon()

    watcher = Task(watch, "move clock")
    try:
        decision = search.run()
        if time_left(is_final=True) > 0 and not is_late.is_set():
            return decision
    except Exception:
        if not is_late.is_set():  # or it failed only because it was given up
            raise
    finally:
        has_ended.cancel()
        watcher.wait()
    raise OvertimeError(f"it took more than {seconds:g} s for a move")
