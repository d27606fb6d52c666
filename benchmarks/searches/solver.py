"""The exact scores of all seven Connect Four moves: how quick beside BitBully, and whether they are right.

python -m benchmarks solver [--games N] [--only speed|scores]

The published scores come from PLYSCOPE_TEST_DATA, and are skipped without it.
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from random import Random
from time import process_time

from benchmarks.report import Figure, Row, Verdict, at_most, duration, finish, number, print_table
from benchmarks.strength.positions import read_table
from benchmarks.strength.strength import NoReferenceError, reference
from engines.algorithms.solver.root import new_solver, solve_moves, source_for
from engines.catalog import game_named, player_named
from engines.games.connect4.rules import COLUMNS
from engines.model.game import Position
from engines.runtime.kernels import best_kernel

GAME = game_named("connect4")
STAGES = (range(6), range(6, 12), range(12, 18), range(18, 24), range(24, 42))  # plies played
PLAYER = "mcts:trials=300"  # good enough to reach an endgame, and weak enough to play varied games
PONS_FILES = tuple(f"Test_{name}" for name in ("L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2", "L1_R3"))
MOVES_FILE = "connect4_moves.tsv"
TARGET = at_most(2)
HEADINGS = (
    "Plies played",
    "Positions",
    "Plyscope",
    "Its slowest",
    "BitBully",
    "Its slowest",
    "Ratio",
    "Target",
)

Timed = tuple[dict[int, int], float]  # each move's score, and the seconds that they took


@dataclass
class Times:
    ours: list[float]
    theirs: list[float]

    def row(self, title: str, has_target: bool = False) -> Row:
        ratio = sum(self.ours) / sum(self.theirs)
        times = (
            duration(each) for all_ in (self.ours, self.theirs) for each in (sum(all_) / len(all_), max(all_))
        )
        return (
            title,
            f"{len(self.ours):,}",
            *times,
            Figure(ratio, TARGET) if has_target else f"{number(ratio)}×",
        )


def positions_of_game(seed: int) -> Iterator[Position]:
    """The first two moves are random."""
    position, player, chooser = GAME.start(), player_named(PLAYER, GAME), Random(seed)
    while not position.is_over:
        yield position
        is_opening = len(position.text) < 2
        position = position.after(
            chooser.choice(position.moves) if is_opening else player.search(position, seed).run().move
        )


def our_scores(position: Position) -> Timed:
    """The time includes getting an empty table, and freeing it."""
    started, kernel = process_time(), best_kernel(source_for(GAME))
    scores = dict(solve_moves(kernel, new_solver(kernel, position), position))
    return scores, process_time() - started


def our_time_as_a_player(position: Position) -> float:
    """With the tree recorded, and the best line followed to the end of the game."""
    started = process_time()
    player_named("solver", GAME).search(position, seed=0).run()
    return process_time() - started


def their_solver() -> Callable[[Position], Timed]:
    import bitbully

    solver = bitbully.BitBully("12-ply-dist")

    def their_scores(position: Position) -> Timed:
        """The time leaves out emptying the table, which would be most of it in an endgame."""
        board = bitbully.Board([int(column) - 1 for column in position.text])
        solver.reset_transposition_table()
        started = process_time()
        return solver.score_all_moves(board), process_time() - started

    return their_scores


def rows(games: int) -> Iterator[Row]:
    if not find_spec("bitbully"):
        yield ("Skipped: `bitbully` is not installed",)
        return
    positions = {each.state: each for seed in range(games) for each in positions_of_game(seed)}.values()
    their_scores, whole = their_solver(), Times([], [])
    our_scores(GAME.start()), their_scores(GAME.start())  # so that loading is not timed
    for plies in STAGES:
        stage = Times([], [])
        for position in (each for each in positions if len(each.text) in plies):
            (ours, our_time), (theirs, their_time) = our_scores(position), their_scores(position)
            if ours != theirs:
                raise SystemExit(f"The solvers disagree on {position.text}: {ours} and {theirs}.")
            for times in (stage, whole):
                times.ours.append(our_time)
                times.theirs.append(their_time)
        if stage.ours:
            yield stage.row(f"{plies[0]} to {plies[-1]}")
    yield whole.row("All", has_target=True)
    yield Times(list(map(our_time_as_a_player, positions)), whole.theirs).row(
        "All, with the tree and the line"
    )


def agreement_rows() -> Iterator[Row]:
    for name, agreements in (
        *((name, partial(best_scores_agree, name)) for name in PONS_FILES),
        (MOVES_FILE, columns_agree),
    ):
        try:
            marks = agreements()
        except NoReferenceError as missing:
            yield name, f"Skipped: {missing}"
        else:
            yield name, Verdict(f"{sum(marks):,} of {len(marks):,}", all(marks)), "All"


def best_scores_agree(name: str) -> list[bool]:
    lines = reference(f"connect4/{name}").read_text(encoding="utf-8").strip().splitlines()
    return [
        max(our_scores(GAME.read_position(moves))[0].values()) == int(score)
        for moves, score in map(str.split, lines)
    ]


def columns_agree() -> list[bool]:
    """A full column has no score."""
    marks = []
    for row in read_table(reference(f"connect4/{MOVES_FILE}")):
        scores, _ = our_scores(GAME.read_position(row["moves"]))
        marks += [str(scores.get(move, "")) == row[f"col{move + 1}"] for move in range(COLUMNS)]
    return marks


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=30, help="whose positions are solved")
    parser.add_argument("--only", choices=("speed", "scores"))
    options = parser.parse_args()
    is_quick = options.only == "scores" or print_table(HEADINGS, rows(options.games))
    is_right = options.only == "speed" or print_table(("Scores", "Agree", "Target"), agreement_rows())
    finish(is_quick and is_right)
