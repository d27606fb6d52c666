import pytest

from engines.errors import IllegalError
from engines.model.game_tree import GameTree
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


def test_a_new_move_forgets_what_was_undone():
    tree = GameTree(CONNECT4.read_position("4453"))
    tree.undo()
    tree.undo()
    tree.play(0)
    assert (tree.position.text, tree.can_redo) == ("441", False)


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
