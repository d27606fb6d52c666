"""Minimax: look at every move, and assume that each side plays its best.

Claude Shannon, "Programming a Computer for Playing Chess" (1950). The mean over the dice is Donald
Michie's expectiminimax (1966).
"""

from math import inf

from engines.algorithms.depth_first.nodes import (
    DepthFirst,
    branch,
    enter,
    is_better,
    is_leaf,
    leaf_value,
    leave,
    play,
    prefer,
    role_at,
    weighted,
)
from engines.algorithms.depth_first.path import list_moves
from engines.algorithms.depth_first.recorder import DICE, MAX
from engines.model.values import toward_zero


def minimax(search: DepthFirst, ply: int, depth: int) -> float:
    """The value for MAX of the state at `ply`, looking `depth` moves ahead."""
    enter(search, ply, -inf, inf)
    if is_leaf(search, depth):
        return leave(search, ply, leaf_value(search, ply))

    role = role_at(search, ply)
    count = list_moves(search.path, ply)
    branch(search, ply, count)

    if role == DICE:
        mean = 0.0
        for index in range(count):
            play(search, ply, index)
            mean += weighted(search, ply, index, minimax(search, ply + 1, depth))
        return leave(search, ply, mean)

    best = -inf if role == MAX else inf
    for index in range(count):
        play(search, ply, index)
        value = minimax(search, ply + 1, depth - 1)
        if is_better(role, value, best):
            best = value
            prefer(search, ply, index)
    return leave(search, ply, toward_zero(best))
