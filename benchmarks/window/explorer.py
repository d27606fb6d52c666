"""Does the explorer keep up with a big search?

    python -m benchmarks explorer [GAME:PLAYER ...]

Runs the window's own loop at 1440x900 and 60 frames a second. It times a step back, from the key to the
frame that shows it, at the end and in the middle of a search of 100,000 steps (for MCTS, 100,000 trials),
and compares that with an idle frame.
"""

import statistics
import sys
from collections.abc import Callable
from time import perf_counter

import pygame

from benchmarks.cases import case_cells, cases_asked_for, player_of
from benchmarks.report import Figure, Row, at_most, duration, finish, print_table
from benchmarks.window.driver import IDLE_SECONDS, frame_times, open_window, run_frame, start_game
from engines.catalog import player_named
from gameui.desktop.app.window import Window

STEP_BACK_TARGET = at_most(6)  # in idle frames
STEP_BACK_HEADINGS = ("Game", "Search", "Steps", "Idle", "A step back", "The slowest", "Ratio", "Target")
STEPS, STEPS_BACK = 100_000, 12
TIMEOUT = 120  # seconds
CASES = [
    "tictactoe:minimax",
    "connect4:negamax:depth=12",
    "connect4:alphabeta:depth=14",
    "backgammon:alphabeta:depth=4",
    "checkers:deepening:time=3600",
    "chess:deepening:time=3600",
    "connect4:mcts100000",
    "backgammon:mcts100000",
    "chess:mcts100000",
]


def run_until(window: Window, is_done: Callable[[], bool]) -> None:
    deadline = perf_counter() + TIMEOUT
    while not is_done():
        if perf_counter() > deadline:
            sys.exit("The window never showed what was asked for.")
        run_frame(window)


def key(character: str) -> pygame.Event:
    return pygame.Event(pygame.KEYDOWN, key=ord(character), unicode=character, mod=0)


def step_on_screen(window: Window) -> int | None:
    assert window.screen.tree is not None
    frame = window.screen.tree.tab.view.frame
    return frame.snapshot.step if frame and frame.search is window.screen.session.explorer.search else None


def show_search(window: Window, case: str, length: int) -> tuple[int, float]:
    """Put a finished search on show. Gives its steps, and the time of an idle frame."""
    session, player = window.screen.session, player_of(case)
    start_game(window, player_named("human", player.game))
    search = player.search(session.game_tree.position, seed=1)
    search.run(length * search.stride)
    session.explorer.show(search)
    run_until(window, lambda: session.explorer.seen_to_the_end and not session.searches.compiler.busy)
    return search.steps, statistics.median(frame_times(window, IDLE_SECONDS / 3))


def steps_back_from(window: Window, step: int) -> list[float]:
    times = []
    for earlier in range(step - 1, step - 1 - STEPS_BACK, -1):
        started = perf_counter()
        run_frame(window, key(","))
        run_until(window, lambda wanted=earlier: step_on_screen(window) == wanted)  # type: ignore[misc]
        times.append(perf_counter() - started)
    return times


def measure_stepping(window: Window, case: str) -> Row:
    steps, idle = show_search(window, case, STEPS)
    times = steps_back_from(window, steps)
    window.screen.session.explorer.go_to(steps // 2)
    run_until(window, lambda: step_on_screen(window) == steps // 2)
    times += steps_back_from(window, steps // 2)
    durations = map(duration, (idle, statistics.median(times), max(times)))
    return *case_cells(case), f"{steps:,}", *durations, Figure(max(times) / idle, STEP_BACK_TARGET)


if __name__ == "__main__":
    cases = cases_asked_for(__doc__, CASES)
    with open_window() as one_window:
        finish(print_table(STEP_BACK_HEADINGS, (measure_stepping(one_window, case) for case in cases)))
