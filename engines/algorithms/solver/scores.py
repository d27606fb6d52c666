"""The solver's scores, which say who wins and how soon.

A score is for the side to move. A draw is 0. A win is 1 more than the turns that the winner has left when
the game ends, and a loss is the negative of that. So quicker wins and slower losses score higher, and a
position's score is the same from whichever root it is reached. The scale is Pascal Pons's.
"""

from engines.model.values import WIN


def win_on_turn(turn: int, empty: int) -> int:
    """The score if the side to move wins on its 1st turn (this one), its 2nd, and so on; 0 if too late."""
    return max(0, (empty + 1) // 2 - (turn - 1))


def loss_on_turn(turn: int, empty: int) -> int:
    """The same, if the opponent wins on that turn of its own."""
    return -win_on_turn(turn, empty - 1)


def plies_to_end(score: int, empty: int) -> int:
    """With perfect play. A draw fills the board."""
    if score > 0:
        return 2 * (win_on_turn(1, empty) - score) + 1
    return 2 * (score - loss_on_turn(1, empty)) + 2 if score < 0 else empty


def tree_value(score: int, empty: int, ply: int) -> float:
    """A score as the recorded trees of all depth-first searches hold it: for the side to move at the root."""
    if score == 0:
        return 0.0
    value = WIN - plies_to_end(score, empty)  # more than WIN, for a goal that asks for a win sooner than now
    return value if (score > 0) == (ply % 2 == 0) else -value
