"""Iterative deepening: alpha-beta at depth 1, then 2, then 3, for as long as there is time.

Starting over looks wasteful, but each depth costs several times all those before it, and what they
found puts its moves in a good order. David Slate and Lawrence Atkin, "Chess 4.5" (1977).
"""

from collections.abc import Callable, Iterator
from math import inf

from engines import rules
from engines.algorithms.depth_first.graph_history import (
    GraphHistory,
    holds_on_other_paths,
    holds_on_this_path,
    note_node,
    note_table_hit,
)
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
from engines.algorithms.depth_first.ordering import Ordering, note_cut, sort_moves
from engines.algorithms.depth_first.path import MAX_PLY, list_moves
from engines.algorithms.depth_first.recorder import (
    DICE,
    EXTENDED,
    FROM_TABLE,
    MAX,
    QUIESCENCE,
    STOOD_PAT,
    WINDOW_CLOSED,
    best_line,
    record_cut_before_moves,
    record_mark,
    record_option,
    record_settled,
)
from engines.algorithms.depth_first.table import NO_ENTRY, NO_MOVE, Table, best_move, find, settles, store
from engines.model.values import WIN, away_from_zero, is_proven, toward_zero

LAST_EXTENDED_PLY = 64  # checks can answer checks, and the path has only so much room


class Deepening(DepthFirst):
    use_ordering: bool
    use_table: bool
    use_quiescence: bool
    use_extension: bool
    ordering: Ordering
    table: Table
    past: GraphHistory


def deepen(search: Deepening, search_root: Callable[[int], float], most_depth: int) -> Iterator[int]:
    """Yield each depth as it is finished. This loop turns only a few times, so it is not compiled."""
    recorder = search.recorder
    search.ordering.previous_line[:] = search.ordering.killers[:] = [NO_MOVE] * MAX_PLY
    for depth in range(1, most_depth + 1):
        estimates_before = recorder.estimates
        value = search_root(depth)
        if recorder.stopped:
            return  # a depth that was not finished is thrown away
        yield depth
        line = best_line(recorder)
        search.ordering.previous_line[: len(line)] = line
        if is_nearest_end(value, depth) or recorder.estimates == estimates_before:
            return  # no deeper search could change the answer


def is_nearest_end(value: float, depth: int) -> bool:
    """The table, extensions and quiescence can prove a far win early, while a nearer one is still unseen."""
    return is_proven(value) and WIN - abs(value) <= depth + 1


def search_to_depth(search: Deepening, ply: int, depth: int, alpha: float, beta: float) -> float:
    """Alpha-beta, with a table, ordered moves, extensions and quiescence."""
    if depth <= 0 and search.use_quiescence:
        return quiesce(search, ply, ply + depth, alpha, beta)
    enter(search, ply, alpha, beta)
    note_node(search.past, search, ply)
    if is_leaf(search, depth):
        return leave(search, ply, leaf_value(search, ply))

    role = role_at(search, ply)
    if role == DICE:
        count = list_moves(search.path, ply)
        branch(search, ply, count)
        mean = 0.0
        for index in range(count):
            play(search, ply, index)
            mean += weighted(search, ply, index, search_to_depth(search, ply + 1, depth, -inf, inf))
        return leave(search, ply, mean)

    key = rules.key(search.path.states[ply]) if search.use_table else 0
    entry = find(search.table, key) if search.use_table else NO_ENTRY
    is_settled = ply > 0 and settles(search.table, entry, depth, alpha, beta)
    if is_settled and holds_on_this_path(search.past, ply, search.table, entry):
        note_table_hit(search.past, ply, depth, search.table, entry)
        return leave(search, ply, value_from_table(search, ply, entry, beta))

    count = list_moves(search.path, ply)
    if search.use_ordering:
        sort_moves(search.ordering, search.path, ply, count, best_move(search.table, entry))
    branch(search, ply, count)

    depth_below = depth if extend(search, ply) else depth - 1
    alpha, beta = away_from_zero(alpha), away_from_zero(beta)
    best = -inf if role == MAX else inf
    for index in range(count):
        play(search, ply, index)
        value = search_to_depth(search, ply + 1, depth_below, alpha, beta)
        if is_better(role, value, best):
            best = value
            prefer(search, ply, index)
        alpha, beta = narrowed(role, alpha, beta, best)
        if alpha >= beta:
            note_cut(search.ordering, search.path, ply, search.path.moves[ply][index], depth)
            cut(search, ply, WINDOW_CLOSED)
            break

    if search.use_table:
        remember(search, ply, key, depth)
    return leave(search, ply, toward_zero(best))


