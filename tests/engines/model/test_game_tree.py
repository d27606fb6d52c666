from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.errors import IllegalError
from engines.model.game_tree import Cursor, GameTree, Stage, StatedResult, Verdict
from engines.model.marks import BLUNDER, GOOD, marks_text
from engines.rules import CHANCE
from tests.engines.fingerprint import fingerprint
from tests.engines.helpers import CONNECT4, searched
from tests.engines.toys import DICE, pig


def throw_to_the_end(tree, before_each=lambda: None):
    states = []
    while not tree.position.is_over:
        assert tree.position.to_move != CHANCE
        before_each()
        tree.play(pig.THROW)
        states.append(tree.position.state)
    return states


def test_undo_and_redo_walk_the_game_and_stop_at_its_ends():
    tree = GameTree(CONNECT4.read_position("44"))
    tree.play(2)
    seen = []
    for step in [tree.undo] * 4 + [tree.redo] * 4:
        step()
        seen.append(tree.position.text)
        assert "".join(turn.name for turn in tree.turns) == tree.position.text
        assert (tree.can_undo, tree.can_redo) == (seen[-1] != "", seen[-1] != "443")
    assert seen == ["44", "4", "", "", "4", "44", "443", "443"]


def test_a_new_move_ends_redo_and_keeps_what_was_undone_as_a_variation():
    tree = GameTree(CONNECT4.read_position("4453"))
    tree.undo()
    tree.undo()
    tree.play(0)
    assert (tree.position.text, tree.can_redo) == ("441", False)
    played, undone = tree.turns[1].variations
    assert (undone.name, undone.variations[0].name, played) == ("5", "3", tree.last_turn)


@pytest.mark.parametrize(("text", "move"), [("444444", 3), ("4", 7), ("1212121", 3)])
def test_an_illegal_move_changes_nothing(text, move):
    tree = GameTree(CONNECT4.read_position(text))
    with pytest.raises(IllegalError):
        tree.play(move)
    assert (tree.position.text, len(tree.turns)) == (text, len(text))


def test_taking_moves_back_brings_the_same_dice():
    tree = GameTree(DICE.start(), dice_seed=3)
    first_time = throw_to_the_end(tree)
    assert len(tree.turns) == len(first_time)  # a roll is not a turn
    while tree.can_undo:
        tree.undo()
    tree.redo()
    assert tree.position.state == first_time[0]
    assert throw_to_the_end(tree) == first_time[1:]


def test_the_dice_follow_the_seed_and_their_probabilities():
    rolls = [GameTree(DICE.start().after(pig.THROW), seed).position.last_move for seed in range(2000)]
    assert [rolls.count(roll) / 2000 for roll in (0, 2, 3)] == pytest.approx([0.5, 0.375, 0.125], abs=0.04)


@pytest.mark.parametrize("spec", ["mcts50", "alphabeta:order=random"])
def test_a_search_neither_sees_nor_disturbs_the_dice(spec):
    trees = [GameTree(DICE.start(), seed) for seed in (1, 2)]
    assert len({fingerprint(searched(tree.position, spec)) for tree in trees}) == 1
    games = [throw_to_the_end(tree, lambda tree=tree: searched(tree.position, spec)) for tree in trees]
    assert games[0] != games[1]
    assert games == [throw_to_the_end(GameTree(DICE.start(), seed)) for seed in (1, 2)]


def test_the_cursor_looks_at_a_move_without_changing_the_game():
    tree = GameTree(DICE.start(), dice_seed=3)
    throw, line = tree.play(pig.THROW), tree.line
    assert (tree.cursor.turn, tree.cursor.position) == (None, tree.position)
    tree.cursor = Cursor(throw, Stage.BEFORE_MOVE)
    assert (tree.cursor.turn, tree.cursor.position) == (throw, tree.root.position)
    tree.cursor = Cursor(throw, Stage.AFTER_MOVE)
    assert (tree.cursor.position.to_move, tree.line) == (CHANCE, line)
    assert tree.position.previous is tree.cursor.position


def test_a_very_long_game_needs_no_deep_recursion():
    tree = GameTree(DICE.start())
    node = tree.root
    for _ in range(20_000):
        node = node.add_variation(tree.position)
    assert len(node.path()) == node.depth == 20_000


def all_nodes(node):
    return [node, *(each for turn in node.variations for each in all_nodes(turn))]


def moves_and_rolls(position):
    return [each.last_move for each in position.lineage()[1:]]


