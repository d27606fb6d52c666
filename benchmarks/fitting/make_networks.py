"""Makes the networks that are shipped, from self-play alone.

    python -m benchmarks.fitting.make_networks [GAME ...] [--jobs J]

Connect Four takes about 12 minutes of one core. With the same NumPy and kind of processor, the weights come
out the same every time, on any number of cores. Each line also gives the memory in use, which should be flat.
"""

import argparse
import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before NumPy is imported

import psutil

from engines.algorithms.puct.learning.loop import learn
from engines.algorithms.puct.locations import shipped_network_path
from engines.algorithms.puct.network import untrained_network
from engines.algorithms.puct.network_file import write_network
from engines.catalog import game_named

GAMES = {"tictactoe": 160_000, "connect4": 211_840}
SEED = 1
LINES = 40


def make(name: str, cores: int | None) -> None:
    game, due = game_named(name), 0
    for latest in learn(untrained_network(game, SEED), SEED, games=GAMES[name], cores=cores):
        network = latest.network
        if network.games >= due or latest.is_last:
            due += GAMES[name] // LINES
            process = psutil.Process()
            print(
                f"{name}: {network.games:,} games, {sum(process.cpu_times()[:2]):,.0f} s of processor time, "
                f"{process.memory_info().rss / 2**20:.0f} MB, {latest.losses}",
                flush=True,
            )
    write_network(network, shipped_network_path(game))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"default: {' and '.join(GAMES)}")
    parser.add_argument("--jobs", type=int, help="how many cores to use (default: all)")
    options = parser.parse_args()
    for name in options.games or GAMES:
        make(name, options.jobs)
