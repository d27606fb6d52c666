"""Iterative deepening: alpha-beta at depth 1, then 2, then 3, for as long as there is time.

Starting over looks wasteful, but each depth costs several times all those before it, and what they
found puts its moves in a good order. David Slate and Lawrence Atkin, "Chess 4.5" (1977).
"""

from collections.abc import Callable, Iterator
from math import inf

from engines import rules
from engines.algorithms.depth_first.best_lines import (
    BestLines,
    add_line,
    put_previous_lines_first,
    ranked_lines,
)
from engines.algorithms.depth_first.bounds import DICE, MAX, add_choice, range_of, settle
from engines.algorithms.depth_first.graph_history import (
    GraphHistory,
    holds_on_other_paths,
    holds_on_this_path,
    note_node,
    note_table_hit,
)
from engines.algorithms.depth_first.nodes import (
    DepthFirst,
    cut,
    enter,
    expand,
    expand_listed,
    is_better,
    is_counting,
    is_estimated,
    is_leaf,
    leaf_value,
    leave,
    mark,
    play,
    prefer,
    role_at,
    weighted,
)
from engines.algorithms.depth_first.ordering import Ordering, note_cut, sort_moves
from engines.algorithms.depth_first.path import MAX_PLY, best_line, list_moves
from engines.algorithms.depth_first.recorder import (
    EXTENDED,
    FROM_TABLE,
    QUIESCENCE,
    STOOD_PAT,
    WINDOW_CLOSED,
    record_cut,
)
from engines.algorithms.depth_first.table import (
    NO_ENTRY,
    NO_MOVE,
    Table,
    best_move,
    find,
    settles,
    settles_strictly,
    store,
)
from engines.model.values import WIN, away_from_zero, is_proven, toward_zero

LAST_EXTENDED_PLY = 64  # checks can answer checks, and the path has only so much room
# With a board full of queens, the captures below one leaf can outnumber any ordinary search.
MAX_QUIESCENCE_NODES = 100_000
SHORT_QUIESCENCE_PLIES = 2  # a capture and its reply


class Deepening(DepthFirst):
    use_ordering: bool
    use_table: bool
    use_quiescence: bool
    use_extension: bool
    nodes_before_quiescence: int
    quiescence_is_short: bool  # from the first time that it passes MAX_QUIESCENCE_NODES
    ordering: Ordering
    table: Table
    history: GraphHistory
    lines: BestLines


def deepen(search: Deepening, search_root: Callable[[int], float], most_depth: int) -> Iterator[int]:
    """Yield each depth as it is finished. This loop turns only a few times, so it is not compiled."""
    search.ordering.previous_line[:] = search.ordering.killers[:] = [NO_MOVE] * MAX_PLY
    search.quiescence_is_short = False
    for depth in range(1, most_depth + 1):
        value = search_root(depth)
        if search.counters.stopped:
            return  # a depth that was not finished is thrown away
        yield depth
        line = best_line(search.path)
        search.ordering.previous_line[: len(line)] = line
        values = [value, *(toward_zero(each) for each, _ in ranked_lines(search.lines))]
        if all(is_nearest_end(each, depth) for each in values) or not is_estimated(search.counters, 0):
            return  # no deeper search could change the answer


def search_to_depth(search: Deepening, ply: int, depth: int, alpha: float, beta: float) -> float:
    """Alpha-beta, with a table, ordered moves, extensions and quiescence."""
    if depth <= 0 and search.use_quiescence:
        search.nodes_before_quiescence = search.counters.nodes
        return quiesce(search, ply, ply + depth, alpha, beta)
    enter(search, ply, alpha, beta)
    note_node(search.history, search, ply)
    if is_leaf(search, depth):
        return leave(search, ply, leaf_value(search, ply))
    role = role_at(search, ply)
    if role == DICE:
        return leave(search, ply, expected_value(search, ply, depth))
    entry = find(search.table, rules.key(search.path.states[ply])) if search.use_table else NO_ENTRY
    if table_suffices(search, ply, entry, depth, alpha, beta):
        return leave(search, ply, value_from_table(search, ply, entry, depth, beta))

    depth_below = depth if extend(search, ply) else depth - 1
    alpha, beta = away_from_zero(alpha), away_from_zero(beta)
    best = -inf if role == MAX else inf
    for move in range(expand_in_order(search, ply, best_move(search.table, entry))):
        play(search, ply, move)
        value = search_to_depth(search, ply + 1, depth_below, alpha, beta)
        if move == 0 or is_better(role, value, best):
            best = value
            prefer(search, ply, move)
        to_beat = add_line(search.lines, search.path, role, move, value) if ranks_moves(search, ply) else best
        alpha, beta = narrowed(role, alpha, beta, to_beat)
        if alpha >= beta:
            note_cut(search.ordering, search.path, ply, search.path.moves[ply][move], depth)
            cut(search, ply, WINDOW_CLOSED)
            break

    if search.use_table:
        store_in_table(search, ply, depth, toward_zero(best))
    return leave(search, ply, toward_zero(best))


