"""An endgame database: how soon up to three kings win against one or two, if both sides play their best.

Such a win can take 67 plies, through positions that look no better than any other, so a shallow search
with rules of thumb goes round in circles. `benchmarks/fitting/solve_checkers.py` works the numbers out.
"""

from itertools import combinations
from math import comb
from pathlib import Path

from engines.games.checkers.board import BITS, NUMBERS, lowest_bit, number_of, place_of, squares
from engines.games.checkers.rules import KINGS, LAST_MOVER, NEXT_MOVER, TO_MOVE, pieces_of
from engines.rules import State
from engines.vectors import StoredMatrix

MOST_ATTACKERS, MOST_DEFENDERS = 3, 2
NO_WIN = -1

# Each table has a row for each placing of the defenders, and a column for each placing of the attackers.
FILE = Path(__file__).with_name("endgame.npz")
ATTACKER_TO_MOVE = StoredMatrix(FILE, "attacker_to_move", version=1)
DEFENDER_TO_MOVE = StoredMatrix(FILE, "defender_to_move", version=1)


def images_of(number: int) -> list[int]:
    """A square itself, turned half round, and mirrored in each diagonal. To kings, these are all alike."""
    x, y = place_of(number)
    places = ((x, y), (7 - x, 7 - y), (y, x), (7 - y, 7 - x))
    return [4 * row + 4 - column // 2 for column, row in places]


SQUARES, SYMMETRIES = len(NUMBERS), 4
IMAGES = tuple(image - 1 for bit in range(BITS) for image in images_of(number_of(bit)))
CHOOSE = tuple(comb(n, k) for k in range(MOST_ATTACKERS + 1) for n in range(SQUARES))
SMALLER_SETS = tuple(sum(comb(SQUARES, k) for k in range(size)) for size in range(MOST_ATTACKERS + 2))
COLUMNS = SMALLER_SETS[MOST_ATTACKERS + 1]


def rank_of(kings: int, symmetry: int) -> int:
    """Numbers the sets of up to three squares from 0, with no gaps: the combinatorial number system."""
    image = 0
    while kings:
        image |= 1 << IMAGES[SYMMETRIES * lowest_bit(kings) + symmetry]
        kings &= kings - 1
    rank, size = 0, 0
    while image:
        size += 1
        rank += CHOOSE[SQUARES * size + lowest_bit(image)]
        image &= image - 1
    return SMALLER_SETS[size] + rank


def placings(most: int) -> list[int]:
    """Every set of up to so many squares."""
    return [squares(*numbers) for size in range(most + 1) for numbers in combinations(NUMBERS, size)]


def _rows() -> tuple[int, ...]:
    """For each rank. Of the placings that are images of one another, only the lowest gets a row."""
    lowest = {min(rank_of(kings, each) for each in range(SYMMETRIES)) for kings in placings(MOST_DEFENDERS)}
    row_of = {rank: row for row, rank in enumerate(sorted(lowest))}
    return tuple(row_of.get(rank, NO_ROW) for rank in range(SMALLER_SETS[MOST_DEFENDERS + 1]))


NO_ROW = -1
ROW_OF_RANK = _rows()
ROWS = max(ROW_OF_RANK) + 1


def index_of(attackers: int, defenders: int) -> int:
    symmetry = 0
    while ROW_OF_RANK[rank_of(defenders, symmetry)] == NO_ROW:
        symmetry += 1
    return ROW_OF_RANK[rank_of(defenders, symmetry)] * COLUMNS + rank_of(attackers, symmetry)


def is_in_database(state: State) -> bool:
    one, other = state[NEXT_MOVER], state[LAST_MOVER]
    return (
        one | other == state[KINGS]
        and state[KINGS].bit_count() <= MOST_ATTACKERS + MOST_DEFENDERS
        and max(one.bit_count(), other.bit_count()) <= MOST_ATTACKERS
    )


def plies_to_win(state: State, side: int) -> int:
    """Or NO_WIN, for a state that is in the database. It has no wins against three kings."""
    own, other = pieces_of(state, side), pieces_of(state, 1 - side)
    if other.bit_count() > MOST_DEFENDERS:
        return NO_WIN
    index = index_of(own, other)
    return int(ATTACKER_TO_MOVE[index] if side == state[TO_MOVE] else DEFENDER_TO_MOVE[index])
