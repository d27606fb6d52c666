"""Training's games a second and bytes a game, as the table in docs/algorithms/trained.md.

    python -m benchmarks training [--games N]

The time is by the clock, with every commit to disk, and without compiling.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.report import Row, number, print_table
from engines.algorithms.trained.training import train, why_untrainable
from engines.catalog import all_games
from engines.model.game import GameDefinition


def measure(game: GameDefinition, count: int) -> Row:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "moves.sqlite"
        batches = train(game, path, count, seed=1)
        next(batches)  # compiles
        started = perf_counter()
        *_, last = batches
        rate = last.added / (perf_counter() - started)
        return f"`{game.name}`", number(rate), f"{path.stat().st_size / last.total:,.0f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000, help="to train, for each game")
    games = parser.parse_args().games
    trainable = (each for each in all_games() if why_untrainable(each) is None)
    print_table(("Game", "Games a second", "Bytes a game"), (measure(each, games) for each in trainable))
