"""Two guesses at who is winning a game of checkers. A man is worth 100 in both.

`material` counts the pieces. `positional` also knows where they stand well, and how to finish: the
side that is ahead gains by every exchange, and by bringing its kings close to what is left.
"""

from engines.games.checkers.board import HOME_ROWS, above, below, squares
from engines.games.checkers.rules import (
    BLACK,
    KINGS,
    MOST_PIECES,
    TO_MOVE,
    WHITE,
    empty_squares,
    headings,
    jumpers,
    pieces_of,
)
from engines.rules import State

MAN, KING = 100, 150
HOME_GUARD, BRIDGE = 10, 24
CENTRAL_KING, EDGE_MAN, RUNAWAY = 12, -2, 15
EARLY_ADVANCE, LATE_ADVANCE = -1, 2  # for each row; on a full board, men held back are moves in hand
SAFE_SQUARE = 3
CAPTURE_DUE = 70
EXCHANGE, KING_DISTANCE, KING_ROOM, SHELTER = 50, 6, 3, 18
ENDING_PIECES = 8  # with this few on the board, men should run for a crown

CENTRE = squares(10, 11, 14, 15, 18, 19, 22, 23)
EDGES = squares(4, 5, 12, 13, 20, 21, 28, 29)
DOUBLE_CORNERS = squares(1, 5, 28, 32)
BRIDGES = (squares(1, 3), squares(30, 32))  # two men that guard all of the row in front of them
# The three binary digits of a square's row, counted from Black's home.
ROW_ONES = squares(*range(5, 9), *range(13, 17), *range(21, 25), *range(29, 33))
ROW_TWOS = squares(*range(9, 17), *range(25, 33))
ROW_FOURS = squares(*range(17, 33))
LAST_ROW = 7

POSITIONAL_NAMES = (
    "men and kings",
    "home row",
    "centre and advance",
    "safe moves",
    "capture due",
    "pressing",
)


def worth(pieces: int, kings: int) -> int:
    return MAN * (pieces & ~kings).bit_count() + KING * (pieces & kings).bit_count()


def material(state: State) -> float:
    return float(worth(pieces_of(state, BLACK), state[KINGS]) - worth(pieces_of(state, WHITE), state[KINGS]))


def home_row(men: int, side: int) -> int:
    """Men at home keep the opponent's from being crowned."""
    return HOME_GUARD * (men & HOME_ROWS[side]).bit_count() + BRIDGE * (men & BRIDGES[side] == BRIDGES[side])


def rows_advanced(men: int, side: int) -> int:
    rows = (men & ROW_ONES).bit_count() + 2 * (men & ROW_TWOS).bit_count() + 4 * (men & ROW_FOURS).bit_count()
    return rows if side == BLACK else LAST_ROW * men.bit_count() - rows


def runaways(men: int, guards: int, side: int) -> int:
    """The men that have no opposing man in the triangle ahead of them, while there are any to fear."""
    for _ in range(LAST_ROW):
        guards |= below(guards) if side == BLACK else above(guards)
    return men & ~guards if guards else 0


def placement(state: State, side: int) -> int:
    own, other, kings = pieces_of(state, side), pieces_of(state, 1 - side), state[KINGS]
    men = own & ~kings
    advance = LATE_ADVANCE if (own | other).bit_count() <= ENDING_PIECES else EARLY_ADVANCE
    return (
        CENTRAL_KING * (own & kings & CENTRE).bit_count()
        + EDGE_MAN * (men & EDGES).bit_count()
        + advance * rows_advanced(men, side)
        + RUNAWAY * runaways(men, other & ~kings, side).bit_count()
    )


def safe_squares(state: State, side: int, pieces: int) -> int:
    """The squares that some of a side's pieces can step to without being jumped at once."""
    kings, empty = state[KINGS], empty_squares(state)
    down, up = headings(pieces, kings, side)
    their_down, their_up = headings(pieces_of(state, 1 - side), kings, 1 - side)
    safe = 0
    for step in (4, 5):
        # A piece is jumped head on into the square it came from, or across into an empty one.
        across = 9 - step
        crossfire = their_down >> across & empty << across | their_up << across & empty >> across
        safe |= (up << step & ~(their_down >> step) | down >> step & ~(their_up << step)) & ~crossfire
    return safe & empty


def total_distance(hunters: int, prey: int) -> int:
    """The steps from each hunter to the nearest prey, found by spreading out from the prey."""
    steps, reached = 0, prey
    while reached and hunters & ~reached:
        steps += (hunters & ~reached).bit_count()
        reached |= above(reached) | below(reached)
    return steps


def pressing(state: State, side: int) -> int:
    """For the side with more pieces: exchange, close in, and drive the kings from the double corners."""
    own, other, kings = pieces_of(state, side), pieces_of(state, 1 - side), state[KINGS]
    lead, left = own.bit_count() - other.bit_count(), other.bit_count()
    if lead <= 0:
        return 0
    exchanges = EXCHANGE * min(lead, 2) * (MOST_PIECES - left) // (left + 5)
    distance = KING_DISTANCE * total_distance(own & kings, other)
    room = KING_ROOM * safe_squares(state, 1 - side, other & kings).bit_count()
    return exchanges - distance - room - SHELTER * (other & kings & DOUBLE_CORNERS).bit_count()


def positional_scores(state: State, side: int) -> tuple[int, int, int, int, int, int]:
    """What one side scores for each of POSITIONAL_NAMES."""
    own, other, kings = pieces_of(state, side), pieces_of(state, 1 - side), state[KINGS]
    men = own & ~kings
    return (
        worth(own, kings),
        home_row(men, side) if other & ~kings else 0,
        placement(state, side),
        SAFE_SQUARE * safe_squares(state, side, men).bit_count(),
        # A search to a fixed depth often stops in the middle of an exchange.
        CAPTURE_DUE if side == state[TO_MOVE] and jumpers(state) else 0,
        pressing(state, side),
    )


def positional(state: State) -> float:
    return float(sum(positional_scores(state, BLACK)) - sum(positional_scores(state, WHITE)))
