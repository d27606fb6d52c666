"""Alpha-beta: minimax that skips the moves which cannot change the result.

Alpha is what MAX is already sure of elsewhere, and beta what MIN is sure of. Once they meet, one
side or the other will never let the game come here. Donald Knuth and Ronald Moore, "An Analysis of
Alpha-Beta Pruning" (1975).
"""

from math import inf

from engines.algorithms.depth_first.nodes import (
    DepthFirst,
    branch,
    cut,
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
from engines.algorithms.depth_first.path import bring_to_front, list_moves
from engines.algorithms.depth_first.recorder import DICE, MAX, WINDOW_CLOSED
from engines.model.values import away_from_zero, toward_zero
from engines.random_numbers import random_below

NATURAL_ORDER, BEST_FIRST, RANDOM_ORDER = 0, 1, 2


class AlphaBeta(DepthFirst):
    order: int
    prune_on_equality: bool
    fail_hard: bool  # never return a value outside the window


def alphabeta(search: AlphaBeta, ply: int, depth: int, alpha: float, beta: float) -> float:
    """The minimax value of the state at `ply` if that lies between alpha and beta, or else a bound."""
    enter(search, ply, alpha, beta)
    if is_leaf(search, depth):
        return leave(search, ply, leaf_value(search, ply))

    role = role_at(search, ply)
    count = list_moves(search.path, ply)

    if role == DICE:
        branch(search, ply, count)
        mean = 0.0
        for index in range(count):
            play(search, ply, index)
            # A mean needs exact values, so the window opens again.
            mean += weighted(search, ply, index, alphabeta(search, ply + 1, depth, -inf, inf))
        return leave(search, ply, mean)

    if search.order == RANDOM_ORDER:
        shuffle(search, ply, count)
    elif search.order == BEST_FIRST and not search.recorder.rehearsing:
        # To show the best case we must know the best move, so it is found first, off the record.
        search.recorder.rehearsing = True
        alphabeta(search, ply, depth, -inf, inf)
        search.recorder.rehearsing = False
        bring_to_front(search.path, ply, count, search.recorder.line[ply][0])
    branch(search, ply, count)

    # Values lose a step on the way up, so the window gains one on the way down.
    lowest, highest = away_from_zero(alpha), away_from_zero(beta)
    alpha, beta = lowest, highest
    best = -inf if role == MAX else inf
    for index in range(count):
        play(search, ply, index)
        value = alphabeta(search, ply + 1, depth - 1, alpha, beta)
        if is_better(role, value, best):
            best = value
            prefer(search, ply, index)
        if role == MAX:
            alpha = max(alpha, best)
        else:
            beta = min(beta, best)
        if alpha > beta or (alpha == beta and search.prune_on_equality):
            cut(search, ply, WINDOW_CLOSED)
            break

    if search.fail_hard:
        best = min(max(best, lowest), highest)
    return leave(search, ply, toward_zero(best))


def shuffle(search: AlphaBeta, ply: int, count: int) -> None:
    moves = search.path.moves[ply]
    for index in range(1, count):
        other = random_below(search.generator, index + 1)
        moves[index], moves[other] = moves[other], moves[index]
