"""`plyscope moves`: the legal moves of a position."""

from argparse import Namespace
from functools import partial
from typing import Any

from engines.algorithms.options import MAX_DEPTH
from engines.algorithms.perft import count_sequences
from engines.catalog import game_named
from engines.model.game import Position
from engines.rules import CHANCE, DRAW
from engines.system.background import interruptibly
from gameui.arguments import Parser, add_positions, whole_number
from gameui.json_text import to_json
from gameui.position_arguments import answer_each_position
from gameui.showable import print_text

SEATS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
RESULTS = {**dict(enumerate(SEATS.split())), DRAW: "draw"}


def add_arguments(parser: Parser) -> None:
    add_positions(parser)
    parser.add_argument(
        "--perft",
        type=whole_number(0, MAX_DEPTH),
        metavar="DEPTH",
        help="count the move sequences of this length",
    )


def run(options: Namespace) -> None:
    game = game_named(options.game)

    def answer(position: Position) -> None:
        report = report_on(position, options.perft)
        if options.json:
            print(to_json(report), flush=True)
        elif options.positions is None:
            print_text(game.show(position), *sentences(position, report), sep="\n")
        else:
            print_text(f"{position.text or 'start'}:", *sentences(position, report), flush=True)

    answer_each_position(game, options, answer)


def report_on(position: Position, perft_depth: int | None) -> dict[str, Any]:
    children = [position.after(move) for move in position.moves]
    report: dict[str, Any] = {
        "position": position.text,
        "result": RESULTS.get(position.winner),
        "moves": [{"move": child.last_move_name, "position": child.text} for child in children],
    }
    if position.payoff is not None:
        report |= {"result": "payoff", "payoff": position.payoff}
        report |= {"payoffs": position.separate_payoffs} if position.separate_payoffs else {}
    if perft_depth is not None:
        report["perft"], report["seconds"] = interruptibly(partial(count_sequences, position, perft_depth))
    return report


def sentences(position: Position, report: dict[str, Any]) -> list[str]:
    if position.is_over:
        lines = [f"{position.verdict}."]
    else:
        names = ", ".join(each["move"] for each in report["moves"])
        mover = position.to_move
        chance = "Chance decides" if position.game.has_payoffs else "Dice to roll"
        whose_turn = chance if mover == CHANCE else f"{position.sides[mover]} to move"
        lines = [f"{whose_turn}: {names}."]
    if "perft" in report:
        lines.append(f"Perft: {report['perft']:,} sequences in {report['seconds']:.3f} s.")
    return lines