@given(
    game=st.sampled_from([CONNECT4, DICE]),
    seed=st.integers(0, 2**32),
    actions=st.lists(st.sampled_from(["play", "play", "undo", "redo", "look", "go to"]), max_size=40),
)
def test_any_actions_agree_with_two_plain_lists_and_lose_no_node(game, seed, actions):
    tree, chooser = GameTree(game.start(), seed), Random(seed)
    played, undone, made = [], [], {tree.root}
    for action in actions:
        if action == "play" and not tree.position.is_over:
            turn = tree.play(chooser.choice(tree.position.moves), as_main=chooser.random() < 0.5)
            played, undone = [*played, turn], turn.main_line()
        elif action == "undo":
            tree.undo()
            played, undone = played[:-1], played[-1:] + undone
        elif action == "redo":
            tree.redo()
            played, undone = played + undone[:1], undone[1:]
        elif action == "look" and played:
            tree.cursor = Cursor(chooser.choice(played), chooser.choice(list(Stage)))
        elif action == "go to":
            depth = chooser.randint(0, len(played))
            tree.go_to([tree.root, *played][depth])
            played, undone = played[:depth], played[depth:] + undone
        made.update(played)

        assert (tree.turns, tree.line.all_turns) == (played, played + undone)
        assert (tree.can_undo, tree.can_redo) == (bool(played), bool(undone))
        assert tree.position.is_over or tree.position.to_move != CHANCE
        assert tree.cursor.position in tree.position.ancestry()
        assert set(all_nodes(tree.root)) == made
        assert [tree.root, *tree.root.descendants()] == all_nodes(tree.root)
        for node in made:
            siblings = [(turn.after.last_move, turn.position.state) for turn in node.variations]
            assert len(set(siblings)) == len(siblings)
        assert [turn.depth for turn in played] == list(range(1, len(played) + 1))
        assert all(turn.after.previous is turn.before is turn.parent.position for turn in played)
    rebuilt = GameTree(tree.position)
    assert [turn.label for turn in rebuilt.turns] == [turn.label for turn in played]
    assert moves_and_rolls(rebuilt.position) == moves_and_rolls(tree.position)


def names(turns):
    return "".join(turn.name for turn in turns)


def test_a_move_that_is_tried_leaves_the_main_line_and_its_searches_alone():
    tree = GameTree(CONNECT4.read_position("4453"))
    third, tree.turns[2].search = tree.turns[2], "record"
    tree.go_to(third.parent)
    tried = tree.play(0, as_main=False)
    assert (names(tree.root.main_line()), tried.is_on_main_line) == ("4453", False)
    tree.undo()
    assert (tree.play(4, as_main=False), third.search, tree.can_redo) == (third, "record", True)
    tree.undo()
    assert (tree.play(4), third.search, third.parent.variations) == (third, None, [third, tried])


def test_promoting_goes_up_one_level_or_all_the_way():
    tree = GameTree(CONNECT4.read_position("44"))
    tree.undo()
    tree.play(0, as_main=False)
    tree.play(1, as_main=False)
    tree.undo()
    inner = tree.play(2, as_main=False)
    tree.promote(inner)
    assert (names(tree.root.main_line()), inner.starts_variation) == ("44", False)
    tree.promote_to_main(inner.parent.variations[1])
    assert names(tree.root.main_line()) == "412"


def test_deleting_takes_the_line_and_the_cursor_back_to_the_parent():
    tree = GameTree(CONNECT4.read_position("4453"))
    tree.cursor = Cursor(tree.turns[3], Stage.AFTER_MOVE)
    tree.delete(tree.turns[2])
    assert (tree.position.text, tree.cursor, tree.can_redo) == ("44", Cursor(tree.last_turn), False)
    assert names(tree.root.descendants()) == "44"


def test_a_resignation_outlasts_analysis_but_not_playing_on():
    tree = GameTree(CONNECT4.read_position("44"))
    tree.resign(0)
    tree.play(0, as_main=False)
    assert tree.stated_result == StatedResult("0-1", resigned=0)
    tree.undo()
    tree.play(1)
    assert tree.stated_result is None


def test_a_persons_mark_goes_before_the_reviews():
    turn = GameTree(CONNECT4.read_position("4")).last_turn
    turn.verdict, turn.nags = Verdict(BLUNDER), {16, 200}
    assert marks_text(turn.shown_nags) == "?? +/- $200"
    turn.nags = {GOOD}
    assert marks_text(turn.shown_nags) == "!"
