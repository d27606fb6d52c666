"""The phase of the game, which runs from OPENING down to 0 as pieces are traded.

Much depends on it: a king should hide at first, and fight at the end. So every weight is a pair, for the
opening and the ending. Both are kept in one integer, so that one addition adds both.
"""

from engines.bits import count_of
from engines.games.chess.board import BISHOP, KNIGHT, QUEEN, ROOK
from engines.rules import State

OPENING = 32
LATE_UNIT = 2**24


def pair(early: int, late: int) -> int:
    return early + late * LATE_UNIT


def parts_of(weights: int) -> tuple[int, int]:
    """The early and the late part of a pair, or of a sum of pairs."""
    late = (weights + LATE_UNIT // 2) // LATE_UNIT
    return weights - late * LATE_UNIT, late


def phase_of(state: State) -> int:
    pieces = count_of(state[KNIGHT] | state[BISHOP]) + 3 * count_of(state[ROOK]) + 6 * count_of(state[QUEEN])
    return min(pieces, OPENING)


def blend(weights: int, phase: int) -> int:
    early, late = parts_of(weights)
    return (early * phase + late * (OPENING - phase)) // OPENING
