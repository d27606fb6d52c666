"""Do two jobs finish a long match 1.7 times as fast as one, and is a match's cost in step with its games?

    python -m benchmarks.matches [--games N]

It times the whole command, start-up included, and needs two idle cores. For Linux and macOS.
"""

import argparse
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

MAIN = Path(__file__).parent.parent / "main.py"
LONG_GAMES = ("connect4", "-p", "mcts2000", "-p", "mcts1000")
SHORT_GAMES = ("tictactoe", "-p", "random", "-p", "random")
SHORT_GAMES_PER_LONG = 20
LEAST_SPEED_UP = 1.7
MOST_TIME = 11.5  # for ten times the games
MOST_MEMORY = 1.1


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
    return Cost(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), report["wins"])


def two_jobs_pay(games: int) -> bool:
    cost_of(LONG_GAMES, 1, 1)  # so that neither pays for compiling
    one, two = (cost_of(LONG_GAMES, games, jobs) for jobs in (1, 2))
    speed_up = one.seconds / two.seconds
    print(
        f"{games:,} games of Connect Four: one job {one.seconds:.1f} s, two {two.seconds:.1f} s, "
        f"{speed_up:.2f} times as fast; wins {one.wins} and {two.wins}",
        flush=True,
    )
    return speed_up >= LEAST_SPEED_UP and one.wins == two.wins


def grows_in_step(games: int, jobs: int) -> bool:
    few, many = (cost_of(SHORT_GAMES, count, jobs) for count in (games, 10 * games))
    print(
        f"Tic-tac-toe, --jobs {jobs}: {games:,} games {few.seconds:.1f} s and {few.megabytes:.0f} MB; "
        f"{10 * games:,} games {many.seconds:.1f} s and {many.megabytes:.0f} MB",
        flush=True,
    )
    return many.seconds <= MOST_TIME * few.seconds and many.megabytes <= MOST_MEMORY * few.megabytes


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500, help="in the long match")
    long_match = parser.parse_args().games
    results = [
        two_jobs_pay(long_match),
        *(grows_in_step(SHORT_GAMES_PER_LONG * long_match, jobs) for jobs in (1, 2)),
    ]
    sys.exit(0 if all(results) else "A target was missed.")
