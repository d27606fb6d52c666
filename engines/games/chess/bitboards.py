"""Sets of squares, one bit a square, and the squares that each piece attacks.

Squares are numbered a1 = 0, b1 = 1 … h8 = 63. As `engines.bits` explains, a set that holds h8 is negative.
"""

from collections.abc import Iterable

from engines.bits import LAST_BIT, first_of, without_first

SQUARES = range(64)
H8 = LAST_BIT
NOT_H8 = ~H8
EVERYWHERE = -1
BIT = (*(1 << square for square in range(63)), H8)

Step = tuple[int, int]  # files to the right, ranks up


def file_of(square: int) -> int:
    return square & 7


def rank_of(square: int) -> int:
    return square >> 3


DISTANCES = tuple(
    tuple(max(abs(file_of(one) - file_of(other)), abs(rank_of(one) - rank_of(other))) for other in SQUARES)
    for one in SQUARES
)


def distance(square: int, other: int) -> int:
    """In king's moves. The evaluation asks so often that a table is quicker than working it out."""
    return DISTANCES[other][square]


def set_of(squares: Iterable[int]) -> int:
    return sum(BIT[square] for square in squares)


def squares_in(squares: int) -> list[int]:
    found = []
    while squares:
        found.append(first_of(squares))
        squares = without_first(squares)
    return found


def _ray(square: int, step: Step) -> list[int]:
    """The squares met on the way from `square` to the edge."""
    file, rank = file_of(square) + step[0], rank_of(square) + step[1]
    return [8 * rank + file, *_ray(8 * rank + file, step)] if 0 <= file < 8 and 0 <= rank < 8 else []


def _leaps(*steps: Step) -> tuple[int, ...]:
    return tuple(sum(set_of(_ray(square, step)[:1]) for step in steps) for square in SQUARES)


def _squares_between(square: int) -> tuple[int, ...]:
    between = [0] * 64
    for step in KING_STEPS:
        passed = 0
        for other in _ray(square, step):
            between[other] = passed
            passed |= BIT[other]
    return tuple(between)


FILES = tuple(set_of(range(file, 64, 8)) for file in range(8))
RANKS = tuple(set_of(range(8 * rank, 8 * rank + 8)) for rank in range(8))
DARK_SQUARES = set_of(square for square in SQUARES if file_of(square) % 2 == rank_of(square) % 2)

ALONG_RANK, ALONG_FILE, RISING, FALLING = range(4)
LINE_STEPS = ((1, 0), (0, 1), (1, 1), (-1, 1))  # each toward the higher squares
KING_STEPS = (*LINE_STEPS, *((-x, -y) for x, y in LINE_STEPS))
# By square and line: the part of that line with higher numbers, and with lower.
ABOVE = tuple(tuple(set_of(_ray(square, step)) for step in KING_STEPS[:4]) for square in SQUARES)
BELOW = tuple(tuple(set_of(_ray(square, step)) for step in KING_STEPS[4:]) for square in SQUARES)
BETWEEN = tuple(_squares_between(square) for square in SQUARES)  # empty unless the two are in line

KING_ATTACKS = _leaps(*KING_STEPS)
KNIGHT_ATTACKS = _leaps((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))
PAWN_ATTACKS = (_leaps((-1, 1), (1, 1)), _leaps((-1, -1), (1, -1)))  # White's, then Black's


def slide(square: int, line: int, occupied: int) -> int:
    """The squares along one line, both ways, up to and including the nearest piece."""
    above, below = ABOVE[square][line], BELOW[square][line]
    blockers_above = above & occupied & NOT_H8  # nothing lies beyond h8, so it blocks nothing
    nearest_below = 1 << ((below & occupied | 1).bit_length() - 1)
    # The subtraction borrows from the nearest blocker above, and so flips every bit between the two.
    return (above | below) & (blockers_above ^ (blockers_above - nearest_below))


def bishop_attacks(square: int, occupied: int) -> int:
    return slide(square, RISING, occupied) | slide(square, FALLING, occupied)


def rook_attacks(square: int, occupied: int) -> int:
    return slide(square, ALONG_RANK, occupied) | slide(square, ALONG_FILE, occupied)


# What each would attack on an empty board.
BISHOP_LINES = tuple(bishop_attacks(square, 0) for square in SQUARES)
ROOK_LINES = tuple(rook_attacks(square, 0) for square in SQUARES)
