"""When a node takes its value from the transposition table, and what it puts there."""

from math import inf

from engines import rules
from engines.algorithms.depth_first.bounds import range_of, settle
from engines.algorithms.depth_first.deepening.graph_history import (
    holds_on_other_paths,
    holds_on_this_path,
    note_table_hit,
)
from engines.algorithms.depth_first.deepening.memory import Deepening
from engines.algorithms.depth_first.deepening.table import (
    NO_MOVE,
    best_move,
    find,
    settles,
    settles_strictly,
    store,
)
from engines.algorithms.depth_first.nodes import is_estimated, mark
from engines.algorithms.depth_first.recorder import FROM_TABLE


def table_suffices(search: Deepening, ply: int, entry: int, depth: int, alpha: float, beta: float) -> bool:
    """The root is always searched, since it must give a move. A proof cannot rest on an earlier gamble."""
    if ply == 0 or (search.table.gambled[entry] and not search.is_gambling):
        return False
    if search.table.is_strict:
        is_settled = settles_strictly(search.table, entry, depth, alpha, beta)
    else:
        is_settled = settles(search.table, entry, depth, alpha, beta)
    return is_settled and holds_on_this_path(search.history, ply, search.table, entry)


def value_from_table(search: Deepening, ply: int, entry: int, depth: int, beta: float) -> float:
    table = search.table
    mark(search, ply, FROM_TABLE)
    note_table_hit(search.history, ply, depth, table, entry)
    settle(search.bounds, ply, table.floor[entry], table.ceiling[entry])
    search.counters.estimates += table.estimated[entry]
    return table.floor[entry] if table.floor[entry] >= beta else table.ceiling[entry]


def store_in_table(search: Deepening, ply: int, depth: int, value: float, found_a_move: bool) -> None:
    """Keep the best move, and the range that the true value lies in."""
    path, table, history = search.path, search.table, search.history
    floor, ceiling = range_of(search.bounds, ply, value)
    if not holds_on_other_paths(history, ply, table, floor, ceiling):
        floor, ceiling = -inf, inf
    move = path.line[ply][0] if path.line_length[ply] else NO_MOVE
    key, estimated = rules.key(path.states[ply]), is_estimated(search.counters, ply)
    if search.use_replies and not found_a_move:  # all that it knows is that every move is bad
        move = best_move(table, find(table, key))
    entry = store(table, key, depth, move, floor, ceiling, estimated)
    table.gambled[entry] = search.is_gambling
    table.clock[entry], table.clock_advance[entry] = history.clock[ply], history.clock_advance[ply]
