"""Work in another process. This is the only module that starts one.

A parent and its child exchange messages over the child's standard input and output. Each is a line of JSON,
so a tuple arrives as a list. The child ends when its input closes, so it does not outlive its parent, even
one that is killed. A child that may finish its work first is given a time limit.
"""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader
from itertools import chain
from pathlib import Path
from pkgutil import resolve_name
from queue import SimpleQueue
from typing import IO, Any, Self, cast

from engines.system.background import Task

PROJECT_ROOT = str(Path(__file__).parents[2])
CHILD_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import run_child; run_child(%r)"
LOWEST_PRIORITY = 19  # as a niceness: such a child gets only the time that nothing else wants
READ_SIZE = 1 << 16


class ChildProcess:
    """Calls `main(parent, *arguments)` in a new process of this Python. Raises OSError if none can start.

        def squares(parent: Parent, count: int) -> None:
            for number in range(count):
                parent.send(number**2)

        with ChildProcess(squares, 3) as child:
            assert list(child.messages()) == [0, 1, 4]

    `main` must be a module's function. The child has this process's import path and working folder, and no
    console window. It ignores Ctrl+C, which is the parent's to handle. What it prints goes to standard error.

    Args:
        niceness: how far to lower the child's priority, up to `LOWEST_PRIORITY`.
        quiet: discard what the child prints.
        outlives_by: the seconds for which the child may go on, once its parent has ended or left it.
    """

    def __init__(
        self,
        main: Callable[..., object],
        *arguments: object,
        niceness: int = 0,
        quiet: bool = False,
        outlives_by: float = 0,
    ) -> None:
        import_path = sys.path if PROJECT_ROOT in sys.path else [PROJECT_ROOT, *sys.path]
        with _ctrl_c_blocked():
            self._process = subprocess.Popen(
                [sys.executable, "-c", CHILD_PROGRAM % outlives_by, *import_path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL if quiet or sys.stderr is None else None,  # pythonw has none
                env={"OPENBLAS_NUM_THREADS": "1", **os.environ},  # or NumPy spins a thread on every core
                creationflags=_windows_flags(niceness),
                # In a group of its own, it is not ended with a terminal that is closed. In a session of
                # its own, Linux would give it as much time as the window, whatever its priority.
                process_group=0 if outlives_by else None,
            )
        _lower_priority(self._process.pid, niceness)
        self._input = cast(IO[bytes], self._process.stdin)
        self._output = cast(BufferedReader, self._process.stdout)
        self.send((importable_name(main), arguments))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.kill()
        self.wait()
        self.leave()
        self._output.close()

    def leave(self) -> None:
        """Close the child's input, which it takes for the end of its parent."""
        with suppress(OSError):  # closing flushes, and nobody may be reading
            self._input.close()

    def send(self, message: object) -> None:
        """A message to a child that has ended is dropped."""
        with suppress(OSError, ValueError):  # the pipe is broken, or closed
            _write(self._input, message)

    def messages(self) -> Iterator[Any]:
        """The child's messages, until it ends. Call this or `message_batches`, and only once."""
        return chain.from_iterable(self.message_batches())

    def message_batches(self) -> Iterator[list[Any]]:
        """As `messages`, but those that have arrived together come in one list."""
        return ([json.loads(data) for data in batch] for batch in _read(self._output))

    def kill(self) -> None:
        """Any thread may call this. It does not wait."""
        self._process.kill()

    def kill_descendants(self) -> None:
        """End the processes that the child has started, and theirs. They are found only while it lives."""
        import psutil  # few children have any, and every command imports this module

        with suppress(psutil.Error):
            is_running = self._process.poll() is None  # or its number may be another's by now
            for each in psutil.Process(self._process.pid).children(recursive=True) if is_running else []:
                with suppress(psutil.Error):
                    each.kill()

    def wait(self) -> int:
        """Wait for the child to end, and return its exit status."""
        return self._process.wait()


class Parent:
    """The parent process, as its child sees it."""

    def __init__(self, outlives_by: float) -> None:
        self.is_alive = True
        self._outlives_by = outlives_by
        # The pipes move away from standard input and output, where a plug-in that reads or prints would
        # disturb them. On Windows, importing NumPy would also hang while standard input was being read.
        self._input, self._output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._inbox: SimpleQueue[bytearray] = SimpleQueue()
        Task(self._listen, "parent")

    def send(self, message: object) -> None:
        try:
            _write(self._output, message)
        except OSError:  # the parent has ended
            if not self._outlives_by:
                os._exit(0)

    def receive(self) -> Any:
        """Wait for the parent's next message."""
        return json.loads(self._inbox.get())

    def has_message(self) -> bool:
        return not self._inbox.empty()

    def _listen(self) -> None:
        try:
            for data in chain.from_iterable(_read(self._input)):
                self._inbox.put(data)
        finally:
            self.is_alive = False
            if self._outlives_by:
                time.sleep(self._outlives_by)
            os._exit(0)


def run_child(outlives_by: float) -> None:
    """The child's entry point."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = Parent(outlives_by)
    main, arguments = parent.receive()
    resolve_name(main)(parent, *arguments)


def importable_name(definition: Any) -> str:
    """The name by which `pkgutil.resolve_name` finds a module's function or class, in any process."""
    return f"{definition.__module__}:{definition.__qualname__}"


def _windows_flags(niceness: int) -> int:
    if sys.platform != "win32":
        return 0
    if niceness >= LOWEST_PRIORITY:
        return subprocess.CREATE_NO_WINDOW | subprocess.IDLE_PRIORITY_CLASS
    return subprocess.CREATE_NO_WINDOW | (subprocess.BELOW_NORMAL_PRIORITY_CLASS if niceness else 0)


def _lower_priority(pid: int, niceness: int) -> None:
    """The parent does this, so that it covers the child's start-up and all its threads."""
    if sys.platform == "win32" or not niceness:
        return
    with suppress(OSError):  # the child has ended, or the system forbids it
        own = os.getpriority(os.PRIO_PROCESS, 0)
        os.setpriority(os.PRIO_PROCESS, pid, niceness if niceness >= LOWEST_PRIORITY else own + niceness)
        if sys.platform == "linux" and niceness >= LOWEST_PRIORITY:
            os.sched_setscheduler(pid, os.SCHED_IDLE, os.sched_param(0))


def _write(pipe: IO[bytes], message: object) -> None:
    pipe.write(json.dumps(message).encode() + b"\n")
    pipe.flush()


def _read(pipe: BufferedReader) -> Iterator[list[bytearray]]:
    """After each read, the lines that it completed. One that a kill cut short is dropped."""
    buffer = bytearray()
    while chunk := pipe.read1(READ_SIZE):
        buffer += chunk
        if b"\n" in chunk:
            *lines, buffer = buffer.split(b"\n")
            yield lines


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Ctrl+C reaches every process of a terminal. One started in this block is safe even while it starts."""
    if sys.platform == "win32":  # there the child does not share the console
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
