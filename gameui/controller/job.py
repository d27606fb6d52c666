"""One search, running in the background."""

from collections.abc import Callable

from engines.algorithms.base import Search
from engines.system.background import Task


class Job:
    """Only its owner ever reads the answer, so a job that has been cancelled cannot play a stale move."""

    def __init__(self, search: Search, work: Callable[[], object] | None = None) -> None:
        self.search = search
        self.is_cancelled = False
        self._task = Task(work or search.run, "search", on_cancel=search.abandon, low_priority=True)

    @property
    def done(self) -> bool:
        return self._task.done()

    @property
    def error(self) -> BaseException | None:
        return self._task.error

    def cancel(self) -> None:
        self.is_cancelled = True
        self._task.cancel()

    def wait(self, seconds: float) -> None:
        self._task.wait(seconds)
