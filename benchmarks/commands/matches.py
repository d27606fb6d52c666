"""Do two jobs finish a long match 1.7 times as fast as one, and is a match's cost in step with its games?

    python -m benchmarks matches [--games N]

It times the whole command, start-up included, and needs two idle cores. For Linux and macOS.
"""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from time import perf_counter

from benchmarks.environment import MAIN
from benchmarks.report import Figure, Row, at_least, at_most, duration, finish, print_table
from benchmarks.searches.memory import MAXRSS_PER_MB

LONG_GAMES = ("connect4", "-p", "mcts2000", "-p", "mcts1000")
SHORT_GAMES = ("tictactoe", "-p", "random", "-p", "random")
SHORT_GAMES_PER_LONG = 20
SPEED_UP = at_least(1.7)
TIME_GROWTH, MEMORY_GROWTH = at_most(11.5), at_most(1.1)  # for ten times the games
HEADINGS = ("Match", "Compared", "First", "Second", "Ratio", "Target")


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # of the largest process
    wins: list[int]


def cost_of(match: tuple[str, ...], games: int, jobs: int) -> Cost:
    flags = ("-n", str(games), "--jobs", str(jobs), "--seed", "1", "--swap", "--json")
    started = perf_counter()
    with subprocess.Popen(
        [sys.executable, MAIN, "simulate", *match, *flags], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        usage = os.wait4(process.pid, 0)[2]
        seconds, report = perf_counter() - started, json.loads(process.stdout.readline())
    return Cost(seconds, usage.ru_maxrss / MAXRSS_PER_MB, report["wins"])


def rows(games: int) -> Iterator[Row]:
    cost_of(LONG_GAMES, 1, 1)  # so that neither pays for compiling
    one, two = (cost_of(LONG_GAMES, games, jobs) for jobs in (1, 2))
    assert one.wins == two.wins, "the number of jobs changed the result"
    times, speed_up = map(duration, (one.seconds, two.seconds)), Figure(one.seconds / two.seconds, SPEED_UP)
    yield f"Connect Four, {games:,} games", "Speed of one job, and of two", *times, speed_up
    for jobs in (1, 2):
        yield from growth_rows(SHORT_GAMES_PER_LONG * games, jobs)


def growth_rows(games: int, jobs: int) -> Iterator[Row]:
    few, many = (cost_of(SHORT_GAMES, count, jobs) for count in (games, 10 * games))
    match, lengths = f"Tic-tac-toe, `--jobs {jobs}`", f"{games:,} games, and of {10 * games:,}"
    times = map(duration, (few.seconds, many.seconds))
    yield match, f"Time of {lengths}", *times, Figure(many.seconds / few.seconds, TIME_GROWTH)
    sizes = (f"{cost.megabytes:.0f} MB" for cost in (few, many))
    yield match, f"Memory of {lengths}", *sizes, Figure(many.megabytes / few.megabytes, MEMORY_GROWTH)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500, help="in the long match")
    finish(print_table(HEADINGS, rows(parser.parse_args().games)))