def extend(search: Deepening, ply: int) -> bool:
    """A forced reply uses up no depth, so that a run of checks is followed to its end."""
    if search.use_extension and ply <= LAST_EXTENDED_PLY and rules.must_respond(search.path.states[ply]):
        record_mark(search.recorder, ply, EXTENDED)
        return True
    return False


def quiesce(search: Deepening, ply: int, horizon: int, alpha: float, beta: float) -> float:
    """Past the depth limit, follow only forcing moves, so that no exchange is judged half way through."""
    enter(search, ply, alpha, beta)
    note_node(search.past, search, ply)
    if ply > horizon:
        record_mark(search.recorder, ply, QUIESCENCE)
    state, role = search.path.states[ply], role_at(search, ply)
    if is_leaf(search, MAX_PLY - 2 - ply) or role == DICE:
        return leave(search, ply, leaf_value(search, ply))

    alpha, beta = away_from_zero(alpha), away_from_zero(beta)
    if rules.must_respond(state):
        best = -inf if role == MAX else inf
        count = list_moves(search.path, ply)
    else:
        # Nobody has to make a forcing move: they may "stand pat" on the evaluation.
        best = leaf_value(search, ply)
        alpha, beta = narrowed(role, alpha, beta, best)
        if alpha >= beta:
            record_cut_before_moves(search.recorder, ply, role, best, STOOD_PAT)
            return leave(search, ply, best)
        count = rules.forcing_moves(state, search.path.moves[ply])
        if ply == horizon:  # no further, or checks could go on for ever
            count = rules.add_checks(state, search.path.moves[ply], count)
        if count == 0:
            return leave(search, ply, best)

    # Even with ordering off: taken in any order, the captures of a sharp position seem never to end.
    sort_moves(search.ordering, search.path, ply, count, NO_MOVE)
    branch(search, ply, count)
    record_option(search.recorder, ply, best)
    for index in range(count):
        play(search, ply, index)
        value = quiesce(search, ply + 1, horizon, alpha, beta)
        if is_better(role, value, best):
            best = value
            prefer(search, ply, index)
        alpha, beta = narrowed(role, alpha, beta, best)
        if alpha >= beta:
            cut(search, ply, WINDOW_CLOSED)
            break
    return leave(search, ply, toward_zero(best))


def narrowed(role: int, alpha: float, beta: float, best: float) -> tuple[float, float]:
    return (max(alpha, best), beta) if role == MAX else (alpha, min(beta, best))


def value_from_table(search: Deepening, ply: int, entry: int, beta: float) -> float:
    table = search.table
    record_mark(search.recorder, ply, FROM_TABLE)
    record_settled(search.recorder, ply, table.floor[entry], table.ceiling[entry])
    search.recorder.estimates += table.estimated[entry]
    return table.floor[entry] if table.floor[entry] >= beta else table.ceiling[entry]


def remember(search: Deepening, ply: int, key: int, depth: int) -> None:
    """Store what the recorder has worked out: the best move, and the range that the true value lies in."""
    recorder, table, past = search.recorder, search.table, search.past
    floor, ceiling = toward_zero(recorder.floor[ply]), toward_zero(recorder.ceiling[ply])
    if not holds_on_other_paths(past, ply, floor, ceiling):
        floor, ceiling = -inf, inf
    estimated = recorder.estimates > recorder.estimates_before[ply]
    entry = store(table, key, depth, recorder.line[ply][0], floor, ceiling, estimated)
    table.clock[entry], table.clock_advance[entry] = past.clock[ply], past.clock_advance[ply]
