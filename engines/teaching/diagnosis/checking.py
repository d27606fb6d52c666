"""Diagnoses a file. Its code runs only in a child process."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engines.algorithms.base import lazy_import
from engines.model.game import GameDefinition, Position
from engines.system.background import CancelToken
from engines.teaching.diagnosis.result import Diagnosis
from engines.teaching.diagnosis.stubs import unfinished
from engines.traced.failure import FileError
from engines.traced.process import FileProcess
from engines.traced.source import FileSpec, read_source

SECONDS = 150.0  # a last resort, since the examination has a time limit of its own

Progress = Callable[[int, float], object]  # the positions tried, and the share of the work that is done


def diagnose(
    spec: FileSpec,
    game: GameDefinition | None = None,
    position: Callable[[str], Position] | None = None,
    seed: int = 0,
    effort: float = 1.0,
    progress: Progress = lambda _positions, _share: None,
    token: CancelToken | None = None,
) -> Diagnosis:
    """Check a file's search. Whatever the file does, the answer is a `Diagnosis`.

    Args:
        game: by default, the one that the file has a board for.
        position: given that game's name, returns the one position to try. By default, hundreds are tried.
        effort: multiplies the number of nodes that are searched.
    """
    with FileProcess(spec, game) as process, (token or CancelToken()).on_cancel(process.kill):
        name = game.name if game else None
        try:
            name, where = process.open().game, None
            if position:
                first, *later = position(name).lineage()
                where = [first.text, [each.last_move for each in later]]
            answer = process.run_inside(
                _examine, where, seed, effort, seconds=SECONDS * max(effort, 1), progress=progress
            )
        except FileError as error:
            return replace(_without_a_search(spec, error), game=name, output=error.output, seed=seed)
    return Diagnosis(**answer)


def _without_a_search(spec: FileSpec, error: FileError) -> Diagnosis:
    if error.kind == "syntax":
        cause = str(error).partition(": ")[2]
        message = f"Python cannot read the file: {cause}."
        return Diagnosis("faulty", message, kind="syntax error", file=error.file, line=error.line)
    may_be_stub = error.kind in ("unfinished", "no player", "not followed") and spec.path.is_file()
    stub = unfinished({str(spec.path): read_source(spec.path)}, error) if may_be_stub else None
    return stub or Diagnosis("unknown", str(error), call=error.suggested_call)


def _examine(*arguments: object) -> Any:
    """Runs in the child process, which alone needs to import the examination."""
    return lazy_import("engines.teaching.diagnosis.examination", "examine")(*arguments)
