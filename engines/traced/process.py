"""Keeps a file in a child process, where nothing that it does by accident can hurt this one."""

import os
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import Any, Self

import psutil

from engines.algorithms.base import lazy_import
from engines.model.game import GameDefinition, Position
from engines.system.background import CancelToken, Task
from engines.system.child_process import ChildProcess, importable_name
from engines.system.giving_way import give_way
from engines.traced.failure import FileError, Kind
from engines.traced.limits import MEMORY_LIMIT, OUT_OF_MEMORY, SEARCH_SECONDS, out_of_time
from engines.traced.source import FileSpec, Summary
from engines.traced.trace import Trace

OPENING_SECONDS = 120.0
SPARE_SECONDS = 15.0  # the child enforces its own time limit; if it fails to, it is killed so much later
POLL_SECONDS = 0.05
NICENESS = 5
STACK_LINE = re.compile(r'File "(.+)", line (\d+) in (.+)')


class FileProcess:
    """Loads a file, and finds its search, its game and its kind of board.

        with FileProcess(FileSpec.read("mine.py"), game) as process:
            print(process.open().calls)
            move = process.move(position, seed=1, seconds=2)
            trace = process.trace(position, seed=1)
    Whatever goes wrong is a `FileError`, whose `kind` says what and whose message has the file's line. If
    the process had to be ended, the next request starts another. One thread makes requests; any may `kill`.
    With no `game`, it is the one that the file has a board for.
    """

    def __init__(self, spec: FileSpec, game: GameDefinition | None = None) -> None:
        self.spec, self.game_spec = spec, game.spec if game else None
        self._child: ChildProcess | None = None
        self._messages: Iterator[Any] = iter(())
        self.summary: Summary | None = None  # while it is open
        self._is_killed = False
        self._process: psutil.Process | None = None
        self._crash_log = Path()
        self._reason: tuple[Kind, str] | None = None  # why it was killed
        self._stamps: dict[str, object] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def open(self) -> Summary:
        """Start the process, unless it is running. The other methods do this for themselves."""
        if self._is_killed:
            self.close()
        if self.summary is None:
            self._reason, self._stamps = None, {str(self.spec.path): stamp_of(str(self.spec.path))}
            handle, name = tempfile.mkstemp(".txt", "plyscope-")
            self._crash_log, self._stack = Path(name), os.fdopen(handle, errors="replace")
            arguments = str(self.spec.path), self.spec.call, self.game_spec, name
            self._child = ChildProcess(_serve, *arguments, niceness=NICENESS, quiet=True)
            self._messages = self._child.messages()
            self.summary = Summary(*self._reply(OPENING_SECONDS))
            self.game_spec = self.game_spec or self.summary.game
            self._stamps = {file: stamp_of(file) for file in self.summary.files} | self._stamps
        return self.summary

    @property
    def pid(self) -> int | None:
        """Of the process that the file runs in, once it is open."""
        return self._process.pid if self._process else None

    @property
    def is_out_of_date(self) -> bool:
        """Whether the file, or a neighbour that it imports, has been saved since it was loaded."""
        return any(stamp_of(file) != stamp for file, stamp in self._stamps.items())

    def trace(
        self, position: Position, seed: int = 0, seconds: float = SEARCH_SECONDS, traced: bool = True
    ) -> Trace:
        """Search a position.

        After a failure, `Trace.failure` says why, and the tree is what had been visited.
        """
        first, *later = position.lineage()
        trace = Trace()
        request = ("search", first.text, [each.last_move for each in later], seed, traced, seconds)
        self._request(request, seconds, trace.add_message)
        if trace.failure:
            trace.failure.output = trace.output
            if trace.failure.kind == "memory":  # the process may still be holding it
                self.close()
        return trace

    def move(self, position: Position, seed: int = 0, seconds: float = SEARCH_SECONDS) -> int:
        """At the file's full speed, with no tree. Loading does not count against `seconds`."""
        trace = self.trace(position, seed, seconds, traced=False)
        if trace.failure:
            raise trace.failure
        assert trace.chosen is not None
        return trace.chosen

    def run_inside(
        self,
        function: Callable[..., Any],
        *arguments: object,
        seconds: float = 120.0,
        progress: Callable[..., Any] | None = None,
    ) -> Any:
        """Call `function(program, *arguments)` in the child, where `program` is a `program.Program`.

        It must be a module's function. Its arguments and its result travel as JSON. So does each list that
        it gives to `program.report`, whose items `progress` is called with.
        """
        return self._request(("run", importable_name(function), *arguments), seconds, progress)

    def kill(self) -> None:
        """End the process, and any that it started. This does not wait."""
        if child := self._child:
            child.kill_descendants()
            child.kill()

    def close(self) -> None:
        if self._child:
            self.kill()
            self._child.__exit__()
            self._stack.close()
            with suppress(OSError):
                self._crash_log.unlink()
        self._child = self.summary = self._process = None
        self._is_killed = False

    def _request(self, request: object, seconds: float, on_message: Callable[..., None] | None = None) -> Any:
        self.open()
        assert self._child
        self._child.send(request)
        return self._reply(seconds, on_message)

    def _reply(self, seconds: float, on_message: Callable[..., None] | None = None) -> Any:
        token = CancelToken()
        Task(lambda: self._watch(seconds, token), "file watch", token=token, delay=POLL_SECONDS)
        try:
            for kind, content in self._messages:
                if kind == "started":
                    with suppress(psutil.Error):
                        self._process = psutil.Process(content)
                elif kind == "piece" and on_message:
                    token.cancel()
                    on_message(*content)
                    give_way()
                elif kind == "progress":
                    if on_message:
                        on_message(*content)
                elif kind == "done":
                    return content
                else:
                    if kind == "fatal":
                        self.close()
                    raise FileError.from_json(content)
            error = self._cause_of_death(seconds)
            self.close()
            raise error
        except KeyboardInterrupt:
            self.close()
            raise
        finally:
            token.cancel()

    def _watch(self, seconds: float, token: CancelToken) -> None:
        """Kill the child if it passes its limits.

        It cannot stop itself while one long operation holds the GIL.
        """
        deadline = perf_counter() + seconds + SPARE_SECONDS
        while not token.wait(POLL_SECONDS):
            with suppress(psutil.Error):
                if (process := self._process) and process.memory_info().rss > 2 * MEMORY_LIMIT:
                    self._reason = "memory", OUT_OF_MEMORY
            if perf_counter() > deadline:
                self._reason = "time", out_of_time(seconds)
            if self._reason:
                return self.kill()
        return None

    def _cause_of_death(self, seconds: float) -> FileError:
        assert self._child
        self.kill()
        status, stack = self._child.wait(), self._stack.read()
        kind: Kind = "crash"
        if self._reason:
            kind, cause = self._reason
        elif stack.startswith("Timeout"):
            kind, cause = "time", out_of_time(seconds)
        elif stack:
            cause = f"Python itself crashed ({stack.splitlines()[0]})"
        else:
            kind, cause = "exit", f"its process ended, with status {status}, and it chose no move"
        for file, line, function in STACK_LINE.findall(stack):
            if Path(file).name in {Path(each).name for each in self._stamps}:
                return FileError.at(kind, cause, file, int(line), function)
        return FileError.at(kind, cause, str(self.spec.path))


def stamp_of(file: str) -> object:
    """It changes when the file is saved."""
    try:
        status = Path(file).stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _serve(*arguments: object) -> None:
    """Runs in the child process, which alone needs to import the code that follows a search."""
    lazy_import("engines.traced.child", "serve")(*arguments)
