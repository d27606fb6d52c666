"""The path from the root to the node that a depth-first search is at: one state for each ply."""

from engines import rules
from engines.errors import InputError
from engines.model.repetition import History
from engines.random_numbers import Generator, random_below
from engines.structs import Ints, Rows, Struct, column, rows

MAX_PLY = 160


class SearchPath(Struct):
    states: Rows = rows(MAX_PLY, "state")
    moves: Rows = rows(MAX_PLY, "moves")
    history: History
    line: Rows = rows(MAX_PLY, MAX_PLY)  # the best moves found from each ply on: the principal variation
    line_length: Ints = column("q", MAX_PLY)


def list_moves(path: SearchPath, ply: int) -> int:
    """Fill `path.moves[ply]`, and say how many there are."""
    return rules.legal_moves(path.states[ply], path.moves[ply])


def step_down(path: SearchPath, ply: int, index: int) -> None:
    """Make `path.states[ply + 1]` the child that the move at `index` leads to."""
    copy_down(path, ply)
    rules.play(path.states[ply + 1], path.moves[ply][index])


def copy_down(path: SearchPath, ply: int) -> None:
    """Make `path.states[ply + 1]` a copy of the state above it."""
    if not rules.COMPILABLE and ply + 2 >= MAX_PLY:  # rolls use up no depth, and a plug-in's may never end
        raise InputError("with its rolls, a line of this search is too long; lower the depth, or use mcts")
    parent, child = path.states[ply], path.states[ply + 1]
    for slot in range(rules.STATE_SIZE):
        child[slot] = parent[slot]


def bring_to_front(path: SearchPath, ply: int, count: int, move: int) -> None:
    """Put `move` first in the list, if it is there, and keep the others in their order."""
    moves = path.moves[ply]
    for index in range(count - 1, 0, -1):
        if moves[index] == move:
            moves[index], moves[index - 1] = moves[index - 1], move


def shuffle_moves(path: SearchPath, ply: int, count: int, generator: Generator) -> None:
    moves = path.moves[ply]
    for index in range(1, count):
        other = random_below(generator, index + 1)
        moves[index], moves[other] = moves[other], moves[index]


def extend_best_line(path: SearchPath, ply: int, index: int) -> None:
    """The best line from `ply` is now the move at `index`, and then the best line below it."""
    line, below = path.line[ply], path.line[ply + 1]
    line[0] = path.moves[ply][index]
    for place in range(path.line_length[ply + 1]):
        line[place + 1] = below[place]
    path.line_length[ply] = path.line_length[ply + 1] + 1


def best_line(path: SearchPath) -> tuple[int, ...]:
    """From the root, once it has been searched. For ordinary Python: compiled code cannot slice."""
    return tuple(path.line[0][: path.line_length[0]])


def sort_by_priority(path: SearchPath, ply: int, count: int) -> None:
    """Highest first, and equals in their natural order."""
    state, moves = path.states[ply], path.moves[ply]
    for index in range(1, count):
        move, place = moves[index], index
        priority = rules.move_priority(state, move)
        while place > 0 and rules.move_priority(state, moves[place - 1]) < priority:
            moves[place] = moves[place - 1]
            place -= 1
        moves[place] = move
