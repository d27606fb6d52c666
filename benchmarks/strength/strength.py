"""How well `deepening` does against outside references, and each level against the one below.

    python -m benchmarks strength [ROW ...] [--jobs N] [--expert-seconds S]

Prints the tables of docs/performance.md, and fails if a target is missed. A row is skipped if its reference
is missing: the files in PLYSCOPE_TEST_DATA, `stockfish`, or `pip install gnubg-nn`.
"""

import argparse
import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial, reduce
from importlib.util import find_spec
from itertools import pairwise
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from benchmarks.report import Row, Verdict, finish, print_table
from benchmarks.strength.matches import (
    BEST_DEFENCE,
    percents,
    result_of,
    winner_between,
    wins_with_three_kings,
)
from benchmarks.strength.positions import judge_backgammon, judge_chess, judge_connect4, read_table
from benchmarks.strength.uci_match import STOCKFISH_ELO, find_stockfish, winner_against_stockfish
from engines.arena import Standings
from engines.arena.standings import Z_95, wilson
from engines.catalog import GAMES, LEVELS, game_named, player_named
from engines.runtime.kernels import best_kernel

MATCH_GAMES, MATCH_SECONDS, UCI_SECONDS = 100, 0.1, 0.3
# A quarter or less of what `expert` has in the window, which counts against it.
EXPERT_SECONDS = {"connect4": 0.5, "checkers": 0.1, "chess": 0.3}
TIMED_LEVEL_GAMES = 30
ENDINGS = 30
LEVEL_GAMES = {"tictactoe": 1000, "connect4": 100, "checkers": 100, "backgammon": 60, "chess": 60}
LEVEL_SHARE = 0.65
ONLY_AHEAD = ("tictactoe", "backgammon")  # draws and dice keep even a far better player's share down
TEST_HEADINGS = ("`deepening`, unless a level is named", "Judge", "Result", "95% interval", "Target")
LEVEL_HEADINGS = ("Game", *(f"`{higher}` against `{lower}`" for lower, higher in pairwise(LEVELS)), "Target")


class NoReferenceError(Exception):
    """Says what is missing."""


Finding = tuple[Verdict, str]  # with its 95% interval


@dataclass(frozen=True)
class StrengthTest:
    title: str
    judge: str
    target: str
    run: Callable[[Executor], Finding]


def reference(name: str) -> Path:
    folder = os.environ.get("PLYSCOPE_TEST_DATA")
    if not folder or not Path(folder, name).exists():
        raise NoReferenceError(f"PLYSCOPE_TEST_DATA has no {name}")
    return Path(folder, name)


def compile_first(game_name: str, *specs: str) -> None:
    """Or each process would compile the same code."""
    for spec in specs:
        if source := player_named(spec, game_named(game_name)).source:
            best_kernel(source)


def standings_of(winners: Iterable[int | None]) -> Standings:
    return reduce(Standings.after, winners, Standings())


def play(pool: Executor, game_name: str, specs: tuple[str, str], games: int) -> Standings:
    compile_first(game_name, *specs)
    return standings_of(pool.map(partial(winner_between, game_name, specs), range(games)))


def match_finding(standings: Standings, target: float) -> Finding:
    score = standings.score()
    return Verdict(result_of(standings), score.value >= target), percents(score)


def connect4(pool: Executor) -> Finding:
    rows = read_table(reference("connect4/connect4_moves.tsv"))
    compile_first("connect4", "deepening")
    marks = list(pool.map(partial(judge_connect4, 1), rows))
    kept, proofs = sum(keeps for keeps, _ in marks), [agrees for _, agrees in marks if agrees is not None]
    share = wilson(kept / len(rows), len(rows))
    result = f"{share.value:.1%}: {kept} of {len(rows)}; {sum(proofs)} of {len(proofs)} proofs agree"
    return Verdict(result, share.value >= 0.97 and all(proofs)), percents(share)


def win_at_chess(pool: Executor) -> Finding:
    rows = reference("chess/wac.epd").read_text(encoding="utf-8").strip().splitlines()
    compile_first("chess", "deepening")
    solved = sum(pool.map(partial(judge_chess, 1), rows))
    share = wilson(solved / len(rows), len(rows))
    interval = f"{share.low * len(rows):.0f}–{share.high * len(rows):.0f}"
    return Verdict(f"{solved} of {len(rows)}", solved >= 290), interval


def against_stockfish(pool: Executor) -> Finding:
    if not find_stockfish():
        raise NoReferenceError("`stockfish` is not installed")
    compile_first("chess", "deepening")
    winners = pool.map(partial(winner_against_stockfish, UCI_SECONDS), range(MATCH_GAMES))
    return match_finding(standings_of(winners), 0.5)


def checkers(pool: Executor) -> Finding:
    specs = (f"deepening:time={MATCH_SECONDS}", f"mcts:time={MATCH_SECONDS}")
    return match_finding(play(pool, "checkers", specs, MATCH_GAMES), 0.9)


