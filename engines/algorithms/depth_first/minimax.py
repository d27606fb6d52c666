"""Minimax: look at every move, and assume that each side plays its best.

Claude Shannon, "Programming a Computer for Playing Chess" (1950); figure 5.3 of Russell and Norvig's
"Artificial Intelligence", 4th edition. The mean over the dice is Donald Michie's expectiminimax (1966).
"""

from math import inf

from engines.algorithms.depth_first.bounds import DICE, MAX
from engines.algorithms.depth_first.nodes import (
    DepthFirst,
    enter,
    expand,
    is_better,
    is_leaf,
    leaf_value,
    leave,
    play,
    prefer,
    role_at,
    weighted,
)
from engines.model.values import toward_zero


def minimax(search: DepthFirst, ply: int, depth: int) -> float:
    """The value for MAX of the state at `ply`, looking `depth` moves ahead."""
    enter(search, ply, -inf, inf)
    if is_leaf(search, depth):
        return leave(search, ply, leaf_value(search, ply))
    role = role_at(search, ply)
    if role == DICE:
        return leave(search, ply, expected_value(search, ply, depth))

    best = -inf if role == MAX else inf
    for move in range(expand(search, ply)):
        play(search, ply, move)
        value = minimax(search, ply + 1, depth - 1)
        if move == 0 or is_better(role, value, best):  # the first may be infinitely bad
            best = value
            prefer(search, ply, move)
    return leave(search, ply, toward_zero(best))


def expected_value(search: DepthFirst, ply: int, depth: int) -> float:
    """The mean over the dice. A roll uses up no depth."""
    mean = 0.0
    for roll in range(expand(search, ply)):
        play(search, ply, roll)
        mean += weighted(search, ply, roll, minimax(search, ply + 1, depth))
    return mean
