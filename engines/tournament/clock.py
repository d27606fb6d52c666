"""The time limit on a move."""

import threading
from contextlib import suppress
from pathlib import Path
from time import perf_counter

from engines.algorithms.base import Search
from engines.algorithms.decision import Decision
from engines.errors import InputError
from engines.system.background import CancelToken, Task

LONGEST_WAIT_FOR_A_CORE = 10  # times the limit, so that even an entry that floods the machine is stopped
SHORTEST_SLEEP = 0.005


class OvertimeError(InputError):
    """A move took longer than the limit."""


class Stopwatch:
    """The time since it was made, less what was spent waiting for a core, where the system tells that.

    So an entry does not pay for other entries, or other programs, that keep the machine busy. The time is
    that of the calling thread or, with a `process` that works for it, of both.
    """

    def __init__(self, process: int | None = None) -> None:
        self._own = Path(f"/proc/self/task/{threading.get_native_id()}")
        self._others = Path(f"/proc/{process}/task") if process else None
        self._waits, self._started = self._read_waits(), perf_counter()

    @property
    def elapsed(self) -> float:
        return perf_counter() - self._started

    @property
    def charged(self) -> float:
        elapsed = self.elapsed
        waits = {thread: wait - self._waits.get(thread, 0) for thread, wait in self._read_waits().items()}
        return elapsed - waits.pop(self._own, 0) - max(waits.values(), default=0)

    def _read_waits(self) -> dict[Path, float]:
        """In seconds, for each thread. Only Linux has these files."""
        waits = {}
        with suppress(OSError):
            threads = [*self._others.iterdir()] if self._others else []
            for thread in (self._own, *threads):
                with suppress(OSError, IndexError, ValueError):  # it may have ended
                    waits[thread] = int((thread / "schedstat").read_bytes().split()[1]) / 1e9
        return waits


def longest_move(seconds: float) -> float:
    """The most that a move with this limit may take, with its waiting for a core."""
    return (1 + LONGEST_WAIT_FOR_A_CORE) * seconds


def run_in_time(search: Search, seconds: float, process: int | None = None) -> Decision:
    """Run a search, and give it up with OvertimeError once it has taken so long."""
    stopwatch, has_ended, is_late = Stopwatch(process), CancelToken(), threading.Event()

    def time_left() -> float:
        if (elapsed := stopwatch.elapsed) < seconds:
            return seconds - elapsed
        return min(seconds - stopwatch.charged, longest_move(seconds) - elapsed)

    def watch() -> None:
        while (left := time_left()) > 0:
            if has_ended.wait(max(left, SHORTEST_SLEEP)):
                return
        is_late.set()
        search.abandon()

    watcher = Task(watch, "move clock")
    try:
        decision = search.run()
        if time_left() > 0 and not is_late.is_set():
            return decision
    except Exception:
        if not is_late.is_set():  # or it failed only because it was given up
            raise
    finally:
        has_ended.cancel()
        watcher.wait()
    raise OvertimeError(f"it took more than {seconds:g} s for a move")
