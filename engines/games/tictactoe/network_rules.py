"""The rules of tic-tac-toe as a network sees them. It is told only what is in each cell."""

from engines.games.tictactoe.rules import (
    CELLS,
    CROSSES,
    MAX_MOVES,
    NOUGHTS,
    STATE_SIZE,
    TO_MOVE,
    key,
    legal_moves,
    play,
    to_move,
    winner,
)
from engines.rules import MutableState, State
from engines.structs import Ints

# The search uses these as they are.
__all__ = ["MAX_MOVES", "STATE_SIZE", "key", "legal_moves", "play", "to_move", "winner"]

FEATURE_COUNT = 3 * CELLS  # a cell is empty, the mover's or the opponent's
LEFT, MIDDLE, RIGHT = 0b001_001_001, 0b010_010_010, 0b100_100_100


def features(state: State, found: Ints) -> int:
    own, other = state[state[TO_MOVE]], state[1 - state[TO_MOVE]]
    for cell in range(CELLS):
        found[cell] = 3 * cell + (own >> cell & 1) + 2 * (other >> cell & 1)
    return CELLS


def mirror(state: MutableState) -> None:
    for side in (CROSSES, NOUGHTS):
        marks = state[side]
        state[side] = (marks & LEFT) << 2 | marks & MIDDLE | (marks & RIGHT) >> 2


def mirror_move(move: int) -> int:
    return move + 2 - 2 * (move % 3)
