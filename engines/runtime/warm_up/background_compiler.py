"""Supplies kernels at once, and has them compiled for next time."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from queue import SimpleQueue
from threading import Lock
from types import ModuleType

from engines.runtime.kernels import (
    Kernel,
    Source,
    best_kernel,
    can_compile,
    cause_of,
    failure_of,
    is_loaded,
    plain_kernel,
    what_to_install,
)
from engines.runtime.warm_up import ahead, worker
from engines.runtime.warm_up.locks import urgent_work
from engines.runtime.warm_up.record import Record
from engines.system.background import Task
from engines.system.child_process import LOWEST_PRIORITY, ChildProcess

# The processes need a few minutes at most. This limit ends one that is stuck, or never gets a turn.
SECONDS_AFTER_CLOSING = 30 * 60


@contextmanager
def ahead_of_compiling(source: Source | None) -> Iterator[None]:
    """Run a search in this block. An uncompiled one pauses nothing, since it is waiting for the worker."""
    with urgent_work() if is_loaded(source) else nullcontext():
        yield


class BackgroundCompiler:
    """Compiling holds the GIL and would make a window stutter, so a worker process does it and leaves the
    result in the disk cache. Until then the plain kernel is supplied.

    Any thread may call the public methods. They queue jobs for one thread, which runs all the private ones.
    """

    def __init__(self) -> None:
        self._obstacle = ""
        self._has_told = False
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._unfinished_jobs = 0
        self._lock = Lock()
        self._task: Task[None] | None = None
        self._is_closed = False
        self._worker: ChildProcess | None = None
        self._needed: dict[tuple[str, ...], Source] = {}  # asked of the worker, by their arguments
        self._ahead: ChildProcess | None = None
        self._failed: set[Source] = set()
        self._preferred_rules = ""

    @property
    def busy(self) -> bool:
        return not self._is_closed and bool(self._unfinished_jobs or self._worker or self._ahead)

    def kernel(self, source: Source) -> Kernel:
        if source.is_compilable and (is_loaded(source) or source.is_cached):
            return best_kernel(source)
        self.prepare(source)
        return plain_kernel(source)

    def prepare(self, source: Source) -> None:
        """Have `source` compiled and loaded soon, ahead of whatever was asked for earlier."""
        if source.is_compilable and not is_loaded(source):
            self._queue(partial(self._need, source))
        elif source.binding.look_up("COMPILABLE") and not self._is_closed:
            self._obstacle = self._obstacle or what_to_install() or ""

    def is_preparing(self, source: Source) -> bool:
        """For a source that has been asked for: whether its compiled code is still to come."""
        return self.busy and source.is_compilable and not is_loaded(source) and source not in self._failed

    def take_obstacle(self) -> str:
        """One sentence on why a kernel that was needed cannot be compiled. It is given only once."""
        if self._has_told or not self._obstacle:
            return ""
        self._has_told = True
        return self._obstacle

    def compile_ahead(self, list_name: str) -> None:
        """Have sources compiled before they are needed, even if this process ends meanwhile.

        Args:
            list_name: the function that gives them, as "module:name". Only another process calls it.
        """
        if can_compile() and os.environ.get("PLYSCOPE_COMPILE_AHEAD") != "0":
            self._queue(partial(self._start_list, list_name))

    def prepare_game(self, rules: ModuleType, sources: Iterable[Source | None]) -> None:
        """Prepare these sources. Of those that are compiled ahead, take this game's first."""
        if can_compile():
            self._queue(partial(self._prefer, rules.__name__))
        for source in filter(None, sources):
            self.prepare(source)

    def close(self) -> None:
        """The other processes are left to finish, so that the next start finds their work done."""
        with self._lock:
            self._is_closed = True
        self._jobs.put(None)
        if self._task:
            self._task.wait()

    def _queue(self, job: Callable[[], None]) -> None:
        with self._lock:
            if not self._is_closed:
                self._unfinished_jobs += 1
                self._jobs.put(job)
                self._task = self._task or Task(self._run_jobs, "compiler", low_priority=True)

    def _run_jobs(self) -> None:
        while job := self._jobs.get():
            try:
                job()
            except (OSError, RuntimeError) as error:  # no process can start, or there is no home folder
                self._fail(cause_of(error))
            with self._lock:
                self._unfinished_jobs -= 1
        for child in filter(None, (self._worker, self._ahead)):
            child.leave()

    def _need(self, source: Source) -> None:
        if source in self._failed:
            return
        if source.is_cached:
            self._load(source)
            return
        self._worker = self._worker or self._start(worker.compile_needed)
        self._worker.send(source.arguments)
        self._needed[tuple(source.arguments)] = source

    def _start_list(self, name: str) -> None:
        if not (self._ahead or Record(name).is_complete):
            self._ahead = self._start(ahead.compile_list, name, self._preferred_rules)

    def _prefer(self, rules: str) -> None:
        if self._ahead and rules != self._preferred_rules:
            self._ahead.send(rules)
        self._preferred_rules = rules

    def _start(self, main: Callable[..., None], *arguments: str) -> ChildProcess:
        child = ChildProcess(
            main, *arguments, niceness=LOWEST_PRIORITY, quiet=True, outlives_by=SECONDS_AFTER_CLOSING
        )

        def listen() -> None:
            with child:
                for answer in child.messages():
                    self._queue(partial(self._take_answer, *answer))
                self._queue(partial(self._note_end, child, child.wait()))

        Task(listen, "compiler's answers")
        return child

    def _take_answer(self, arguments: list[str], cause: str) -> None:
        source = self._needed.pop(tuple(arguments), None)
        if self._worker and not self._needed:
            self._worker.leave()  # with nothing to do, it ends and frees its memory
            self._worker = None
        if source and source.is_cached:
            self._load(source)
        elif source:
            self._fail(cause or "a source file has changed since Plyscope started", source)

    def _note_end(self, child: ChildProcess, status: int) -> None:
        if child is self._ahead:
            self._ahead = None
        elif child is self._worker:  # it had work left
            self._fail(f"the process ended with status {status}", *self._needed.values())
            self._worker, self._needed = None, {}

    def _load(self, source: Source) -> None:
        if not self._is_closed and not best_kernel(source).compiled:
            self._fail(failure_of(source), source)

    def _fail(self, cause: str, *sources: Source) -> None:
        self._failed.update(sources)
        self._obstacle = self._obstacle or f"Searches are slow, because compiling failed: {cause}"
