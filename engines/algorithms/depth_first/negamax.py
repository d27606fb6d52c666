"""Negamax: minimax with one rule for both sides, since what is good for one is bad for the other.

It takes two shortcuts here: it looks for a move that wins at once before searching any, and it
stops at the first move that wins at all. (The third, an opening book, is tried before the search.)
"""

from math import inf

from engines import rules
from engines.algorithms.depth_first.bounds import DICE, MIN
from engines.algorithms.depth_first.nodes import (
    DepthFirst,
    cut,
    enter,
    expand,
    is_leaf,
    leaf_value,
    leave,
    play,
    prefer,
    role_at,
    weighted,
)
from engines.algorithms.depth_first.path import step_down
from engines.algorithms.depth_first.recorder import FOUND_A_WIN, WINS_AT_ONCE
from engines.model.values import PROVEN, WIN, toward_zero


def negamax(search: DepthFirst, ply: int, depth: int) -> float:
    """The value of the state at `ply` for the side to move there (for MAX, if it is the dice)."""
    enter(search, ply, -inf, inf)
    sign = viewpoint(search, ply)
    if is_leaf(search, depth):
        return sign * leave(search, ply, leaf_value(search, ply))
    if role_at(search, ply) == DICE:
        return leave(search, ply, expected_value(search, ply, depth))

    best, count = -inf, expand(search, ply)
    for move in range(first_worth_trying(search, ply, count), count):
        play(search, ply, move)
        flip = sign * viewpoint(search, ply + 1)  # -1, unless the same side moves again
        value = flip * negamax(search, ply + 1, depth - 1)
        if move == 0 or value > best:
            best = value
            prefer(search, ply, move)
        if best > PROVEN:
            cut(search, ply, WINS_AT_ONCE if best == WIN else FOUND_A_WIN)
            break
    # The tree shows every value from MAX's viewpoint, like those of the other searches.
    return sign * leave(search, ply, sign * toward_zero(best))


def expected_value(search: DepthFirst, ply: int, depth: int) -> float:
    """The mean over the dice, for MAX."""
    mean = 0.0
    for roll in range(expand(search, ply)):
        play(search, ply, roll)
        mean += weighted(search, ply, roll, viewpoint(search, ply + 1) * negamax(search, ply + 1, depth))
    return mean


def viewpoint(search: DepthFirst, ply: int) -> int:
    """What turns a value for MAX into one for the side to move, and back."""
    return -1 if role_at(search, ply) == MIN else 1


def first_worth_trying(search: DepthFirst, ply: int, count: int) -> int:
    """The index of a move that wins at once, if there is one; otherwise 0."""
    mover = rules.to_move(search.path.states[ply])
    for index in range(count):
        step_down(search.path, ply, index)
        if rules.winner(search.path.states[ply + 1]) == mover:
            return index
    return 0
