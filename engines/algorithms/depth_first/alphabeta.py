"""Alpha-beta: minimax that skips the moves which cannot change the result.

Alpha is what MAX is already sure of elsewhere, and beta what MIN is sure of. Once they meet, one
side or the other will never let the game come here. Donald Knuth and Ronald Moore, "An Analysis of
Alpha-Beta Pruning" (1975); figure 5.7 of Russell and Norvig's "Artificial Intelligence", 4th edition.
"""

from __future__ import annotations

from math import inf

from engines import rules
from engines.algorithms.depth_first.bounds import DICE, MAX
from engines.algorithms.depth_first.nodes import (
    DepthFirst,
    cut,
    enter,
    expand,
    expand_listed,
    is_leaf,
    leaf_value,
    leave,
    play,
    prefer,
    role_at,
    weighted,
)
from engines.algorithms.depth_first.path import bring_to_front, list_moves, shuffle_moves, sort_by_priority
from engines.algorithms.depth_first.recorder import WINDOW_CLOSED
from engines.model.values import away_from_zero, toward_zero


def max_value(search: AlphaBeta, ply: int, depth: int, alpha: float, beta: float) -> float:
    best = -inf
    for move in range(expand_in_order(search, ply, depth)):
        play(search, ply, move)
        value = alphabeta(search, ply + 1, depth - 1, alpha, beta)
        if move == 0 or value > best:
            best = value
            prefer(search, ply, move)
        alpha = max(alpha, best)
        if have_met(search, alpha, beta):  # α ≥ β
            cut(search, ply, WINDOW_CLOSED)
            break
    return best


def min_value(search: AlphaBeta, ply: int, depth: int, alpha: float, beta: float) -> float:
    best = inf
    for move in range(expand_in_order(search, ply, depth)):
        play(search, ply, move)
        value = alphabeta(search, ply + 1, depth - 1, alpha, beta)
        if move == 0 or value < best:
            best = value
            prefer(search, ply, move)
        beta = min(beta, best)
        if have_met(search, alpha, beta):
            cut(search, ply, WINDOW_CLOSED)
            break
    return best


def alphabeta(search: AlphaBeta, ply: int, depth: int, alpha: float, beta: float) -> float:
    """The minimax value of the state at `ply` if that lies between alpha and beta, or else a bound."""
    enter(search, ply, alpha, beta)
    if is_leaf(search, depth):
        return leave(search, ply, leaf_value(search, ply))
    role = role_at(search, ply)
    if role == DICE:
        return leave(search, ply, expected_value(search, ply, depth))

    # A win counts for one less at each ply on the way up, so the window gains one on the way down.
    alpha, beta = away_from_zero(alpha), away_from_zero(beta)
    if role == MAX:
        best = max_value(search, ply, depth, alpha, beta)
    else:
        best = min_value(search, ply, depth, alpha, beta)
    if search.fail_hard:
        best = min(max(best, alpha), beta)
    return leave(search, ply, toward_zero(best))


NATURAL_ORDER, BEST_FIRST, RANDOM_ORDER, STATIC_ORDER = 0, 1, 2, 3


class AlphaBeta(DepthFirst):
    """The working memory, with the options on which courses differ."""

    order: int
    prune_on_equality: bool
    fail_hard: bool  # never return a value outside the window


def have_met(search: AlphaBeta, alpha: float, beta: float) -> bool:
    return alpha >= beta if search.prune_on_equality else alpha > beta


def expected_value(search: AlphaBeta, ply: int, depth: int) -> float:
    """The mean over the dice. It needs exact values, so the window opens again."""
    mean = 0.0
    for roll in range(expand(search, ply)):
        play(search, ply, roll)
        mean += weighted(search, ply, roll, alphabeta(search, ply + 1, depth, -inf, inf))
    return mean


def expand_in_order(search: AlphaBeta, ply: int, depth: int) -> int:
    """List the node's moves in the order that the options ask for, and say how many there are."""
    count = list_moves(search.path, ply)
    if search.order == RANDOM_ORDER:
        shuffle_moves(search.path, ply, count, search.generator)
    elif rules.HAS_PAYOFFS and search.order == STATIC_ORDER:
        sort_by_priority(search.path, ply, count)
    elif search.order == BEST_FIRST and not search.counters.paused:
        # To show the best case we must know the best move, so a search that is not counted finds it.
        search.counters.paused = True
        alphabeta(search, ply, depth, -inf, inf)
        search.counters.paused = False
        bring_to_front(search.path, ply, count, search.path.line[ply][0])
    return expand_listed(search, ply, count)
