"""The processes that play a match's games: on this machine's cores, or on a Dask cluster."""

import logging
import os
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from weakref import WeakSet

from engines.errors import InputError, quoted

SECONDS_TO_ANSWER = 5  # for a scheduler, and then for its first worker
TASKS_A_WORKER = 2  # one in hand and one to follow, which is as many as joblib hands out


@dataclass(frozen=True)
class Pool:
    submit: Callable[..., Future[Any]]  # keep to TASKS_A_WORKER unfinished ones
    size: int  # how many games it plays at once


def core_count() -> int:
    """The cores that this process may use, which in a container are fewer than the machine has."""
    from joblib import cpu_count

    return int(cpu_count())


@contextmanager
def local_pool(size: int) -> Iterator[Pool]:
    """joblib's pool itself, since its `Parallel` would pile up results for a slow reader."""
    from joblib.externals.loky import ProcessPoolExecutor

    executor = ProcessPoolExecutor(size, initializer=_start_worker, initargs=(os.getpid(),))
    tasks: WeakSet[Future[Any]] = WeakSet()

    def submit(*call: object) -> Future[Any]:
        task: Future[Any] = executor.submit(*call)
        tasks.add(task)
        return task

    try:
        with _interrupts_held():
            submit(int)  # the first task starts the processes
        yield Pool(submit, size)
    finally:
        _end_workers(executor, tasks)


@contextmanager
def cluster_pool(address: str) -> Iterator[Pool]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("a cluster needs Dask: pip install 'plyscope[cluster]'") from None
    unreadable = InputError(f"{quoted(address)} is not a scheduler's address, like tcp://host:8786")
    parts = re.fullmatch(r"((?:tcp://|tls://)?[^\s/]+:(\d{1,5}))/?", address.strip().lower())
    if not parts or int(parts[2]) >= 2**16:
        raise unreadable
    for log in ("distributed", "distributed.client"):
        logging.getLogger(log).setLevel(logging.CRITICAL)  # its failures are raised as well
    try:
        client = Client(parts[1], timeout=SECONDS_TO_ANSWER, set_as_default=False)
    except OSError:
        raise InputError(f"no Dask scheduler answers at {quoted(address)}") from None
    except (ValueError, RuntimeError, TypeError):
        raise unreadable from None
    with client:
        try:
            client.wait_for_workers(1, timeout=SECONDS_TO_ANSWER)
        except TimeoutError:
            raise InputError(f"the Dask scheduler at {quoted(address)} has no workers") from None
        yield Pool(client.get_executor(pure=False).submit, max(1, sum(client.nthreads().values())))


def _end_workers(executor: Any, tasks: WeakSet[Future[Any]]) -> None:
    """At once, whatever they are doing. Without the two waits, joblib may print complaints of its own."""
    deadline = time.monotonic() + 1
    # It trips over any task that it has not yet handed out.
    while time.monotonic() < deadline and not all(task.running() or task.done() for task in tasks):
        time.sleep(0.001)
    executor.shutdown(kill_workers=True)
    for thread in threading.enumerate():
        if thread.name == "QueueFeederThread":  # the last to let go of the pool's semaphores
            thread.join(timeout=0.5)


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


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl+C means
    if sys.platform != "win32":  # where a process never learns that its parent has gone
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A parent that is killed has no chance to end its workers."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
