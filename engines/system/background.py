"""Work in the background. This is the only module that starts a thread."""

import logging
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from typing import Any, Generic, TypeVar

from engines.errors import InputError

log = logging.getLogger(__name__)

T = TypeVar("T")
P = TypeVar("P")

LOW_PRIORITY_NICENESS = 6


class CancelToken:
    """A request to stop, which one thread makes and another obeys. It cannot be taken back."""

    def __init__(self) -> None:
        self._cancelled = threading.Event()
        self._callbacks: list[Callable[[], object]] = []

    def cancel(self) -> None:
        self._cancelled.set()
        for callback in self._callbacks.copy():
            callback()

    def is_cancelled(self) -> bool:
        return self._cancelled.is_set()

    def wait(self, seconds: float) -> bool:
        """Sleep for so long, or until cancelled. Returns whether it was cancelled."""
        return self._cancelled.wait(seconds)

    @contextmanager
    def on_cancel(self, callback: Callable[[], object]) -> Iterator[None]:
        """Inside this block, cancelling calls `callback`, to interrupt work that does not poll the token.

        It is called at once if the token is already cancelled. It must not block, and may be called twice.
        """
        self._callbacks.append(callback)
        try:
            if self.is_cancelled():
                callback()
            yield
        finally:
            self._callbacks.remove(callback)


class Task(Future[T]):
    """Calls `work` on a new thread, and is the future of its result.

        task = Task(search.run, "search", on_cancel=search.abandon, low_priority=True)
        ...
        if task.done() and not task.error:
            play(task.result())

    Args:
        name: of the thread, and of the task in the log.
        token: what `cancel` cancels. Give one if `work` polls it.
        on_cancel: interrupts `work`, as in `CancelToken.on_cancel`. It is called even if the work is done.
        delay: seconds to wait first. If the task is cancelled meanwhile, `work` is never called.
        low_priority: let the window's thread go first, where the system allows that.
        finish_before_exit: the program waits for this task when it ends.
        expected: exceptions that the owner deals with. Any other is logged too, so that none goes unseen.
    """

    def __init__(
        self,
        work: Callable[[], T],
        name: str,
        *,
        token: CancelToken | None = None,
        on_cancel: Callable[[], object] = lambda: None,
        delay: float = 0,
        low_priority: bool = False,
        finish_before_exit: bool = False,
        expected: type[BaseException] | tuple[type[BaseException], ...] = InputError,
    ) -> None:
        super().__init__()
        self.token = token or CancelToken()
        self._on_cancel = on_cancel

        def run() -> None:
            if low_priority and sys.platform == "linux":  # only there has a thread a priority of its own
                os.nice(LOW_PRIORITY_NICENESS)
                with suppress(OSError):  # a batch thread does not push another aside when it wakes
                    os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
            if delay and not self._start_after(delay):
                return
            try:
                with self.token.on_cancel(on_cancel):
                    result = work()
            except BaseException as error:
                if not isinstance(error, expected):
                    log.exception("The background task %r failed", name)
                self.set_exception(error)
            else:
                self.set_result(result)

        if not delay:
            self.set_running_or_notify_cancel()
        self._thread = threading.Thread(target=run, name=name, daemon=not finish_before_exit)
        self._thread.start()

    @property
    def error(self) -> BaseException | None:
        """What `work` raised, if it has failed. Unlike `exception`, this never waits."""
        return self.exception() if self.done() and not self.cancelled() else None

    def cancel(self) -> bool:
        """Ask the work to stop, without waiting. As for any future, True means that it never started."""
        never_started = super().cancel()
        self.token.cancel()
        if self.done():
            self._on_cancel()
        return never_started

    def wait(self, seconds: float | None = None) -> bool:
        """Wait for the thread to end, for at most so long. Returns whether it has."""
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def _start_after(self, delay: float) -> bool:
        if self.token.wait(delay):
            super().cancel()
        return self.set_running_or_notify_cancel()


class ProgressTask(Task[P], Generic[P]):
    """A task that runs a generator. `progress` is the last value yielded, and in the end the result.

    The values should be immutable, since other threads read them. The `options` are those of `Task`.
    """

    def __init__(self, steps: Iterable[P], name: str, initial: P, **options: Any) -> None:
        self.progress = initial

        def follow() -> P:
            for progress in steps:
                self.progress = progress
            return self.progress

        super().__init__(follow, name, **options)


def interruptibly(work: Callable[[], T]) -> T:
    """Call `work` on another thread, since Python notices Ctrl+C only outside compiled code."""
    task = Task(work, "command", expected=BaseException)
    while not task.done():
        wait([task], timeout=0.1)  # on Windows a wait with no limit ignores Ctrl+C
    return task.result()
