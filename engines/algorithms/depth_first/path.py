"""The way from the root to the node that a depth-first search is at: one state for each ply."""

from engines import rules
from engines.errors import InputError
from engines.model.repetition import History
from engines.structs import Rows, Struct, rows

MAX_PLY = 160


class SearchPath(Struct):
    states: Rows = rows(MAX_PLY, "state")
    moves: Rows = rows(MAX_PLY, "moves")
    history: History


def list_moves(path: SearchPath, ply: int) -> int:
    """Fill `path.moves[ply]`, and say how many there are."""
    return rules.legal_moves(path.states[ply], path.moves[ply])


def step_down(path: SearchPath, ply: int, index: int) -> None:
    """Make `path.states[ply + 1]` the child that the move at `index` leads to."""
    if not rules.COMPILABLE and ply + 2 >= MAX_PLY:  # rolls use up no depth, and a plug-in's may never end
        raise InputError("with its rolls, a line of this search is too long; lower the depth, or use mcts")
    parent, child = path.states[ply], path.states[ply + 1]
    for slot in range(rules.STATE_SIZE):
        child[slot] = parent[slot]
    rules.play(child, path.moves[ply][index])


def bring_to_front(path: SearchPath, ply: int, count: int, move: int) -> None:
    """Put `move` first in the list, if it is there, and keep the others in their order."""
    moves = path.moves[ply]
    for index in range(count - 1, 0, -1):
        if moves[index] == move:
            moves[index], moves[index - 1] = moves[index - 1], move
