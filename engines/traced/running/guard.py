"""Turns whatever goes wrong in a file's code into a `FileError` with its line. This is no sandbox."""

import _thread
import builtins
import faulthandler
import io
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from time import perf_counter, sleep  # the real ones: the file gets others
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import IO, Any, NamedTuple, NoReturn

import psutil

from engines.errors import PluginError
from engines.plugins.calling import message_of
from engines.system.background import Task
from engines.traced.failure import FileError, Kind
from engines.traced.limits import MEMORY_LIMIT, OUT_OF_MEMORY, out_of_time

RECURSION_LIMIT = 3000  # much deeper, and the process may end with no exception
OUTPUT_LIMIT = 8000  # bytes
GRACE_SECONDS = 1.0  # for code that does not stop when it is told to
POLL_SECONDS = 0.02
CLOCK_SPEED_UP = 100  # how many times faster the file's clocks run in an experiment


class Stop(BaseException):
    """Raised in the file's code. It is no `Exception`, so that the file does not catch it."""

    def __init__(self, kind: Kind, cause: str) -> None:
        self.kind, self.cause = kind, cause


class Limit(NamedTuple):
    start: float
    seconds: float
    stall_seconds: float  # without any progress


class Output(io.RawIOBase):
    """Keeps the start of what is printed."""

    def __init__(self) -> None:
        self._kept, self._size = bytearray(), 0
        self.stream = io.TextIOWrapper(io.BufferedWriter(self), "utf-8", "backslashreplace", newline="")

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._kept += data[: OUTPUT_LIMIT - len(self._kept)]
        self._size += len(data)
        return len(data)

    def take(self) -> str:
        """What has been printed since the last call."""
        with suppress(ValueError):  # the file closed it
            self.stream.flush()
        text, more = self._kept.decode(errors="replace"), self._size - len(self._kept)
        self._kept, self._size = bytearray(), 0
        return f"{text}\n… and {more:,} more characters\n" if more else text


