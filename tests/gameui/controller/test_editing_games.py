"""Walking and editing variations, and how edits share Undo with the game's moves."""

from contextlib import closing
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.catalog import game_named, player_named
from engines.model.game_tree import Turn
from engines.records.reading import game_text, games_in_text
from engines.runtime.kernels import plain_kernel
from gameui.controller.play import walking
from gameui.controller.session import Session
from gameui.controller.storage.saving import saved_from

CHECKERS = game_named("checkers")
GAME = "1. 9-13 22-18 (1... 21-17 2. 5-9 (2. 6-9) 2... 25-21) (1... 24-20) 2. 5-9 *"


def opened(text=GAME, players=("human", "human")):
    session = Session(CHECKERS.start(), [player_named("human", CHECKERS)] * 2, seed=1)
    session.searches.compiler.close()
    session.searches.kernels = plain_kernel
    session.open_saved(games_in_text(text).load(), [player_named(each, CHECKERS) for each in players])
    return session


@pytest.fixture
def session():
    yield (session := opened())
    session.close()


def text_of(session):
    return " ".join(game_text(saved_from(session.games.current), ".pdn").partition("\n\n")[2].split())


def named(session, name):
    return next(turn for turn in session.game_tree.root.descendants() if turn.name == name)


def play(session, name):
    session.mode.play(CHECKERS.read_move(session.game_tree.position, name))


def test_steps_lead_into_and_between_variations_and_leave_the_game_alone(session):
    tree, seen = session.game_tree, []
    line = tree.line

    def down(tree):
        return walking.other_variation(tree, 1)

    back, forward, first, last = walking.back, walking.forward, walking.first, walking.last
    for step in (
        back,
        down,
        forward,
        down,
        back,
        last,
        back,
        back,
        down,
        down,
        first,
        first,
        forward,
        last,
        last,
    ):
        session.mode.go_to(step(tree))
        seen.append(getattr(walking.shown_node(tree), "name", "start"))
    assert " ".join(seen) == "22-18 21-17 5-9 6-9 21-17 25-21 5-9 21-17 24-20 22-18 start start 9-13 5-9 5-9"
    assert (tree.line, tree.cursor.turn) == (line, None)


def test_undo_takes_back_edits_moves_and_a_resignation_in_the_order_they_were_made(session):
    editor, tree = session.editor, session.game_tree

    def state():
        return tree.position.text, tree.root.comment, len(tree.turns[0].variations), tree.line.end.result

    states = [state()]
    for action in (
        lambda: editor.annotate(tree.root, "Notes", set()),
        lambda: play(session, "25-22"),
        lambda: editor.delete(named(session, "24-20")),
        lambda: play(session, "1-5"),
    ):
        action()
        states.append(state())
    editor.annotate(tree.root, "Lost", set())
    commented = state()
    session.mode.resign()
    for expected in (commented, *states[::-1]):
        editor.undo()
        assert state() == expected
    for expected in (*states[1:], commented):
        editor.redo()
        assert state() == expected
    assert not editor.can_redo


def test_the_game_follows_a_new_main_line_and_comes_back(session):
    session.editor.promote(turn := named(session, "6-9"), to_main=True)
    assert (session.game_tree.line.end, turn.is_on_main_line) == (turn, True)
    session.editor.undo()
    assert (text_of(session), session.game_tree.turns) == (GAME, session.game_tree.root.main_line())


def test_the_computer_waits_after_its_move_is_deleted():
    session = opened("1. 9-13 22-18 *", ("human", "random"))
    session.editor.delete(session.game_tree.last_turn)
    session.update(9)
    assert (session.mode.paused, session.searches.thinking) == (True, None)
    session.editor.undo()
    assert (text_of(session), session.mode.awaits_person, session.mode.paused) == (
        "1. 9-13 22-18 *",
        True,
        False,
    )
    session.close()


@pytest.mark.parametrize("start", ["24-20", None])
def test_moves_tried_on_the_analysis_board_are_removed_by_undo(session, start):
    tree = session.game_tree
    session.mode.look_back(start and named(session, start))
    session.analyse()
    began_at = tree.line.end
    for _ in range(2):
        session.mode.play(tree.position.moves[0])
    tried, ended_at = text_of(session), tree.line.end
    for step, expected in ((session.editor.undo, (GAME, began_at)), (session.editor.redo, (tried, ended_at))):
        step()
        step()
        assert (text_of(session), tree.line.end) == expected
    assert tried != GAME


def test_the_move_that_was_looked_at_may_be_deleted_on_the_analysis_board(session):
    session.mode.look_back(turn := named(session, "24-20"))
    session.analyse()
    session.editor.delete(turn)
    session.back_to_game()
    assert (session.game_tree.cursor.turn, text_of(session)) == (None, GAME.replace(" (1... 24-20)", ""))
    session.editor.undo()
    assert (text_of(session), len(session.game_tree.turns)) == (GAME, 3)


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.integers())
def test_any_edits_can_all_be_undone_and_redone(seed):
    session, random = opened(), Random(seed)
    editor, tree, texts = session.editor, session.game_tree, [GAME]
    for number in range(8):
        if not (turns := [*tree.root.descendants()]):
            break
        session.mode.look_back(random.choice(turns))
        turn, kind = random.choice(turns), random.randrange(4)
        if kind == 0:
            editor.annotate(turn, f"note {number}", {random.randrange(1, 7)})
        elif kind == 1:
            editor.delete(turn)
        else:
            editor.promote(turn, to_main=kind == 2)
        texts += [text_of(session)] if text_of(session) != texts[-1] else []
    for step, expected in [
        *((editor.undo, each) for each in texts[-2::-1]),
        *((editor.redo, each) for each in texts[1:]),
    ]:
        step()
        assert text_of(session) == expected
        in_tree = {tree.root, *tree.root.descendants()}
        assert {tree.cursor.node, tree.line.end, tree.line.redo_end} <= in_tree
        assert not isinstance(tree.line.end, Turn) or tree.line.end.is_on_main_line
    session.close()


WON = GAME.replace("*", "1-0")


def test_a_stated_result_is_written_with_its_line_when_another_is_promoted():
    with closing(opened(WON)) as session:
        session.editor.promote(named(session, "24-20"), to_main=True)
        assert "(1... 22-18 2. 5-9 { 1-0 })" in text_of(session) and text_of(session).endswith("*")
        session.editor.promote(named(session, "22-18"), to_main=True)
        assert "{" not in text_of(session) and text_of(session).endswith("2. 5-9 1-0")


def test_a_stated_result_outlasts_making_the_last_move_again_and_moves_after_it():
    with closing(opened(WON)) as session:
        session.editor.undo()
        play(session, "5-9")
        assert text_of(session) == WON
        play(session, "25-22")
        play(session, "1-5")
        assert text_of(session).endswith("2. 5-9 (2. 5-9 25-22 3. 1-5) 1-0")
