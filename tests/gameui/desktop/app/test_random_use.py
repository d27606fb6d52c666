"""Whatever is clicked or pressed, and whenever, nothing fails."""

import threading
from random import Random

import pytest

from engines.algorithms.options import Choice, Number
from engines.catalog import GAMES, algorithms_for, all_games, player_named
from tests.gameui.desktop.driver import Driver
from tests.gameui.desktop.monkey import Monkey


@pytest.mark.parametrize("game", ["connect4", "checkers", "backgammon", "chess"])
def test_random_use_causes_no_error_no_illegal_move_and_no_leaked_thread(caplog, monkeypatch, tmp_path, game):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PLYSCOPE_COMPILE", "0")
    before = set(threading.enumerate())
    ui = Driver(game, ("human", "alphabeta:depth=1"), size=(1024, 640))
    try:
        monkey = Monkey(ui, Random(game))
        monkey.act(500)
    finally:
        ui.close()
    assert not caplog.records
    assert len(monkey.games_seen) > 1
    assert len(monkey.dialogs_seen) > 1
    assert monkey.most_turns > 0
    for thread in set(threading.enumerate()) - before:
        thread.join(timeout=10)  # a dropped search ends by itself, a moment later
        assert not thread.is_alive(), thread.name


@pytest.mark.parametrize("game", all_games(), ids=GAMES)
def test_every_setting_on_offer_can_be_put_into_words(game):
    for algorithm in algorithms_for(game):
        player = player_named(algorithm.name, game)
        for option in player.options:
            values = (
                option.choices
                if isinstance(option, Choice)
                else option.stops
                if isinstance(option, Number)
                else ()
            )
            assert all("None" not in player.with_setting(option.name, value).summary for value in values)
