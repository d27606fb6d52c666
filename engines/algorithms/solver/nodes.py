"""What the solver does at a node besides searching: it counts, and tells the depth-first recorder."""

from engines.algorithms.depth_first.bounds import MAX, MIN
from engines.algorithms.depth_first.nodes import DepthFirst, count_step
from engines.algorithms.depth_first.path import MAX_PLY, step_down
from engines.algorithms.depth_first.recorder import (
    AT_LEAST,
    AT_MOST,
    EXTENDED,
    NO_NODE,
    WINDOW_CLOSED,
    record_cut,
    record_descent,
    record_entry,
    record_exit,
    record_mark,
    record_moves,
    record_preference,
)
from engines.algorithms.solver.scores import tree_value
from engines.algorithms.solver.table import Table
from engines.structs import Bytes, Ints, Rows, column, rows

# Besides FROM_TABLE, the reasons why a node needs no children.
FROM_BOOK, NO_SAFE_MOVE, TOO_SOON, PROVEN_BY_GAME, ENDS_AT_ONCE = range(EXTENDED + 1, EXTENDED + 6)


class Solver(DepthFirst):
    """The working memory of one search."""

    empty_at_root: int
    is_recording: bool
    book: Bytes
    child_keys: Rows = rows(MAX_PLY, "moves")
    priorities: Ints = column("q", MAX_PLY)
    table: Table


def enter(search: Solver, ply: int, goal: int) -> bool:
    """False if the search has been stopped. It then unwinds, and its last scores are thrown away."""
    counters = search.counters
    if not count_step(counters):
        return False
    counters.nodes += 1
    if search.is_recording:
        counters.nodes_at_ply[ply] += 1
        empty = search.empty_at_root - ply
        below, at = tree_value(goal - 1, empty, ply), tree_value(goal, empty, ply)
        record_entry(search.recorder, ply, counters.steps, min(below, at), max(below, at))
    return True


def expand(search: Solver, ply: int, count: int) -> None:
    if is_recording(search):
        search.counters.moves_listed += count
        record_moves(search.recorder, ply, MIN if ply % 2 else MAX, search.path.moves[ply], count)


def play(search: Solver, ply: int, index: int) -> None:
    step_down(search.path, ply, index)
    if is_recording(search):
        record_descent(search.recorder, ply, index)


def prefer(search: Solver, ply: int) -> None:
    """The move just searched is the best so far."""
    if is_recording(search):
        record_preference(search.recorder, ply)


def cut(search: Solver, ply: int, moves_left: int) -> None:
    if is_recording(search) and moves_left > 0:
        record_cut(search.recorder, ply, WINDOW_CLOSED)


def settle(search: Solver, ply: int, goal: int, floor: int, ceiling: int, reason: int) -> int:
    """Leave a node that needs no children, since its bounds answer the question."""
    if is_recording(search):
        search.counters.leaves += 1
        record_mark(search.recorder, ply, reason)
    return leave(search, ply, goal, floor, ceiling)


def leave(search: Solver, ply: int, goal: int, floor: int, ceiling: int) -> int:
    """Give the bound that answers the question: the floor if it reaches the goal, or else the ceiling."""
    score = floor if floor >= goal else ceiling
    if count_step(search.counters) and search.is_recording and search.recorder.node[ply] != NO_NODE:
        for_mover, for_opponent = (AT_MOST, AT_LEAST) if ply % 2 else (AT_LEAST, AT_MOST)
        bound = for_mover * (floor >= score) + for_opponent * (ceiling <= score)
        value = tree_value(score, search.empty_at_root - ply, ply)
        record_exit(search.recorder, ply, search.counters.steps, value, bound, False)
    return score


def is_recording(search: Solver) -> bool:
    return search.is_recording and not search.counters.stopped
