"""A process that compiles kernels into the disk cache, at the lowest priority.

Its parent sends the arguments of sources, and it takes the latest first. It answers each with those arguments
and the cause of a failure, if any.
"""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager

from engines.runtime import cache as disk
from engines.runtime.kernels import Source, cause_of, load_or_compile
from engines.runtime.warm_up.locks import has_urgent_work, try_lock, urgent_work
from engines.system.child_process import Parent

POLL_SECONDS = 0.05


def compile_needed(parent: Parent) -> None:
    """For kernels that a search is waiting for."""
    _serve(parent, urgent_work)


def compile_listed(parent: Parent) -> None:
    """For kernels that nobody needs yet. It pauses while any process has urgent work."""
    from engines.runtime.compiler import between_steps

    next_look = 0.0

    def give_way() -> None:
        nonlocal next_look
        if time.monotonic() >= next_look:
            while has_urgent_work():
                time.sleep(POLL_SECONDS)
            next_look = time.monotonic() + POLL_SECONDS

    _serve(parent, lambda: between_steps(give_way))


def _serve(parent: Parent, context: Callable[[], AbstractContextManager[None]]) -> None:
    """If the parent ends, what it has asked for is finished first."""
    waiting: list[list[str]] = []
    while parent.is_alive or parent.has_message() or waiting:
        while parent.has_message():
            arguments = parent.receive()
            waiting = [*(other for other in waiting if other != arguments), arguments]
        if not waiting:
            time.sleep(POLL_SECONDS)
            continue
        arguments, cause = waiting.pop(), ""
        try:
            _compile(Source.from_arguments(*arguments), context)
        except Exception as error:
            cause = cause_of(error)
        parent.send([arguments, cause])


def _compile(source: Source, context: Callable[[], AbstractContextManager[None]]) -> None:
    """If another worker is compiling the same source, wait for its result."""
    while not source.is_cached:
        with try_lock(source.folder / "lock") as is_held:
            if is_held and not source.is_cached:
                with context():
                    load_or_compile(source)
                if not source.is_cached:
                    raise OSError(f"nothing can be kept in {disk.root()}")
                return
        time.sleep(POLL_SECONDS)
