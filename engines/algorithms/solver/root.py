"""Finds the exact score of every move, by asking `null_window` about one goal after another.

These loops cover the first two plies and run only a few times, so they are not compiled.
"""

import mmap
from collections.abc import Callable, Iterator
from functools import cache
from math import inf
from pathlib import Path

from engines.algorithms.depth_first.nodes import count_step
from engines.algorithms.depth_first.recorder import (
    NO_NODE,
    record_descent,
    record_entry,
    record_revisit,
)
from engines.algorithms.solver.nodes import (
    ENDS_AT_ONCE,
    FROM_BOOK,
    NO_SAFE_MOVE,
    Solver,
    cut,
    expand,
    is_recording,
    leave,
    prefer,
    settle,
)
from engines.algorithms.solver.scores import loss_on_turn, win_on_turn
from engines.algorithms.solver.search import can_win_at_once, list_safe_moves, null_window
from engines.algorithms.solver.table import FIRST_SLOTS, UNBOUNDED
from engines.model.game import GameDefinition, Position
from engines.rules import DRAW, NOT_IN_BOOK
from engines.runtime.binding import Binding
from engines.runtime.kernels import Kernel, Source, plain_kernel
from engines.structs import shared_bytes

NO_LIMIT = 2**62


@cache
def source_for(game: GameDefinition) -> Source:
    """The code that the solver needs compiled."""
    assert game.solver_rules is not None
    return Source(null_window, Binding(game.solver_rules))


def solve_moves(kernel: Kernel, search: Solver, position: Position) -> Iterator[tuple[int, int]]:
    """Yield each move with its exact score, until the search is stopped."""
    _enter(search, 0)
    search.path.moves[0][: len(position.moves)] = position.moves
    expand(search, 0, len(position.moves))
    best = (-UNBOUNDED, 0)
    for index, move in enumerate(position.moves):
        if is_recording(search):
            record_descent(search.recorder, 0, index)
        score = -exact_score(kernel, search, position.after(move))
        if search.counters.stopped:
            return
        if (rank := (score, priority_of(position, move))) > best:
            best = rank
            prefer(search, 0)
        yield move, score
    leave(search, 0, best[0], best[0], best[0])


def exact_score(kernel: Kernel, search: Solver, position: Position) -> int:
    """Of the position at ply 1. Narrow the range that it lies in, until one number is left."""
    _enter(search, 1)
    if known := score_without_search(search, position):
        score, reason = known
        return settle(search, 1, score, score, score, reason)
    replies = search.path.moves[1]
    count = _run_uncompiled(list_safe_moves, search, position)
    replies[:count] = sorted(replies[:count], key=lambda reply: -priority_of(position, reply))
    expand(search, 1, count)

    ceilings = [UNBOUNDED] * count  # the most that each reply can score
    visits = [NO_NODE] * count  # the latest of each, in the recorded tree
    empty = search.empty_at_root - 1
    # The floor starts one too low, so that some reply has to prove it: that will be the best one.
    floor, ceiling = loss_on_turn(2, empty) - 1, win_on_turn(2, empty)
    while floor < ceiling and not search.counters.stopped:
        goal = next_goal(floor, ceiling)
        for reply in (reply for reply in range(count) if ceilings[reply] >= goal):
            search.path.states[2][:] = position.after(replies[reply]).state
            visits[reply] = _record_visit(search, reply, visits[reply])
            bound = -int(kernel.run(search, 2, 1 - goal))
            if bound >= goal:
                floor = bound
                prefer(search, 1)
                break
            ceilings[reply] = bound
        ceiling = min(ceiling, max(ceilings))

    cut(search, 1, visits.count(NO_NODE))
    return leave(search, 1, floor, floor, floor)


def next_goal(floor: int, ceiling: int) -> int:
    """Is it a win? If not, is it a draw? Then halve the range, to learn how soon the game ends."""
    for goal in (1, 0):
        if floor < goal <= ceiling:
            return goal
    return (floor + ceiling) // 2 + 1


def score_without_search(search: Solver, position: Position) -> tuple[int, int] | None:
    """Put a position at ply 1. Give its score if that is plain to see, with the mark that says why."""
    search.path.states[1][:] = position.state
    empty, game = search.empty_at_root - 1, position.game
    if position.is_over:
        return 0 if position.winner == DRAW else -win_on_turn(1, empty + 1), ENDS_AT_ONCE
    if _run_uncompiled(can_win_at_once, search, position):
        return win_on_turn(1, empty), ENDS_AT_ONCE
    if not _run_uncompiled(list_safe_moves, search, position):
        return loss_on_turn(1, empty), NO_SAFE_MOVE
    score = source_for(game).binding.look_up("book_score")(position.state, _mapped_book(game))
    return None if score == NOT_IN_BOOK else (score, FROM_BOOK)


def perfect_line(kernel: Kernel, search: Solver, position: Position, score: int) -> Iterator[int]:
    """From a position whose score is known, moves that keep it: to the end, unless the search is stopped."""

    def keeps_score(move: int) -> bool:
        known = score_without_search(search, position.after(move))
        return -(known[0] if known else int(kernel.run(search, 1, 1 - score))) >= score

    while not position.is_over:
        search.empty_at_root = empty_count(position)
        move = next(filter(keeps_score, likeliest_first(position)), None)
        if move is None or search.counters.stopped:
            return
        yield move
        position, score = position.after(move), -score


def likeliest_first(position: Position) -> list[int]:
    return sorted(position.moves, key=lambda move: -priority_of(position, move))


def priority_of(position: Position, move: int) -> int:
    return int(source_for(position.game).binding.look_up("move_priority")(position.state, move))


def empty_count(position: Position) -> int:
    return int(source_for(position.game).binding.look_up("empty_count")(position.state))


def new_solver(kernel: Kernel, position: Position) -> Solver:
    """Working memory with an empty table. It records nothing unless it is asked to."""
    search = kernel.new(Solver)
    search.empty_at_root, search.counters.step_limit = empty_count(position), NO_LIMIT
    search.table.slots = FIRST_SLOTS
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


def _run_uncompiled(function: Callable[[Solver, int], int], search: Solver, position: Position) -> int:
    """One of the search's helpers, at ply 1."""
    return int(plain_kernel(Source(function, source_for(position.game).binding)).run(search, 1))


def _enter(search: Solver, ply: int) -> None:
    """These two plies have no goal, so their window is wide open."""
    counters = search.counters
    if count_step(counters):
        counters.nodes += 1
        counters.nodes_at_ply[ply] += 1
        if search.is_recording:
            record_entry(search.recorder, ply, counters.steps, -inf, inf)


def _record_visit(search: Solver, reply: int, earlier: int) -> int:
    """Gives the node for this visit of a reply, which follows the `earlier` one if there was any."""
    recorder = search.recorder
    if not is_recording(search):
        return NO_NODE
    if earlier == NO_NODE:
        record_descent(recorder, 1, reply)
    else:
        recorder.node[2] = earlier
        record_revisit(recorder, 1)
    return recorder.node[2]
