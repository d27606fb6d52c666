"""From an empty cache, how long does compiling take, and does a player notice it?

    python -m benchmarks first_minute

Opens the window on its first game, as a first start does, and makes it redraw until everything is compiled.
Now and then it runs a search, and it runs the same search again once nothing is being compiled.
"""

import argparse
import os
import time
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.report import Figure, Row, at_least, at_most, duration, finish, number, print_table
from benchmarks.window.driver import frame_times, open_window, percentile_99
from engines.catalog import player_named
from engines.runtime.cache import READY_MARKER
from engines.runtime.kernels import Source, is_loaded
from engines.runtime.warm_up.background_compiler import BackgroundCompiler
from gameui.controller.search_task import SearchTask
from gameui.controller.warm_up import USUAL_SOURCES, usual_sources
from gameui.desktop.app.window import Window

FRAME_TARGET, SEARCH_TARGET = at_most(1.2), at_least(0.95)
SEARCH = "alphabeta:depth=12"  # of the first game, whose opponent has the same kernel
SEARCHES = 7
SECONDS_BETWEEN_SEARCHES = 8
SECONDS_AFTERWARDS = 20
STRETCH = 0.25  # seconds of frames between two looks at the progress


def search_speed(window: Window, frames: list[float]) -> float:
    """In nodes a second, by the clock on the wall. The frames meanwhile are added to `frames`."""
    game = window.screen.session.game
    task = SearchTask(player_named(SEARCH, game).search(game.start(), 1))
    while not task.done():
        frames += frame_times(window, STRETCH)
    decision = task.search.finished
    assert decision.compiled
    return decision.nodes / decision.seconds


def when_compiled(sources: list[Source]) -> float:
    return max((source.folder / READY_MARKER).stat().st_mtime for source in sources)


def later_start() -> float:
    """The seconds that it takes to find that there is nothing to do."""
    compiler, started = BackgroundCompiler(), time.perf_counter()
    compiler.compile_ahead(USUAL_SOURCES)
    while compiler.busy:
        time.sleep(0.001)
    compiler.close()
    return time.perf_counter() - started


def measure(window: Window, started: float) -> tuple[list[Row], list[Row]]:
    session, frames, speeds = window.screen.session, list[float](), list[float]()
    compiler = session.searches.compiler
    compiler.compile_ahead(USUAL_SOURCES)
    while compiler.busy and not is_loaded(session.players[-1].source):
        frames += frame_times(window, STRETCH)
    opponent_ready = next_search = time.time()
    while compiler.busy:
        frames += frame_times(window, STRETCH)
        if len(speeds) < SEARCHES and time.time() > next_search:
            speeds.append(search_speed(window, frames))
            next_search = time.time() + SECONDS_BETWEEN_SEARCHES
    still = frame_times(window, SECONDS_AFTERWARDS)
    idle, slow, slow_afterwards = median(still), percentile_99(frames), percentile_99(still)
    meanwhile, alone = median(speeds), median(search_speed(window, []) for _ in speeds)
    sources = [source for source in usual_sources() if source.is_compilable]
    first_game = [source for source in sources if source.binding.rules is session.game.rules]
    times: list[Row] = [
        ("The first opponent is compiled and loaded", duration(opponent_ready - started)),
        (
            f"The first game's {len(first_game)} kernels are compiled",
            duration(when_compiled(first_game) - started),
        ),
        (f"All {len(sources)} are", duration(when_compiled(sources) - started)),
        ("A later start finds nothing to do", duration(later_start())),
    ]
    ratios: list[Row] = [
        ("The 99th-percentile frame", duration(slow), duration(idle), Figure(slow / idle, FRAME_TARGET)),
        (
            "The same, beside the 99th percentile with no compiling",
            duration(slow),
            duration(slow_afterwards),
            f"{number(slow / slow_afterwards)}×",
        ),
        (
            f"`{SEARCH}`, nodes a second",
            number(meanwhile),
            number(alone),
            Figure(meanwhile / alone, SEARCH_TARGET),
        ),
    ]
    return times, ratios


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    with TemporaryDirectory() as cache:
        os.environ.update(PLYSCOPE_CACHE=cache, PLYSCOPE_COMPILE_AHEAD="1")
        start = time.time()
        with open_window() as one_window:
            time_rows, ratio_rows = measure(one_window, start)
    print_table(("From an empty cache", "Time"), time_rows)
    finish(print_table(("Measured", "While compiling", "Idle, or alone", "Ratio", "Target"), ratio_rows))