def three_kings(pool: Executor) -> Finding:
    specs = {"medium": "medium", "hard": "hard", "expert": f"deepening:time={EXPERT_SECONDS['checkers']}"}
    compile_first("checkers", BEST_DEFENCE, *specs.values())
    won = {
        level: sum(pool.map(partial(wins_with_three_kings, spec), range(ENDINGS)))
        for level, spec in specs.items()
    }
    result = ", ".join(f"`{level}` {count}" for level, count in won.items())
    return Verdict(f"Won: {result}", min(won.values()) == ENDINGS), ""


def backgammon(spec: str, pool: Executor) -> Finding:
    rows = read_table(reference("backgammon/backgammon_moves.tsv"))
    if not find_spec("gnubg_nn"):
        raise NoReferenceError("gnubg-nn is not installed")
    compile_first("backgammon", spec)
    losses = list(
        pool.map(partial(judge_backgammon, spec), [row for row in rows if int(row["n_results"]) > 1])
    )
    mean, reach = fmean(losses), Z_95 * stdev(losses) / sqrt(len(losses))
    return Verdict(f"{mean:.4f} over {len(losses)}", mean <= 0.004), f"{mean - reach:.4f}–{mean + reach:.4f}"


MATCH = f"{MATCH_SECONDS} s a move, {MATCH_GAMES} games"
GNUBG = "gnubg-nn at 0 plies: winning chance given up a move"
TESTS = {
    "connect4": StrengthTest(
        "Connect Four, 1 s",
        "Exact scores of Pascal Pons's positions",
        "Keeps the result in 97%; every proof agrees",
        connect4,
    ),
    "wac": StrengthTest("Chess, 1 s", "*Win at Chess*", "290", win_at_chess),
    "stockfish": StrengthTest(
        f"Chess through UCI, {UCI_SECONDS} s a move, {MATCH_GAMES} games",
        f"Stockfish at `UCI_Elo` {STOCKFISH_ELO}",
        "50%",
        against_stockfish,
    ),
    "checkers": StrengthTest(f"Checkers, {MATCH}", "`mcts` in equal time", "90%", checkers),
    "three-kings": StrengthTest(
        f"Checkers, three kings against two, {ENDINGS} endings",
        "The longest defence, from the endgame database",
        "All",
        three_kings,
    ),
    "backgammon": StrengthTest(
        "Backgammon, 0.2 s", GNUBG, "At most 0.004", partial(backgammon, "deepening:time=0.2")
    ),
    "backgammon-expert": StrengthTest(
        "Backgammon, `expert`", GNUBG, "At most 0.004", partial(backgammon, "expert")
    ),
}
ROWS = (*TESTS, *(f"levels-{name}" for name in GAMES))


def strength_row(pool: Executor, test: StrengthTest) -> Row:
    try:
        return test.title, test.judge, *test.run(pool), test.target
    except NoReferenceError as missing:
        return test.title, test.judge, f"Skipped: {missing}", "", test.target


def level_row(pool: Executor, name: str, expert_seconds: float | None) -> Row:
    game, verdicts = game_named(name), []
    for lower, higher in pairwise(game.levels):
        games = LEVEL_GAMES[name]
        if player_named(higher, game).settings.get("time"):
            games = TIMED_LEVEL_GAMES
            higher = f"{higher.partition(':')[0]}:time={expert_seconds or EXPERT_SECONDS[name]}"
        score = play(pool, name, (higher, lower), games).score()
        is_met = score.low > 0.5 if name in ONLY_AHEAD else score.value >= LEVEL_SHARE
        verdicts.append(Verdict(f"{score.value:.0%} of {games:,} ({percents(score)})", is_met))
    return game.title, *verdicts, "Interval above 50%" if name in ONLY_AHEAD else f"{LEVEL_SHARE:.0%}"


def main(rows: Sequence[str], jobs: int, expert_seconds: float | None) -> bool:
    """Whether every target that could be judged was met."""
    tests = [test for name, test in TESTS.items() if name in rows]
    games = [name for name in GAMES if f"levels-{name}" in rows]
    all_met = True
    with ProcessPoolExecutor(jobs) as pool:
        if tests:
            all_met &= print_table(TEST_HEADINGS, (strength_row(pool, test) for test in tests))
        if games:
            all_met &= print_table(LEVEL_HEADINGS, (level_row(pool, name, expert_seconds) for name in games))
    return all_met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW", default=ROWS, help=", ".join(ROWS))
    parser.add_argument("--jobs", type=int, default=1, help="processes; give each a core of its own")
    parser.add_argument("--expert-seconds", type=float, help="where it has a clock")
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"there is no row {min(unknown)}; choose from {', '.join(ROWS)}")
    finish(main(options.rows, options.jobs, options.expert_seconds))
