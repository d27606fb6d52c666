"""Negamax with a null window, to the end of the game.

Alpha-beta prunes most when its window is narrowest. So the solver never asks what a position's score is,
but only whether it reaches a goal, and `root.py` finds the score from several such answers. The method
follows Pascal Pons's tutorial "Solving Connect 4: how to build a perfect AI".
"""

from engines import rules
from engines.algorithms.depth_first.path import list_moves, step_down
from engines.algorithms.depth_first.recorder import FROM_TABLE
from engines.algorithms.solver.nodes import (
    FROM_BOOK,
    NO_SAFE_MOVE,
    PROVEN_BY_GAME,
    TOO_SOON,
    Solver,
    cut,
    enter,
    expand,
    leave,
    play,
    prefer,
    settle,
)
from engines.algorithms.solver.scores import loss_on_turn, win_on_turn
from engines.algorithms.solver.table import UNBOUNDED, fetch_soon, look_up, store
from engines.rules import DRAW, NOT_IN_BOOK, ONGOING


def null_window(search: Solver, ply: int, goal: int) -> int:
    """Can the side to move score `goal` or more? It must not be able to win at once.

    The answer is a bound. If that reaches the goal the true score is no lower, and otherwise no higher.
    """
    if not enter(search, ply, goal):
        return goal
    state, empty = search.path.states[ply], search.empty_at_root - ply
    count = list_safe_moves(search, ply)
    if count == 0:
        return settle(search, ply, goal, loss_on_turn(1, empty), loss_on_turn(1, empty), NO_SAFE_MOVE)

    # The score lies between a floor and a ceiling. Each thing that is known narrows them, and may be enough.
    floor, ceiling = loss_on_turn(2, empty), win_on_turn(2, empty)
    if not floor < goal <= ceiling:
        return settle(search, ply, goal, floor, ceiling, TOO_SOON)
    ceiling = rules.score_ceiling(state, ceiling)
    if goal > ceiling:
        return settle(search, ply, goal, floor, ceiling, PROVEN_BY_GAME)
    key = rules.table_key(state)
    stored_floor, stored_ceiling = look_up(search.table, key)
    floor, ceiling = max(floor, stored_floor), min(ceiling, stored_ceiling)
    if not floor < goal <= ceiling:
        return settle(search, ply, goal, floor, ceiling, FROM_TABLE)
    score = rules.book_score(state, search.book)
    if score != NOT_IN_BOOK:
        store(search.table, key, score, score)
        return settle(search, ply, goal, score, score, FROM_BOOK)

    sort_moves(search, ply, count, goal)
    expand(search, ply, count)
    best = -UNBOUNDED
    for move in range(count):
        play(search, ply, move)
        score = -null_window(search, ply + 1, 1 - goal)  # we reach our goal if the opponent misses this one
        if score > best:
            best = score
            prefer(search, ply)
        if best >= goal:
            cut(search, ply, count - 1 - move)
            break

    floor, ceiling = (best, ceiling) if best >= goal else (floor, best)
    store(search.table, key, floor, ceiling)
    return leave(search, ply, goal, floor, ceiling)


def list_safe_moves(search: Solver, ply: int) -> int:
    """List the moves that do not let the opponent win at once, and say how many there are."""
    moves = search.path.moves[ply]
    if rules.HAS_SAFE_MOVES:
        return rules.safe_moves(search.path.states[ply], moves)
    count = 0
    for index in range(list_moves(search.path, ply)):
        step_down(search.path, ply, index)
        if not can_win_at_once(search, ply + 1):
            moves[count] = moves[index]
            count += 1
    return count


def can_win_at_once(search: Solver, ply: int) -> bool:
    for index in range(list_moves(search.path, ply)):
        step_down(search.path, ply, index)
        winner = rules.winner(search.path.states[ply + 1])
        if winner != ONGOING and winner != DRAW:
            return True
    return False


def sort_moves(search: Solver, ply: int, count: int, goal: int) -> None:
    """Put first a move that the table shows to reach the goal, or else sort by the game's priority."""
    if count == 1:
        return
    state, moves, keys = search.path.states[ply], search.path.moves[ply], search.child_keys[ply]
    priorities = search.priorities
    for index in range(count):
        step_down(search.path, ply, index)
        keys[index] = rules.table_key(search.path.states[ply + 1])
        fetch_soon(search.table, keys[index])
    for index in range(count):
        priorities[index] = rules.move_priority(state, moves[index])
    for index in range(count):
        _, ceiling = look_up(search.table, keys[index])
        if -ceiling >= goal:
            moves[0], moves[index] = moves[index], moves[0]
            return
    for index in range(1, count):  # insertion sort, which is quickest for a few
        move, priority, place = moves[index], priorities[index], index
        while place > 0 and priorities[place - 1] < priority:
            moves[place], priorities[place] = moves[place - 1], priorities[place - 1]
            place -= 1
        moves[place], priorities[place] = move, priority
