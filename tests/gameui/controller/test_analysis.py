"""The analysis board, without a window."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.catalog import GAMES, game_named, player_named
from engines.runtime.kernels import plain_kernel
from gameui.controller.modes.analysis import usual_analyst
from gameui.controller.session import Session
from tests.conftest import PROJECT
from tests.gameui.controller.test_modes import settle

NIM = str(PROJECT / "examples" / "nim.py")


def new_session(
    name="connect4", moves="", players=("human", "alphabeta:depth=1"), analyst="deepening:depth=1,lines=3"
):
    game = game_named(name)
    session = Session(
        game.play_moves(game.start(), moves), [player_named(each, game) for each in players], seed=1
    )
    session.searches.compiler.close()
    session.searches.kernels, session.explorer.visible = plain_kernel, False
    session.games.current.analyst = player_named(analyst, game)
    return session


@pytest.fixture
def start():
    sessions = []
    yield lambda *arguments, **options: sessions.append(new_session(*arguments, **options)) or sessions[-1]
    for session in sessions:
        session.close()


def names(turns):
    return "".join(turn.name for turn in turns)


@pytest.mark.parametrize("name", [*GAMES, NIM])
def test_each_move_is_followed_by_a_search_of_the_new_position(start, name):
    session = start(name)
    session.analyse()
    for _ in range(2):
        settle(session)
        position, lines = session.game_tree.position, session.mode.lines
        assert session.explorer.search.position is position
        assert len(lines) == min(3, len(position.moves))
        session.mode.play_line(lines[0].moves[:1])
        assert session.game_tree.last_turn.before is position and session.mode.lines == ()
    assert not any(turn.search for turn in session.game_tree.root.descendants())


@pytest.mark.parametrize("name", GAMES)
def test_the_usual_search_deepens_with_three_lines_and_ends(name):
    analyst = usual_analyst(game_named(name))
    assert (analyst.algorithm.name, analyst.settings["lines"], analyst.time_limit) == ("deepening", 3, 20)


@pytest.mark.parametrize("name", ["tictactoe", "backgammon"])
@settings(max_examples=10, deadline=None, derandomize=True, database=None)
@given(seed=st.integers(0, 1000))
def test_nothing_that_is_tried_changes_the_game(name, seed):
    session, chooser = new_session(name, players=("human", "human"), analyst="random"), Random(seed)
    try:
        tree = session.game_tree
        for _ in range(chooser.randint(1, 4)):
            session.mode.play(chooser.choice(tree.position.moves))
        if chooser.random() < 0.5:
            session.mode.resign()
        session.mode.look_back(chooser.choice([None, *tree.turns]))
        before = tree.line, tree.cursor, tree.root.main_line(), tree.stated_result
        session.analyse()
        mode = session.mode
        for _ in range(12):
            if chooser.random() < 0.3 or mode.tree.position.is_over:
                chooser.choice([mode.undo, mode.redo, session.editor.undo, session.editor.redo])()
            elif mode.before_roll and chooser.random() < 0.4:
                mode.choose_roll(chooser.choice(mode.before_roll.moves))
            else:
                mode.play(chooser.choice(mode.tree.position.moves[:2]))
        session.back_to_game()
        assert (session.game_tree, session.mode) == (tree, session.play_mode)
        assert (tree.line, tree.cursor, tree.root.main_line(), tree.stated_result) == before
    finally:
        session.close()


def test_a_move_that_is_tried_and_undone_leaves_no_trace(start):
    session = start(moves="44")
    session.analyse()
    session.mode.play(0)
    session.editor.undo()
    session.back_to_game()
    assert (names(session.game_tree.root.descendants()), session.editor.can_redo) == ("44", False)


def test_an_old_move_keeps_the_search_that_chose_it(start):
    session = start()
    session.mode.play(3)
    settle(session)
    turn, record = session.game_tree.last_turn, session.game_tree.last_turn.search
    session.analyse()
    session.mode.undo()
    settle(session)
    session.mode.play(turn.after.last_move)
    session.back_to_game()
    settle(session)
    assert (turn.search, session.explorer.search.decision) == (record, record.decision)


def test_a_paused_game_is_still_paused_and_a_running_one_goes_on(start):
    session = start(players=("alphabeta:depth=1", "alphabeta:depth=1"), moves="44")
    for is_paused in (False, True):
        session.mode.paused = is_paused
        session.analyse()
        settle(session)
        assert len(session.games.current.line.turns) == 2
        session.back_to_game()
        assert session.mode.paused == is_paused


def test_playing_on_from_a_lost_game_leaves_its_main_line(start):
    session = start(moves="14142434")
    tree = session.game_tree
    session.analyse()
    assert tree.position.text == "1414243"  # the end has nothing to search
    session.mode.undo()
    session.play_on()
    session.mode.play(3)
    settle(session)
    assert names(tree.turns[:-1]) == "1414244" and tree.last_turn.search
    assert (names(tree.root.main_line()), session.is_analysing) == ("14142434", False)


def test_playing_on_in_a_game_of_two_people_seats_the_computer(start):
    session = start(moves="4", players=("human", "human"))
    session.analyse()
    session.play_on()
    assert [player.is_human for player in session.players] == [False, True]


def test_a_chosen_roll_replaces_one_that_was_never_used(start):
    session = start("backgammon", players=("human", "human"), analyst="random")
    tree = session.game_tree
    session.analyse()
    session.mode.play(tree.position.moves[0])
    for roll in session.mode.before_roll.moves[:3]:
        session.mode.choose_roll(roll)
        assert (tree.position.last_move, len(tree.root.variations)) == (roll, 1)


def test_a_search_that_fails_is_reported_and_not_tried_for_ever(start, monkeypatch):
    session = start()
    monkeypatch.setattr("engines.algorithms.base.Search.run", lambda search: 1 / 0)
    session.analyse()
    settle(session)
    session.update(0)
    assert session.notices.error and session.searches.thinking is None and session.mode.awaits_person


def test_a_resigned_game_can_be_played_on_again_and_again_and_keeps_its_result(start):
    session = start(moves="44")
    for _ in range(2):
        session.mode.resign()
        session.analyse()
        session.play_on()
        assert session.mode.awaits_person and names(session.game_tree.turns) == "44"
    session.mode.play(0)
    assert (names(session.game_tree.root.main_line()), session.game_tree.stated_result.resigned) == ("44", 0)
