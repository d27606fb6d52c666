"""Futility, a gamble: near the depth limit, the search trusts the evaluation and passes over moves."""

from math import inf

from engines import rules
from engines.algorithms.depth_first.bounds import MAX, add_choice
from engines.algorithms.depth_first.deepening.gambles import is_checking_a_win
from engines.algorithms.depth_first.deepening.memory import Deepening
from engines.algorithms.depth_first.deepening.windows import (
    cut_value,
    improved_by,
    is_null,
    lead_over,
    sure_value,
)
from engines.algorithms.depth_first.nodes import count_estimate, skip_the_rest
from engines.algorithms.depth_first.path import SearchPath
from engines.algorithms.depth_first.recorder import FUTILE, LATE_MOVES, NOT_CUT
from engines.model.values import is_proven

FUTILITY_DEPTH, REVERSE_FUTILITY_DEPTH = 6, 3  # further from the depth limit, too much can still happen
LEAST_MARGIN, MARGIN_PER_PLY = 0.08, 0.25  # of a clear lead, which is three pawns in chess
MOVE_COUNTS = (0, 4, 8, 14)  # by depth: how far down the move order a quiet move is still searched


def futility_margin(search: Deepening, depth: int) -> float:
    """The most that the evaluation is expected to change in this many plies, without a forcing move."""
    return (LEAST_MARGIN + MARGIN_PER_PLY * depth) * search.clear_lead


def is_far_ahead(
    search: Deepening, ply: int, role: int, depth: int, estimate: float, alpha: float, beta: float
) -> bool:
    """Reverse futility: even if the side to move lost the whole margin, there would be a cut."""
    target = cut_value(role, alpha, beta)
    if not search.use_futility or depth > REVERSE_FUTILITY_DEPTH or is_checking_a_win(search, target):
        return False
    if search.use_pvs and not is_null(alpha, beta):  # the node may be on the best line
        return False
    is_ahead = lead_over(role, estimate, target) >= futility_margin(search, depth)
    # After a sacrifice for an attack, the defender is far ahead until it is too late.
    return is_ahead and not rules.faces_attack(search.path.states[ply])


def reason_to_skip(
    search: Deepening, role: int, depth: int, estimate: float, alpha: float, beta: float
) -> int:
    """FUTILE, if no quiet move is worth searching; LATE_MOVES, if only the likeliest are; or NOT_CUT."""
    target = sure_value(role, alpha, beta)
    if not search.use_futility or depth > FUTILITY_DEPTH or is_proven(target):
        return NOT_CUT
    if lead_over(role, target, estimate) >= futility_margin(search, depth):
        return FUTILE
    return LATE_MOVES if depth < len(MOVE_COUNTS) and is_null(alpha, beta) else NOT_CUT


def put_quiet_moves_last(path: SearchPath, ply: int, count: int, spared: int) -> int:
    """Move the quiet moves to the end of the list, and count the moves that stay in front.

    A quiet move stays in front if it is among the first `spared` moves and loses no material.
    """
    state, moves, others = path.states[ply], path.moves[ply], 0
    for index in range(count):
        move = moves[index]
        if (index < spared and not rules.loses_exchange(state, move)) or not rules.is_quiet(state, move):
            moves[others], moves[index] = move, moves[others]
            others += 1
    return others


def most_hoped(search: Deepening, role: int, depth: int, estimate: float, had: float) -> float:
    """The most that a skipped move is taken to be worth: the evaluation plus the margin.

    It is never better than `had`, the value that the side to move was already sure of.
    """
    hope = improved_by(role, estimate, futility_margin(search, depth))
    return min(hope, had) if role == MAX else max(hope, had)


def skip_quiet_moves(search: Deepening, ply: int, role: int, hope: float, best: float, reason: int) -> float:
    """The skipped moves are taken to be worth no more than `hope`. Gives the node's value."""
    count_estimate(search)
    add_choice(search.bounds, ply, -inf if role == MAX else hope, hope if role == MAX else inf)
    skip_the_rest(search, ply, reason)
    return max(best, hope) if role == MAX else min(best, hope)
