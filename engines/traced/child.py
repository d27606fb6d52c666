"""The child process's side of `FileProcess`: it answers one request at a time."""

import gc
import os
import traceback
from contextlib import suppress
from functools import reduce
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from engines.errors import describe_error
from engines.system.child_process import Parent
from engines.traced.failure import FileError
from engines.traced.program import Program, open_program
from engines.traced.running.guard import Guard
from engines.traced.source import FileSpec


def serve(parent: Parent, path: str, call: str, game: str | None, crash_log: str) -> None:
    try:
        _serve(parent, path, call, game, crash_log)
    except Exception as error:  # a fault of ours, since the file's errors are caught where it is called
        failure = FileError.at("not followed", f"Plyscope could not follow it: {describe_error(error)}", path)
        failure.output = traceback.format_exc()
        parent.send(("fatal", failure.as_json()))


def _serve(parent: Parent, path: str, call: str, game: str | None, crash_log: str) -> None:
    def report(error: FileError, is_fatal: bool = True) -> None:
        error.output = error.output or guard.output.take()
        parent.send(("fatal" if is_fatal else "error", error.as_json()))

    parent.send(("started", os.getpid()))  # on Windows, the process that was started may be only a launcher
    guard = Guard(path, report, Path(crash_log).open("w", encoding="utf-8"))  # noqa: SIM115
    with suppress(OSError):  # where an open file can be removed, none is left even if the parent is killed
        Path(crash_log).unlink()
    gc.freeze()  # so that neither collections nor `Hooks` look through our own objects
    try:
        program = open_program(FileSpec(Path(path), call), game, guard)
    except FileError as error:
        report(error)
        return
    program.report = lambda progress: parent.send(("progress", progress))
    parent.send(("done", program.summary()))
    while True:
        request, *arguments = parent.receive()
        try:
            if request == "search":
                for piece in _search(program, *arguments):
                    parent.send(("piece", piece))
                parent.send(("done", None))
            else:
                parent.send(("done", resolve_name(arguments[0])(program, *arguments[1:])))
        except FileError as error:
            report(error, is_fatal=False)


def _search(program: Program, start: str, moves: list[int], seed: int, traced: bool, seconds: float) -> Any:
    first = program.game.read_position(start)
    position = reduce(lambda before, move: before.played_on().after(move), moves, first)
    return program.search(position.played_on(), seed, traced, seconds).as_messages()
