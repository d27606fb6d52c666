"""The modes, without a window."""

import time

import pytest

from engines.catalog import game_named, player_named
from engines.model.game_tree import Cursor, Stage
from engines.runtime.kernels import plain_kernel
from gameui.controller.modes.play import PlayMode
from gameui.controller.modes.textbook import TextbookMode
from gameui.controller.session import Session


@pytest.fixture
def session():
    game = game_named("connect4")
    players = [player_named(spec, game) for spec in ("human", "alphabeta:depth=2")]
    session = Session(game.read_position("44"), players, seed=1)
    session.searches.compiler.close()
    session.searches.kernels, session.explorer.visible = plain_kernel, False
    yield session
    session.close()


def settle(session):
    deadline = time.monotonic() + 60  # only so that a hang ends
    idle_frames = 0
    while idle_frames < 3:  # as in the window: a search that has only just ended shows in the next frame
        assert time.monotonic() < deadline
        session.explorer.ask_for_frame()
        time.sleep(0.001)
        session.update(1)
        idle_frames = 0 if session.busy else idle_frames + 1


def test_an_ais_search_is_recorded_on_its_move_and_stays_there_through_undo(session):
    session.mode.play(0)
    settle(session)
    persons, ais = session.game_tree.turns[2:]
    assert (persons.search, ais.search.decision.move) == (None, ais.after.last_move)
    session.mode.undo()
    assert (session.game_tree.position.text, session.explorer.search) == ("44", None)
    session.mode.redo()
    assert (session.game_tree.last_turn, session.explorer.search.decision) == (ais, ais.search.decision)


def test_the_game_waits_while_the_cursor_is_on_an_earlier_move(session):
    tree = session.game_tree
    session.mode.play(0)
    session.mode.look_back(tree.turns[0])
    settle(session)
    assert (tree.cursor, tree.position.text) == (Cursor(tree.turns[0], Stage.AFTER_MOVE), "441")
    session.mode.look_back(None)
    settle(session)
    assert (len(tree.turns), tree.cursor) == (4, Cursor(tree.last_turn))


def test_a_textbook_tree_is_searched_but_never_played(session):
    assert isinstance(session.mode, PlayMode)
    session.switch_game(game_named("tree"))
    settle(session)
    assert isinstance(session.mode, TextbookMode)
    assert session.explorer.search.decision is not None
    assert session.game_tree.turns == []
