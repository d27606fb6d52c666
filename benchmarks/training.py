"""Training's games a second and bytes a game, as the table in docs/algorithms/trained.md.

    python -m benchmarks.training

The time is by the clock, with every commit to disk, and without compiling.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from engines.catalog import all_games
from engines.training import train, why_untrainable


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000, help="to train, for each game")
    count = parser.parse_args().games
    print("| Game | Games a second | Bytes a game |\n|---|---|---|")
    for game in (each for each in all_games() if why_untrainable(each) is None):
        with TemporaryDirectory() as folder:
            path = Path(folder) / "moves.sqlite"
            batches = train(game, path, count, seed=1)
            next(batches)  # compiles
            started = perf_counter()
            *_, last = batches
            rate = last.added / (perf_counter() - started)
            print(f"| `{game.name}` | {rate:,.0f} | {path.stat().st_size / last.total:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
