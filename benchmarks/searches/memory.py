"""Peak resident memory of long searches, each in a process of its own.

    python -m benchmarks memory [GAME:PLAYER ...]

Each search is stopped after a while and then looked at as the tree panel would: wound back, and
opened along its best line. The compile cache starts empty, so the compiler's memory counts too.
"""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from tempfile import TemporaryDirectory

from benchmarks.cases import case_cells, cases_asked_for, player_of
from benchmarks.report import Figure, Row, at_most, finish, print_table
from engines.inspection.snapshot import OpenNodes
from engines.runtime.kernels import best_kernel

TARGET = at_most(500, " MB")
SECONDS = 10
MAXRSS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10
HEADINGS = ("Game", "Search", f"In {SECONDS} s", "Nodes kept", "Peak memory", "Target")
CASES = [
    "connect4:mcts:trials=1000000000",
    "connect4:minimax:depth=42",
    "connect4:alphabeta:depth=42",
    "tictactoe:mcts:trials=1000000000",
    "tictactoe:minimax",
    "chess:deepening:time=3600",
]


def peak_memory() -> Figure:
    """Of this process, since it began."""
    if sys.platform == "win32":
        import psutil

        return Figure(psutil.Process().memory_info().peak_wset / 2**20, TARGET)
    import resource

    return Figure(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MAXRSS_PER_MB, TARGET)


def in_a_new_process(measure: Callable[[str], Row], case: str) -> Row:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(measure, case).result()


def measure(case: str) -> Row:
    player = player_of(case)
    assert player.source is not None
    best_kernel(player.source)
    search = player.search(player.game.start(), seed=1)
    timer = threading.Timer(SECONDS, search.stop)
    timer.start()
    search.run()
    timer.cancel()
    unit = f"{search.unit}s"
    work = f"{search.steps // search.stride:,} {unit}", f"{search.footprint:,}"
    # A whole trial back is the worst case for MCTS, which copies its tree to show it.
    search.snapshot(OpenNodes(line_levels=8), step=search.steps - search.stride)
    return *case_cells(case), *work, peak_memory()


def measure_with_compiler(case: str) -> Row:
    with TemporaryDirectory() as cache:
        os.environ["PLYSCOPE_CACHE"] = cache
        return in_a_new_process(measure, case)


if __name__ == "__main__":
    finish(print_table(HEADINGS, map(measure_with_compiler, cases_asked_for(__doc__, CASES))))
