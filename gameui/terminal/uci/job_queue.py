"""Does the engine's slow work in order, on another thread, so that commands are read meanwhile."""

from collections.abc import Callable
from queue import Queue

from engines.system.background import Task

Job = Callable[[], object]


class JobQueue:
    def __init__(self) -> None:
        self._jobs: Queue[Job | None] = Queue()
        self._worker = Task(self._work, "jobs")

    def add(self, job: Job) -> None:
        self._jobs.put(job)

    def wait(self) -> None:
        """Until every job is done."""
        self._jobs.join()

    def close(self) -> None:
        """Returns once every job is done."""
        self._jobs.put(None)
        self._worker.wait()

    def _work(self) -> None:
        while job := self._jobs.get():
            Task(job, "search").wait()  # so that a job that fails is logged, and the next is still done
            self._jobs.task_done()
