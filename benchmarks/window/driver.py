"""The real window, run a frame at a time, for the parts that time its frames."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from statistics import quantiles
from time import perf_counter

import pygame

from engines.algorithms.base import Player
from engines.catalog import game_named
from gameui.controller.play.open_games import default_players
from gameui.controller.session import Session
from gameui.desktop.app.first_frame import new_native_window, start_pygame
from gameui.desktop.app.window import Window, tune_interpreter
from gameui.desktop.regions import DESIGN_SIZE

IDLE_SECONDS = 3


@contextmanager
def open_window() -> Iterator[Window]:
    start_pygame()
    game = game_named("connect4")
    session = Session(game.start(), default_players(game), seed=1)
    tune_interpreter()
    window = Window(new_native_window(DESIGN_SIZE), session)
    window.begin()
    try:
        yield window
    finally:
        session.close()


def start_game(window: Window, player: Player) -> None:
    """With this player in every seat."""
    session = window.screen.session
    session.switch_game(player.game)
    for seat in range(len(player.game.sides)):
        session.mode.set_player(seat, player)
    session.new_game()


def run_frame(window: Window, event: pygame.Event | None = None) -> None:
    pygame.event.post(event or pygame.Event(pygame.USEREVENT))  # so that even an idle window draws
    window.turn()


def frame_times(window: Window, seconds: float) -> list[float]:
    moments = [perf_counter()]
    while moments[-1] - moments[0] < seconds:
        run_frame(window)
        moments.append(perf_counter())
    return [later - earlier for earlier, later in pairwise(moments[1:])]


def percentile_99(times: list[float]) -> float:
    return quantiles(times, n=100)[98]
