"""Plyscope's searches beside other libraries' doing the same work, on one thread.

    python -m benchmarks peers [ROW ...] [--rounds N]

A row whose peer is not installed is skipped.
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from benchmarks.report import Figure, Row, at_least, finish, number, print_table
from benchmarks.searches import our_jobs, their_jobs
from benchmarks.timing import Job, race
from engines.catalog import game_named
from engines.runtime.kernels import can_compile, plain_kernel

HEADINGS = ("Work", "Peer", "Plyscope, a second", "Peer, a second", "Single rounds", "Ratio", "Target")
UNCOMPILED_TRIALS, ALPHABETA_DEPTH, PERFT_DEPTH = 10_000, 7, 4


@dataclass(frozen=True)
class Contest:
    title: str
    unit: str
    ours: Callable[[], Job]
    peer: str
    theirs: Callable[[], Job]
    target: float
    rounds: int = 5
    needs_compiler: bool = True


def mcts_contest(game: str, trials: int, target: float, rounds: int = 5, dice: str = "") -> Contest:
    return Contest(
        f"MCTS, {game_named(game).title}" + (f", `dice={dice}`" if dice else ""),
        "trials",
        partial(our_jobs.mcts, game, trials, f",dice={dice}" if dice else ""),
        "OpenSpiel, C++",
        partial(their_jobs.open_spiel_mcts, game, trials),
        target,
        rounds,
    )


CONTESTS = {
    "tictactoe": mcts_contest("tictactoe", 100_000, target=3, rounds=11),
    "connect4": mcts_contest("connect4", 100_000, target=15, rounds=11),
    "checkers": mcts_contest("checkers", 5_000, target=30),
    "backgammon": mcts_contest("backgammon", 1_000, target=20, dice="determinize"),
    "chance": mcts_contest("backgammon", 1_000, target=20, dice="chance"),
    "chess": mcts_contest("chess", 1_000, target=15),
    "uncompiled": Contest(
        "MCTS uncompiled, Connect Four",
        "trials",
        partial(our_jobs.mcts, "connect4", UNCOMPILED_TRIALS, kernels=plain_kernel),
        "OpenSpiel, Python",
        partial(their_jobs.open_spiel_python_mcts, "connect4", UNCOMPILED_TRIALS),
        target=3,
        needs_compiler=False,
    ),
    "alphabeta": Contest(
        f"Alpha-beta to depth {ALPHABETA_DEPTH}, Connect Four",
        "nodes",
        partial(our_jobs.alphabeta, ALPHABETA_DEPTH),
        "easyAI",
        partial(their_jobs.easy_ai_negamax, ALPHABETA_DEPTH),
        target=1000,
    ),
    "perft": Contest(
        f"Perft to depth {PERFT_DEPTH}, Chess",
        "leaves",
        partial(our_jobs.perft, PERFT_DEPTH),
        "python-chess",
        partial(their_jobs.python_chess_perft, PERFT_DEPTH),
        target=50,
    ),
}


def measure(contest: Contest, rounds: int | None) -> Row:
    if contest.needs_compiler and not can_compile():
        return contest.title, contest.peer, "Skipped: Numba is missing or switched off"
    try:
        theirs = contest.theirs()
    except ImportError as error:
        return contest.title, contest.peer, f"Skipped: `{error.name}` is not installed"
    ours = contest.ours()
    work, their_work = ours(0), theirs(0)
    assert work == their_work, f"{contest.title}: {work:,} {contest.unit}, but the peer has {their_work:,}"
    result = race(ours, theirs, rounds or contest.rounds)
    return (
        f"{contest.title}: {work:,} {contest.unit}",
        contest.peer,
        number(result.ours),
        number(result.theirs),
        result.spread,
        Figure(result.ratio, at_least(contest.target)),
    )


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(CONTESTS))
    parser.add_argument("--rounds", type=int, help="in place of each row's own number")
    options = parser.parse_args()
    if unknown := set(options.rows) - set(CONTESTS):
        parser.error(f"there is no row {min(unknown)}; choose from {', '.join(CONTESTS)}")
    if options.rounds is not None and options.rounds < 1:
        parser.error("--rounds must be at least 1")
    return print_table(HEADINGS, (measure(CONTESTS[row], options.rounds) for row in options.rows or CONTESTS))


if __name__ == "__main__":
    finish(main())
