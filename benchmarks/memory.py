"""Peak resident memory of long searches, each in a process of its own (Linux and macOS).

    python -m benchmarks.memory

Each search is stopped after a while and then looked at as the tree panel would: wound back, and
opened along its best line. The compile cache starts empty, so the compiler's memory counts too.
"""

import argparse
import os
import resource
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from tempfile import TemporaryDirectory

from engines.catalog import game_named, player_named
from engines.runtime.kernels import best_kernel
from engines.snapshot import Unfolding

TARGET_MB = 500
MAXRSS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10
SEARCHES = (
    ("connect4", "mcts:trials=1000000000"),
    ("connect4", "minimax:depth=42"),
    ("connect4", "alphabeta:depth=42"),
    ("tictactoe", "mcts:trials=1000000000"),
    ("tictactoe", "minimax"),
    ("chess", "deepening:time=3600"),
)


def peak_of(game_name: str, spec: str, seconds: float) -> tuple[float, str]:
    """The peak in MB, and how much work was done."""
    game = game_named(game_name)
    player = player_named(spec, game)
    assert player.source is not None
    best_kernel(player.source)
    search = player.search(game.start(), seed=1)
    timer = threading.Timer(seconds, search.stop)
    timer.start()
    search.run()
    timer.cancel()
    unit = "trials" if search.counts_trials else "steps"
    work = f"{search.steps // search.stride:,} {unit}, {search.footprint:,} nodes kept"
    # A whole trial back is the worst case for MCTS, which copies its tree to show it.
    search.snapshot(Unfolding(line_levels=8), step=search.steps - search.stride)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MAXRSS_PER_MB, work


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=float, default=10, help="how long each search runs")
    seconds = parser.parse_args().seconds
    peaks = []
    for game, spec in SEARCHES:
        with TemporaryDirectory() as cache, ProcessPoolExecutor(1, get_context("spawn")) as process:
            os.environ["PLYSCOPE_CACHE"] = cache
            peak, work = process.submit(peak_of, game, spec, seconds).result()
        print(f"{game:<10} {spec:<24} {peak:4.0f} MB  {work}", flush=True)
        peaks.append(peak)
    print(f"Highest: {max(peaks):.0f} MB (target: under {TARGET_MB} MB)")
    return 0 if max(peaks) < TARGET_MB else 1


if __name__ == "__main__":
    sys.exit(main())
