"""The processes that play a match's games: on this machine's cores, or on a Dask cluster.

A library's pool shares one queue among its workers, and may hang if they are killed while using it.
The local workers have a pipe each, so Ctrl+C can end them at once, whatever they are doing.
"""

import logging
import re
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name
from queue import SimpleQueue
from typing import Any

from engines.errors import InputError, describe_error, quoted
from engines.system.background import Task
from engines.system.child_process import ChildProcess, Parent, importable_name

NO_ANSWER = (None, "it crashed, or was killed, perhaps for lack of memory")

Call = tuple[str, tuple[object, ...], Future[Any]]  # a function's name, its arguments, and its answer
SECONDS_TO_ANSWER = 5  # for a scheduler, and then for its first worker


@dataclass(frozen=True)
class Pool:
    submit: Callable[..., Future[Any]]  # takes a function, whose arguments and result are JSON data
    size: int  # how many games it plays at once


@contextmanager
def local_pool(size: int, niceness: int = 0) -> Iterator[Pool]:
    """Each worker has a thread here, which sends it the next call and waits for the answer."""
    calls: SimpleQueue[Call | None] = SimpleQueue()

    def submit(function: Callable[..., Any], *arguments: object) -> Future[Any]:
        future: Future[Any] = Future()
        calls.put((importable_name(function), arguments, future))
        return future

    with ExitStack() as stack:
        try:
            workers = [stack.enter_context(ChildProcess(_serve, niceness=niceness)) for _ in range(size)]
        except OSError as error:
            raise InputError(f"cannot start {size} workers ({error.strerror}); try fewer --jobs") from None
        feeders = [Task(partial(_feed, worker, calls), "worker") for worker in workers]
        try:
            yield Pool(submit, size)
        finally:
            for worker in workers:
                worker.kill_descendants()  # an entry that is stuck would not notice its worker's end
                worker.kill()  # which frees the thread that waits for its answer
                calls.put(None)
            for feeder in feeders:
                feeder.wait()


def _feed(worker: ChildProcess, calls: SimpleQueue[Call | None]) -> None:
    answers = worker.messages()
    for function, arguments, future in iter(calls.get, None):
        try:
            worker.send((function, arguments))
            result, failure = next(answers, NO_ANSWER)
        except (TypeError, ValueError) as error:  # the call or its answer is not JSON
            result, failure = None, describe_error(error)
        if failure:
            future.set_exception(ChildProcessError(failure))
        else:
            future.set_result(result)


def _serve(parent: Parent) -> None:
    """A worker's main loop. It answers each call with a result, and what went wrong if anything did."""
    for function, arguments in iter(parent.receive, None):
        try:
            parent.send((resolve_name(function)(*arguments), ""))
        except Exception as error:
            parent.send((None, describe_error(error)))


@contextmanager
def cluster_pool(address: str) -> Iterator[Pool]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(f'a cluster needs Dask: "{sys.executable}" -m pip install distributed') from None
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
