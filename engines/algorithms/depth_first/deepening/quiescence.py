"""Quiescence search: past the depth limit, forcing moves are followed until the position is quiet.

Without it, an exchange of pieces would be judged half way through.
"""

from math import inf

from engines import rules
from engines.algorithms.depth_first.bounds import DICE, MAX, add_choice
from engines.algorithms.depth_first.deepening.graph_history import note_node
from engines.algorithms.depth_first.deepening.memory import Deepening
from engines.algorithms.depth_first.deepening.ordering import sort_moves
from engines.algorithms.depth_first.deepening.table import NO_MOVE
from engines.algorithms.depth_first.deepening.windows import narrowed
from engines.algorithms.depth_first.nodes import (
    cut,
    cut_before_moves,
    enter,
    expand_listed,
    is_better,
    is_leaf,
    leaf_value,
    leave,
    mark,
    play,
    prefer,
    role_at,
    skip_the_rest,
)
from engines.algorithms.depth_first.path import MAX_PLY, SearchPath, list_moves
from engines.algorithms.depth_first.recorder import LOSING_EXCHANGES, QUIESCENCE, STOOD_PAT, WINDOW_CLOSED
from engines.model.values import away_from_zero, toward_zero
from engines.structs import not_inlined

# With a board full of queens, the captures below one leaf can outnumber any ordinary search.
MAX_QUIESCENCE_NODES = 100_000
SHORT_QUIESCENCE_PLIES = 2  # a capture and its reply


@not_inlined
def quiesce(search: Deepening, ply: int, horizon: int, alpha: float, beta: float) -> float:
    """`horizon` is the ply of the depth limit."""
    enter(search, ply, alpha, beta)
    note_node(search.history, search, ply)
    if ply > horizon:
        mark(search, ply, QUIESCENCE)
    state, role = search.path.states[ply], role_at(search, ply)
    if is_leaf(search, MAX_PLY - 2 - ply) or role == DICE or has_gone_too_far(search, ply - horizon):
        return leave(search, ply, leaf_value(search, ply))

    alpha, beta = away_from_zero(alpha), away_from_zero(beta)
    if rules.must_respond(state):
        best = -inf if role == MAX else inf
        count = to_search = list_moves(search.path, ply)
    else:
        # Nobody has to make a forcing move: they may "stand pat" on the evaluation.
        best = leaf_value(search, ply)
        alpha, beta = narrowed(role, alpha, beta, best)
        if alpha >= beta:
            return leave(search, ply, cut_before_moves(search, ply, role, best, STOOD_PAT))
        count = rules.forcing_moves(state, search.path.moves[ply])
        if ply == horizon:  # no further, or checks could go on for ever
            count = rules.add_checks(state, search.path.moves[ply], count)
        if count == 0:
            return leave(search, ply, best)
        to_search = put_losing_exchanges_last(search.path, ply, count) if search.use_exchange else count

    # Even with ordering off: taken in any order, the captures of a sharp position seem never to end.
    sort_moves(search.ordering, search.path, ply, to_search, NO_MOVE)
    expand_listed(search, ply, count)
    add_choice(search.bounds, ply, best, best)
    for move in range(to_search):
        play(search, ply, move)
        value = quiesce(search, ply + 1, horizon, alpha, beta)
        if is_better(role, value, best):
            best = value
            prefer(search, ply, move)
        alpha, beta = narrowed(role, alpha, beta, best)
        if alpha >= beta:
            cut(search, ply, WINDOW_CLOSED)
            break
    else:
        skip_the_rest(search, ply, LOSING_EXCHANGES)
    return leave(search, ply, toward_zero(best))


def put_losing_exchanges_last(path: SearchPath, ply: int, count: int) -> int:
    """Static exchange evaluation: a capture that loses material is not searched. Counts the other moves."""
    moves, others = path.moves[ply], 0
    for index in range(count):
        if not rules.loses_exchange(path.states[ply], moves[index]):
            moves[others], moves[index] = moves[index], moves[others]
            others += 1
    return others


def has_gone_too_far(search: Deepening, plies_past_horizon: int) -> bool:
    """If so the node gets an estimate, like any leaf at a depth limit, and so proves nothing."""
    if search.counters.nodes - search.nodes_before_quiescence > MAX_QUIESCENCE_NODES:
        search.quiescence_is_short = True
    return search.quiescence_is_short and plies_past_horizon >= SHORT_QUIESCENCE_PLIES
