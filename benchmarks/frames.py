"""Is the window as smooth during a search as it is with nothing to do?

    python -m benchmarks.frames [GAME:PLAYER ...]

Runs the window's own loop at 1440x900 and 60 frames a second, and times the gap between frames:
first with a still screen that is made to redraw, then with two AIs searching and the tree open.
"""

import resource
import statistics
import sys
from itertools import pairwise
from time import perf_counter

import pygame

from benchmarks.memory import MAXRSS_PER_MB
from engines.catalog import game_named, player_named
from engines.runtime.kernels import best_kernel
from gameui.controller.session import Session
from gameui.controller.tables import default_players
from gameui.desktop.opening import new_native_window, start_pygame
from gameui.desktop.regions import DESIGN_SIZE
from gameui.desktop.window import Window

TARGET = 1.2
IDLE_SECONDS, SEARCH_SECONDS = 3, 15
CASES = [
    "connect4:mcts:time=5",
    "connect4:alphabeta:depth=11",
    "connect4:mcts10000",
    "tictactoe:minimax",
    "checkers:deepening:time=15",
    "backgammon:mcts:time=5",
    "chess:deepening:time=15",
]


def frame_times(window: Window, seconds: float) -> list[float]:
    moments = [perf_counter()]
    while moments[-1] - moments[0] < seconds:
        pygame.event.post(pygame.Event(pygame.USEREVENT))  # so that even an idle window draws
        window.turn()
        moments.append(perf_counter())
    return [later - earlier for earlier, later in pairwise(moments[1:])]


def measure(window: Window, case: str) -> None:
    name, _, spec = case.partition(":")
    session, game = window.screen.session, game_named(name)
    player = player_named(spec, game)
    if player.source:
        best_kernel(player.source)
    session.switch_game(game)
    for seat in range(len(game.sides)):
        session.set_player(seat, player)
    session.new_game()
    session.paused = True
    while session.compiler.busy:  # the game's own players are being made ready
        frame_times(window, 0.5)
    idle = statistics.median(frame_times(window, IDLE_SECONDS))
    session.paused = False
    times = frame_times(window, SEARCH_SECONDS)
    session.new_game()
    slow = statistics.quantiles(times, n=100)[98]
    verdict = "met" if slow / idle <= TARGET else "MISSED"
    print(
        f"{case:<32} idle {idle * 1000:.1f} ms, 99th percentile {slow * 1000:.1f} ms, "
        f"worst {max(times) * 1000:.0f} ms: {slow / idle:.2f}x (target {TARGET}x, {verdict}); "
        f"peak memory so far {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MAXRSS_PER_MB:.0f} MB"
    )


if __name__ == "__main__":
    start_pygame()
    first_game = game_named("connect4")
    sitting = Session(first_game.start(), default_players(first_game), seed=1)
    one_window = Window(new_native_window(DESIGN_SIZE), sitting)
    one_window.begin()
    for each in sys.argv[1:] or CASES:
        measure(one_window, each)
    sitting.close()
