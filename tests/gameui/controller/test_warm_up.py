"""What is compiled ahead, and what a player is told about it."""

from dataclasses import replace

import pytest

from engines.algorithms.puct.learning.loop import learn
from engines.algorithms.puct.network import untrained_network
from engines.catalog import LEVELS, all_games, game_named, player_named
from engines.runtime import kernels
from engines.runtime.kernels import plain_kernel
from engines.teaching.review.judging import EFFORTS, search_for
from gameui.controller import warm_up
from gameui.controller.lessons.syllabus import LESSONS, Setup
from gameui.controller.play.open_games import default_players
from gameui.controller.session import Session
from tests.engines.helpers import TICTACTOE, searched


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_the_list_has_what_a_game_uses_unasked(game):
    session = Session(game.start(), default_players(game), seed=1)
    turn = session.game_tree.play(session.game_tree.position.moves[0])
    players = [player_named(spec, game) for spec in (game.opponent, game.adviser, *LEVELS)]
    players.append(search_for(turn, EFFORTS[0], plain_kernel).player)
    assert {player.source for player in players} - {None} <= set(warm_up.usual_sources())
    session.close()


@pytest.mark.parametrize("index", [0, -1], ids=["question", "game"])
def test_a_new_lesson_joins_the_list(monkeypatch, index):
    wanted = player_named("negamax", game_named("checkers")).source
    assert wanted not in warm_up.usual_sources()
    step = replace(LESSONS[0].steps[index], setup=Setup("checkers", "", ("negamax",)))
    monkeypatch.setattr(warm_up, "LESSONS", [replace(LESSONS[0], steps=(step,))])
    assert wanted in warm_up.usual_sources()


def test_the_list_has_what_learning_needs():
    asked = []
    next(
        learn(
            untrained_network(TICTACTOE),
            1,
            kernels=lambda source: asked.append(source) or plain_kernel(source),
        )
    )
    assert asked and set(asked) <= set(warm_up.usual_sources())


def test_the_window_says_once_what_to_install(monkeypatch):
    monkeypatch.delenv("PLYSCOPE_COMPILE", raising=False)
    monkeypatch.setattr(kernels, "find_spec", lambda _name: None)
    session = Session(TICTACTOE.start(), default_players(TICTACTOE), seed=1)
    told = []
    for _ in range(2):
        session.searches.warm_up(session.players)
        session.update(0)
        told.append(session.notices.current and session.notices.current.text)
        session.notices.clear()
    session.close()
    assert told == [kernels.INSTALL_NUMBA, None]


@pytest.mark.parametrize(
    ("spec", "note"),
    [
        ("alphabeta:depth=2", "slow mode"),
        ("deepening:time=0.01", "slow mode, so weaker than usual"),
        ("random", ""),
    ],
)
def test_a_search_in_slow_mode_says_what_that_cost(spec, note):
    assert searched(TICTACTOE.start(), spec).slow_mode_note == note