class Guard:
    """There is one in the child process, and it changes that process for good.

    Args:
        file: the path to blame when no line is known.
        give_up: reports an error from another thread, when the code will not stop. The process then ends.
        crash_log: where Python writes the stack if the process dies, or hangs outside Python's reach.
    """

    def __init__(self, file: str, give_up: Callable[[FileError], None], crash_log: IO[str]) -> None:
        self.own_files = {file}
        self.output = Output()
        self.progress: Callable[[], object] = lambda: 0  # it changes whenever the search makes progress
        self.has_fast_clock = False  # for experiments: its clocks run fast, and `sleep` returns at once
        self.answers: Iterator[str] = iter(())  # for `input`, which is refused when there are no more
        self._file, self._give_up, self._crash_log = file, give_up, crash_log
        self._limit: Limit | None = None
        self._stop: Stop | None = None
        self._is_running = threading.Event()
        self._kill_time, self._kill_timer_lock = 0.0, threading.Lock()
        self._real_exit = os._exit
        self._replace_input_and_exit()
        self._replace_clocks()
        signal.signal(signal.SIGINT, self._raise_stop)
        faulthandler.enable(crash_log)
        Task(self._watch, "guard")

    @contextmanager
    def limits(self, seconds: float, stall_seconds: float = inf) -> Iterator[None]:
        """Anything that goes wrong in this block is raised as a `FileError`. Blocks are not nested."""
        self._stop, self._limit = None, Limit(perf_counter(), seconds, stall_seconds)
        self._set_kill_timer(seconds + 2 * GRACE_SECONDS)
        try:
            try:
                yield
            finally:
                self._limit = None
        except FileError:
            raise
        except BaseException as error:
            failure = self.explain(error)
            error.__traceback__ = None  # its frames may hold all the memory
            raise failure from None
        finally:
            self._limit = None

    def _set_kill_timer(self, seconds: float) -> None:
        """End the process then, in case it hangs in C code. Setting this is slow, so a close one is kept."""
        with self._kill_timer_lock:
            if not 0 <= self._kill_time - perf_counter() - seconds <= GRACE_SECONDS:
                self._kill_time = perf_counter() + seconds + GRACE_SECONDS
                faulthandler.dump_traceback_later(seconds + GRACE_SECONDS, exit=True, file=self._crash_log)
            self._is_running.set()

    def _cancel_kill_timer(self) -> None:
        with self._kill_timer_lock:
            if self._limit is None:
                self._kill_time = 0.0
                self._is_running.clear()
                faulthandler.cancel_dump_traceback_later()

    def explain(self, error: BaseException) -> FileError:
        frames = list(walk_tb(error.__traceback__))
        if isinstance(error, SyntaxError) and error.filename in self.own_files:
            return FileError.at(
                "syntax", f"{type(error).__name__}: {error.msg}", error.filename, error.lineno
            )
        if isinstance(error, PluginError):
            return FileError("crash", str(error), self._file)
        kind, cause = _kind_and_cause(error)
        if kind == "recursion":  # blame the call that repeats, and not the helper that reached the limit
            places = [(frame.f_code, line) for frame, line in frames]
            while len(places) > 1 and places[-1] not in places[-50:-1]:
                del places[-1], frames[-1]
        return self._located(kind, cause, reversed(frames))

    def _located(self, kind: Kind, cause: str, innermost_first: Iterable[tuple[FrameType, int]]) -> FileError:
        for frame, line in innermost_first:
            if (code := frame.f_code).co_filename in self.own_files:
                return FileError.at(kind, cause, code.co_filename, line or _last_line(frame), code.co_name)
        return FileError.at(kind, cause, self._file)

    def _raise_stop(self, _signal: int, _frame: FrameType | None) -> None:
        if self._stop and self._limit:
            raise self._stop

    def _watch(self) -> None:
        process, nodes, changed, stop_sent_at = psutil.Process(), self.progress(), 0.0, 0.0
        while self._is_running.wait():
            sleep(POLL_SECONDS)
            if (limit := self._limit) is None:
                self._cancel_kill_timer()
                continue
            now, stop = perf_counter(), None
            if (latest := self.progress()) != nodes:
                nodes, changed = latest, now
            if self._stop:
                if now > stop_sent_at + GRACE_SECONDS:
                    self._end_process(self._stop)
            elif process.memory_info().rss > MEMORY_LIMIT:
                stop = Stop("memory", OUT_OF_MEMORY)
            elif now > limit.start + limit.seconds:
                stop = Stop("time", out_of_time(limit.seconds))
            elif now > max(changed, limit.start) + limit.stall_seconds:
                cause = f"it visited no new position for {limit.stall_seconds:g} s. Is this an endless loop?"
                stop = Stop("time", cause)
            if stop and self._limit is limit:
                self._stop, stop_sent_at = stop, now
                _thread.interrupt_main()

    def _end_process(self, stop: Stop) -> None:
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        self._give_up(self._located(stop.kind, stop.cause, walk_stack(frame)))
        self._real_exit(1)

    def _replace_input_and_exit(self) -> None:
        def refuse_input(*_arguments: object) -> str:
            for answer in self.answers:
                return answer
            raise Stop("input", "it asked for input, but nobody can answer during a search")

        def exit_process(status: int = 0) -> NoReturn:
            if self._limit and sys._getframe(1).f_code.co_filename in self.own_files:
                raise SystemExit(status)
            self._real_exit(status)

        set_limit = sys.setrecursionlimit
        vars(sys)["setrecursionlimit"] = lambda limit: set_limit(max(1000, min(limit, RECURSION_LIMIT)))
        vars(builtins).update(input=refuse_input, exit=sys.exit, quit=sys.exit)
        vars(os)["_exit"] = exit_process
        vars(sys.stdin)["readline"] = refuse_input
        sys.stdout = sys.stderr = self.output.stream
        if sys.platform == "linux":  # one huge list would be made before the watching thread could notice
            import resource

            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_DATA, (2 * MEMORY_LIMIT, 2 * MEMORY_LIMIT))

    def _replace_clocks(self) -> None:
        """A search that thinks for five seconds a move must not make each experiment take that long."""

        def sped_up(clock: Callable[[], float]) -> Callable[[], float]:
            start = clock()
            return lambda: start + (clock() - start) * CLOCK_SPEED_UP if self.has_fast_clock else clock()

        def stoppable_sleep(seconds: float) -> None:
            end = perf_counter() + seconds
            while not self.has_fast_clock and (left := end - perf_counter()) > 0:
                sleep(min(left, POLL_SECONDS))

        for name in ("time", "perf_counter", "monotonic", "process_time"):
            setattr(time, name, sped_up(getattr(time, name)))
        vars(time)["sleep"] = stoppable_sleep


def _kind_and_cause(error: BaseException) -> tuple[Kind, str]:
    if isinstance(error, Stop):
        return error.kind, error.cause
    if isinstance(error, SystemExit):
        return "exit", "it called exit (SystemExit), and chose no move"
    if isinstance(error, MemoryError):
        return "memory", OUT_OF_MEMORY
    if isinstance(error, RecursionError):
        return "recursion", "RecursionError: the calls never stop. Is a base case missing, or never reached?"
    cause = ": ".join(filter(None, (type(error).__name__, message_of(error))))
    return "unfinished" if isinstance(error, NotImplementedError) else "crash", cause


def _last_line(frame: FrameType) -> int | None:
    """The jump back to the top of a loop may have no line of its own."""
    lines = [line for start, _, line in frame.f_code.co_lines() if line and start <= frame.f_lasti]
    return lines[-1] if lines else None
