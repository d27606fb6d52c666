"""The processes that play a match's games on this machine's cores.

A library's pool shares one queue among its workers, and may hang if they are killed while using it.
These have a pipe each, so Ctrl+C can end them at once, whatever they are doing.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from engines.errors import InputError


@dataclass(frozen=True)
class Pool:
    submit: Callable[..., Future[Any]]  # takes a function and its arguments
    size: int  # how many games it plays at once


def core_count() -> int:
    """The cores that this process may use, which in a container are fewer than the machine has."""
    from joblib import cpu_count

    return int(cpu_count())


@contextmanager
def local_pool(size: int) -> Iterator[Pool]:
    """Each task has a thread here, which hands it to an idle worker and waits for the answer."""
    idle: SimpleQueue[_Worker] = SimpleQueue()

    def run(task: Callable[[], Any]) -> Any:
        worker = idle.get()
        try:
            return worker.run(task)
        finally:
            idle.put(worker)

    # The workers are ended first, which frees the threads.
    with ThreadPoolExecutor(size) as threads, ExitStack() as ending:
        try:
            with _interrupts_held():
                for _ in range(size):
                    idle.put(worker := _Worker())
                    ending.callback(worker.end)
        except OSError as error:
            raise InputError(f"cannot start {size} workers ({error.strerror}); try fewer --jobs") from None
        yield Pool(lambda work, *arguments: threads.submit(run, partial(work, *arguments)), size)


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # a fork is not safe once there are threads
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,))
        with far_end:  # held only by the worker, it closes when that ends
            self._process.start()

    def run(self, task: Callable[[], Any]) -> Any:
        try:
            self._pipe.send(task)
            answer = self._pipe.recv()
        except (EOFError, OSError):
            raise ChildProcessError("it crashed, or was killed, perhaps for lack of memory") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def end(self) -> None:
        self._process.kill()
        self._process.join()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ctrl+C reaches every process of a terminal. Those started in here are deaf to it from birth."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # starting it would undo what follows
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection) -> None:
    """A worker's whole life."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl+C means
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or NumPy sets a thread spinning on every core
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            task = pipe.recv()
            try:
                answer = task()
            except Exception as error:
                answer = error
            pipe.send(answer)


def _end_with_parent() -> None:
    """A parent that is killed has no chance to end its workers."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
