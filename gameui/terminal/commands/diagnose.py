"""`plyscope diagnose`: says whether a file's search is sound and, if not, where it goes wrong."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from textwrap import fill, indent

from engines.catalog import game_named
from engines.errors import InputError
from engines.model.game import Position
from engines.teaching.diagnosis.checking import Progress, diagnose
from engines.teaching.diagnosis.result import Diagnosis
from engines.traced.source import FileSpec
from gameui.arguments import Parser, add_start_arguments, whole_number
from gameui.position_arguments import one_position
from gameui.showable import print_text

NOT_SOUND = 3  # the exit status
WIDTH = 100
OUTPUT_LINES_SHOWN = 8


def add_arguments(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE.py[:function]", help="a file that holds a search")
    parser.add_argument("--game", help="default: the one that the file has a board for")
    parser.add_argument(
        "--call", metavar="EXPRESSION", help='how to start it, as in "minimax(board, 4, True)"'
    )
    add_start_arguments(parser)
    parser.add_argument(
        "--effort", type=whole_number(1, 100), default=1, metavar="N", help="search N times as many positions"
    )
    parser.add_argument("--json", action="store_true", help="answer with one JSON object")


def run(options: Namespace) -> int:
    spec = FileSpec.read(options.file)
    if options.call:
        if spec.call:
            raise InputError("give either a function after the file's name or --call, not both")
        spec = FileSpec.read(f"{spec.path}:{options.call}")
    game = game_named(options.game) if options.game else None

    def chosen_position(game_name: str) -> Position:
        position = one_position(game or game_named(game_name), options)
        if position.is_over:
            raise InputError(f"the game is over, so there is nothing to search ({position.verdict})")
        return position

    is_chosen = options.position is not None or options.moves is not None
    with progress_line() as progress:
        found = diagnose(
            spec, game, chosen_position if is_chosen else None, options.seed or 0, options.effort, progress
        )
    if options.json:
        print(json.dumps(found.as_json()))
    else:
        print_text(*report(found, spec.path.name), sep="\n")
    return 0 if found.verdict == "sound" else NOT_SOUND


@contextmanager
def progress_line() -> Iterator[Progress]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda _positions, _share: None
        return
    from rich.console import Console

    with Console(stderr=True).status("Finding its search") as status:
        yield lambda positions, share: status.update(f"{positions:,} positions tried, {share:.0%}")


def report(found: Diagnosis, name: str) -> Iterator[str]:
    yield f"{name}: {found.verdict}" + (f" ({found.kind})" if found.kind else "")
    if found.position is not None and found.game:
        game = game_named(found.game)
        position = game.read_position(found.position)
        turn = "" if position.is_over else f", {game.sides[position.to_move]} to move"
        yield from ("", f"Position: {found.position or 'start'}{turn}", indent(game.show(position), "  "))
        if found.consequence:
            yield found.consequence
        if found.path:
            node = game.play_moves(position, " ".join(found.path))
            yield from ("", f"Node: after {', '.join(found.path)}", indent(game.show(node), "  "))
    yield from ("", fill(found.message, WIDTH, break_on_hyphens=False, break_long_words=False))
    if found.verdict == "faulty" and found.file and found.line:
        place = f"{Path(found.file).name}, line {found.line}" + (
            f", in {found.function}" if found.function else ""
        )
        yield from ("", f"{place}:", f"    {found.code}") if found.code else ("", place)
    if found.remarks:
        yield from ("", "Remarks, which are not faults:")
        yield from (
            fill(each, WIDTH, initial_indent="  - ", subsequent_indent="    ") for each in found.remarks
        )
    if found.output.strip():
        lines = found.output.splitlines()
        more = ["…"] if len(lines) > OUTPUT_LINES_SHOWN else []
        yield from (
            "",
            "In one search it printed:",
            *(f"    {each}" for each in [*lines[:OUTPUT_LINES_SHOWN], *more]),
        )
    if found.positions:
        yield from ("", f"It was called as {found.call}, at {found.game}.")
