"""A typed list of moves may go on wherever a recorded game may."""

import pytest

from engines.catalog import game_named
from engines.errors import IllegalError
from engines.model.game_tree import GameTree
from engines.rules import DRAW

CHESS = game_named("chess")
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "


@pytest.mark.parametrize(
    ("name", "start", "to_the_draw", "onwards"),
    [
        ("chess", "start", SHUFFLE * 2, "e4"),
        ("chess", "4k3/8/8/8/8/8/4P3/4K3 w - - 99 80", "Kd1", "Kd8 e4"),
        ("checkers", "B:WK32,21:BK1,12", "1-5 32-28 5-1 28-32 " * 2, "12-16"),
    ],
    ids=["repetition", "fifty moves", "checkers"],
)
def test_a_list_goes_on_past_a_draw_that_needs_a_claim(name, start, to_the_draw, onwards):
    game = game_named(name)
    assert game.play_moves(game.read_position(start), to_the_draw).winner == DRAW
    game_tree = GameTree(game.play_moves(game.read_position(start), f"{to_the_draw} {onwards}"))
    assert len(game_tree.turns) == len(f"{to_the_draw} {onwards}".split())
    assert not game_tree.position.is_over
    assert not any(turn.before.is_over for turn in game_tree.turns)


def test_a_move_from_such_a_draw_must_still_be_legal():
    with pytest.raises(IllegalError, match="move 9: 'e5' is not legal"):
        CHESS.play_moves(CHESS.start(), SHUFFLE * 2 + "e5")


def test_a_stalemate_ends_a_list():
    with pytest.raises(IllegalError, match=r"after the end of the game \(Draw: stalemate"):
        CHESS.play_moves(CHESS.read_position("7k/5Q2/8/8/8/8/8/K7 b"), "Kg8")
