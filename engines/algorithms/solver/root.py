"""Finds the exact score of every move, by asking `null_window` about one goal after another.

These loops turn only a few times, so they are not compiled.
"""

import mmap
from collections.abc import Iterator
from functools import cache
from math import inf
from pathlib import Path

from engines.algorithms.depth_first.nodes import count_step
from engines.algorithms.depth_first.recorder import (
    AT_LEAST,
    AT_MOST,
    record_descent,
    record_entry,
    record_exit,
    record_revisit,
)
from engines.algorithms.solver.nodes import ENDS_AT_ONCE, Solver, enter, expand, prefer, settle
from engines.algorithms.solver.scores import loss_on_turn, tree_value, win_on_turn
from engines.algorithms.solver.search import null_window
from engines.algorithms.solver.table import SLOTS, UNBOUNDED
from engines.model.game import GameDefinition, Position
from engines.rules import DRAW
from engines.runtime.binding import Binding
from engines.runtime.kernels import Kernel, Source
from engines.structs import shared_bytes

NO_LIMIT = 2**62


def source_for(game: GameDefinition) -> Source:
    """The code that the solver needs compiled."""
    assert game.solver_rules is not None
    return Source(null_window, Binding(game.solver_rules))


def empty_count(position: Position) -> int:
    return int(source_for(position.game).binding.look_up("empty_count")(position.state))


def new_solver(kernel: Kernel, position: Position) -> Solver:
    """Working memory with an empty table."""
    search = kernel.new(Solver)
    search.empty_at_root, search.counters.step_limit = empty_count(position), NO_LIMIT
    # A late position gets by with a corner of the table, and each page that is touched takes time.
    search.table.last_slot = min(SLOTS, 2 ** max(12, search.empty_at_root - 7)) - 1
    if book := _mapped_book(position.game):
        search.book = shared_bytes(book, kernel.compiled)
    return search


@cache
def _mapped_book(game: GameDefinition) -> mmap.mmap | None:
    """The system reads only those pages of the file that are looked at."""
    if (path := game.solver_book()) is None:
        return None
    with Path(path).open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def solve_moves(kernel: Kernel, search: Solver, position: Position) -> Iterator[tuple[int, int]]:
    """Yield each move with its exact score, likeliest first, until the search is stopped."""
    priority = position.game.binding.look_up("move_priority")
    moves = sorted(
        position.moves,
        key=lambda move: (position.after(move).is_over, priority(position.state, move)),
        reverse=True,
    )
    _enter_root(search, moves)
    best = -UNBOUNDED
    for index, move in enumerate(moves):
        if search.is_recording:
            record_descent(search.recorder, 0, index)
        score = -_solve_child(kernel, search, position.after(move))
        if search.counters.stopped:
            return
        if score > best:
            best = score
            prefer(search, 0)
        yield move, score
    if count_step(search.counters) and search.is_recording:
        value = tree_value(best, search.empty_at_root, 0)
        record_exit(search.recorder, 0, search.counters.steps, value, AT_LEAST + AT_MOST, False)


def _solve_child(kernel: Kernel, search: Solver, child: Position) -> int:
    """Narrow the range that its score lies in, until one number is left."""
    empty = search.empty_at_root - 1
    if (score := _score_at_a_glance(child, empty)) is not None:
        search.known_floor = search.known_ceiling = score
        return settle(search, 1, score, score, score, ENDS_AT_ONCE) if enter(search, 1, score) else 0
    search.path.states[1][:] = child.state
    floor, ceiling = loss_on_turn(1, empty), win_on_turn(2, empty)
    while True:
        search.known_floor, search.known_ceiling = floor, ceiling
        goal = _next_goal(floor, ceiling)
        bound = int(kernel.run(search, 1, goal))
        floor, ceiling = (bound, ceiling) if bound >= goal else (floor, bound)
        if floor == ceiling or search.counters.stopped:
            return floor
        if search.is_recording:
            record_revisit(search.recorder, 0)


def _next_goal(floor: int, ceiling: int) -> int:
    """Halve the range, but try a quick win or loss first: a search for one is short, since it is shallow."""
    middle = (floor + ceiling) // 2
    if middle <= 0:
        return min(middle, floor // 2) + 1
    return max(middle, ceiling // 2) + 1


def _score_at_a_glance(position: Position, empty: int) -> int | None:
    """If the game is over, or the side to move can win at once."""
    if position.is_over:
        return 0 if position.winner == DRAW else -win_on_turn(1, empty + 1)
    if any(position.after(move).winner == position.to_move for move in position.moves):
        return win_on_turn(1, empty)
    return None


def _enter_root(search: Solver, moves: list[int]) -> None:
    counters = search.counters
    if count_step(counters):
        counters.nodes = counters.nodes_at_ply[0] = 1
        search.path.moves[0][: len(moves)] = moves
        if search.is_recording:
            record_entry(search.recorder, 0, counters.steps, -inf, inf)
        expand(search, 0, len(moves))
