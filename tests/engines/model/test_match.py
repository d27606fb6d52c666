import pytest

from engines.errors import IllegalError
from engines.model.match import Match
from engines.rules import CHANCE
from tests.engines.fingerprint import fingerprint
from tests.engines.helpers import CONNECT4, searched
from tests.engines.toys import DICE, pig


def throw_to_the_end(match, before_each=lambda: None):
    states = []
    while not match.position.is_over:
        assert match.position.to_move != CHANCE
        before_each()
        match.play(pig.THROW)
        states.append(match.position.state)
    return states


def test_undo_and_redo_walk_the_game_and_stop_at_its_ends():
    match = Match(CONNECT4.read_position("44"))
    match.play(2)
    seen = []
    for step in [match.undo] * 4 + [match.redo] * 4:
        step()
        seen.append(match.position.text)
        assert "".join(turn.name for turn in match.turns) == match.position.text
        assert (match.can_undo, match.can_redo) == (seen[-1] != "", seen[-1] != "443")
    assert seen == ["44", "4", "", "", "4", "44", "443", "443"]


def test_a_new_move_forgets_what_was_undone():
    match = Match(CONNECT4.read_position("4453"))
    match.undo()
    match.undo()
    match.play(0)
    assert (match.position.text, match.can_redo) == ("441", False)


@pytest.mark.parametrize(("text", "move"), [("444444", 3), ("4", 7), ("1212121", 3)])
def test_an_illegal_move_changes_nothing(text, move):
    match = Match(CONNECT4.read_position(text))
    with pytest.raises(IllegalError):
        match.play(move)
    assert (match.position.text, len(match.turns)) == (text, len(text))


def test_taking_moves_back_brings_the_same_dice():
    match = Match(DICE.start(), dice_seed=3)
    first_time = throw_to_the_end(match)
    assert len(match.turns) == len(first_time)  # a roll is not a turn
    while match.can_undo:
        match.undo()
    match.redo()
    assert match.position.state == first_time[0]
    assert throw_to_the_end(match) == first_time[1:]


def test_the_dice_follow_the_seed_and_their_probabilities():
    rolls = [Match(DICE.start().after(pig.THROW), seed).position.last_move for seed in range(2000)]
    assert [rolls.count(roll) / 2000 for roll in (0, 2, 3)] == pytest.approx([0.5, 0.375, 0.125], abs=0.04)


@pytest.mark.parametrize("spec", ["mcts50", "alphabeta:order=random"])
def test_a_search_neither_sees_nor_disturbs_the_dice(spec):
    matches = [Match(DICE.start(), seed) for seed in (1, 2)]
    assert len({fingerprint(searched(match.position, spec)) for match in matches}) == 1
    games = [throw_to_the_end(match, lambda match=match: searched(match.position, spec)) for match in matches]
    assert games[0] != games[1]
    assert games == [throw_to_the_end(Match(DICE.start(), seed)) for seed in (1, 2)]
