"""Expectimax: take the best of your own moves, and the mean of the other side's, as if it moved at random.

It is minimax with each of the other side's nodes turned into a chance node whose moves are equally likely.
Donald Michie, "Game-playing and game-learning automata" (1966).
"""

from math import inf

from engines import rules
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
from engines.model.values import for_averaging, is_proven, toward_zero, without_noise


class Expectimax(DepthFirst):
    own_role: int  # MAX, unless a textbook tree starts with MIN
    half: float  # the estimate that counts as half a win; 0 if estimates need no scaling


def expectimax(search: Expectimax, ply: int, depth: int) -> float:
    """The expected value for MAX of the state at `ply`, looking `depth` moves ahead."""
    enter(search, ply, -inf, inf)
    if is_leaf(search, depth):
        return leave(search, ply, scaled(search, leaf_value(search, ply)))
    role = role_at(search, ply)
    if role == DICE:
        return leave(search, ply, mean_over_rolls(search, ply, depth))
    if role != search.own_role:
        return leave(search, ply, mean_over_moves(search, ply, depth))

    best = -inf if role == MAX else inf
    for move in range(expand(search, ply)):
        play(search, ply, move)
        value = expectimax(search, ply + 1, depth - 1)
        if move == 0 or is_better(role, value, best):
            best = value
            prefer(search, ply, move)
    return leave(search, ply, toward_zero(best))


def mean_over_moves(search: Expectimax, ply: int, depth: int) -> float:
    """Each of the other side's moves is equally likely."""
    total, count = 0.0, expand(search, ply)
    search.bounds.role[ply] = DICE  # nobody chooses, so the children's values are no bounds on this one
    for move in range(count):
        play(search, ply, move)
        total += for_averaging(expectimax(search, ply + 1, depth - 1))
    return without_noise(total / count) if rules.HAS_PAYOFFS else total / count


def mean_over_rolls(search: Expectimax, ply: int, depth: int) -> float:
    """A roll has a probability of its own, and uses up no depth."""
    mean = 0.0
    for roll in range(expand(search, ply)):
        play(search, ply, roll)
        mean += weighted(search, ply, roll, expectimax(search, ply + 1, depth))
    return mean


def scaled(search: Expectimax, value: float) -> float:
    """A mean counts a win as +1 and a loss as -1, so an estimate must lie between them."""
    return value if is_proven(value) or search.half == 0 else value / (abs(value) + search.half)