def quiesce(search: Deepening, ply: int, horizon: int, alpha: float, beta: float) -> float:
    """Past the depth limit, follow only forcing moves, so that no exchange is judged half way through."""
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
        count = list_moves(search.path, ply)
    else:
        # Nobody has to make a forcing move: they may "stand pat" on the evaluation.
        best = leaf_value(search, ply)
        alpha, beta = narrowed(role, alpha, beta, best)
        if alpha >= beta:
            cut_by_standing_pat(search, ply, role, best)
            return leave(search, ply, best)
        count = rules.forcing_moves(state, search.path.moves[ply])
        if ply == horizon:  # no further, or checks could go on for ever
            count = rules.add_checks(state, search.path.moves[ply], count)
        if count == 0:
            return leave(search, ply, best)

    # Even with ordering off: taken in any order, the captures of a sharp position seem never to end.
    sort_moves(search.ordering, search.path, ply, count, NO_MOVE)
    expand_listed(search, ply, count)
    add_choice(search.bounds, ply, best, best)
    for move in range(count):
        play(search, ply, move)
        value = quiesce(search, ply + 1, horizon, alpha, beta)
        if is_better(role, value, best):
            best = value
            prefer(search, ply, move)
        alpha, beta = narrowed(role, alpha, beta, best)
        if alpha >= beta:
            cut(search, ply, WINDOW_CLOSED)
            break
    return leave(search, ply, toward_zero(best))


def has_gone_too_far(search: Deepening, plies_past_horizon: int) -> bool:
    """If so the node gets an estimate, like any leaf at a depth limit, and so proves nothing."""
    if search.counters.nodes - search.nodes_before_quiescence > MAX_QUIESCENCE_NODES:
        search.quiescence_is_short = True
    return search.quiescence_is_short and plies_past_horizon >= SHORT_QUIESCENCE_PLIES


def expected_value(search: Deepening, ply: int, depth: int) -> float:
    """The mean over the dice. It needs exact values, so the window opens again."""
    mean = 0.0
    for roll in range(expand(search, ply)):
        play(search, ply, roll)
        mean += weighted(search, ply, roll, search_to_depth(search, ply + 1, depth, -inf, inf))
    return mean


def is_nearest_end(value: float, depth: int) -> bool:
    """The table, extensions and quiescence can prove a far win early, while a nearer one is still unseen."""
    return is_proven(value) and WIN - abs(value) <= depth + 1


def narrowed(role: int, alpha: float, beta: float, best: float) -> tuple[float, float]:
    return (max(alpha, best), beta) if role == MAX else (alpha, min(beta, best))


def ranks_moves(search: Deepening, ply: int) -> bool:
    """Whether more than the best move is wanted here. See `best_lines`."""
    return ply == 0 and search.lines.wanted > 1


def expand_in_order(search: Deepening, ply: int, table_move: int) -> int:
    count = list_moves(search.path, ply)
    if search.use_ordering:
        sort_moves(search.ordering, search.path, ply, count, table_move)
        if ranks_moves(search, ply):
            put_previous_lines_first(search.lines, search.path, count)
    return expand_listed(search, ply, count)


def extend(search: Deepening, ply: int) -> bool:
    """A forced reply uses up no depth, so that a run of checks is followed to its end."""
    if search.use_extension and ply <= LAST_EXTENDED_PLY and rules.must_respond(search.path.states[ply]):
        mark(search, ply, EXTENDED)
        return True
    return False


def cut_by_standing_pat(search: Deepening, ply: int, role: int, value: float) -> None:
    """The side to move is sure of `value`, and that is enough; its moves are not even listed."""
    settle(search.bounds, ply, value if role == MAX else -inf, inf if role == MAX else value)
    if is_counting(search.counters):
        record_cut(search.recorder, ply, STOOD_PAT)


def table_suffices(search: Deepening, ply: int, entry: int, depth: int, alpha: float, beta: float) -> bool:
    """The root is always searched, since it must give a move."""
    if search.table.is_strict:
        is_settled = settles_strictly(search.table, entry, depth, alpha, beta)
    else:
        is_settled = settles(search.table, entry, depth, alpha, beta)
    return ply > 0 and is_settled and holds_on_this_path(search.history, ply, search.table, entry)


def value_from_table(search: Deepening, ply: int, entry: int, depth: int, beta: float) -> float:
    table = search.table
    mark(search, ply, FROM_TABLE)
    note_table_hit(search.history, ply, depth, table, entry)
    settle(search.bounds, ply, table.floor[entry], table.ceiling[entry])
    search.counters.estimates += table.estimated[entry]
    return table.floor[entry] if table.floor[entry] >= beta else table.ceiling[entry]


def store_in_table(search: Deepening, ply: int, depth: int, value: float) -> None:
    """Keep the best move, and the range that the true value lies in."""
    path, table, history = search.path, search.table, search.history
    floor, ceiling = range_of(search.bounds, ply, value)
    if not holds_on_other_paths(history, ply, table, floor, ceiling):
        floor, ceiling = -inf, inf
    key, estimated = rules.key(path.states[ply]), is_estimated(search.counters, ply)
    entry = store(table, key, depth, path.line[ply][0], floor, ceiling, estimated)
    table.clock[entry], table.clock_advance[entry] = history.clock[ply], history.clock_advance[ply]
