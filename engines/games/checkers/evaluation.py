"""Two estimates of who is winning a game of checkers. A man is worth 100 in both.

`material` counts the pieces. `positional` also knows where they stand well, and how to finish: the
side that is ahead gains by every exchange, and by bringing its kings close to what is left. With only a few
kings on the board it looks the position up in `endgame`.
"""

from engines.games.checkers.board import HOME_ROWS, above, below, lowest_bit, number_of, squares
from engines.games.checkers.endgame import NO_WIN, is_in_database, plies_to_win
from engines.games.checkers.rules import (
    BLACK,
    KINGS,
    LAST_MOVER,
    MAX_PIECES,
    NEXT_MOVER,
    TO_MOVE,
    WHITE,
    empty_squares,
    jumpers,
    pieces_by_direction,
    pieces_of,
)
from engines.games.checkers.weights import (
    ADVANCE,
    BRIDGE,
    CAPTURE_DUE,
    CENTRAL_KING,
    CLEAR_WAY,
    CRAMP,
    EXCHANGE,
    KING,
    KING_DISTANCE,
    KING_ROOM,
    KNOWN_WIN,
    MAN,
    ON_A_BARE_BOARD,
    ON_A_FULL_BOARD,
    ONLY_KINGS,
    PLY_TO_WIN,
    SAFE_SQUARE,
    SHELTER,
    STUCK_KINGS,
)
from engines.rules import State

BARE_BOARD, PHASES = 6, 16  # a board goes from bare to full over this many more pieces
ROOM_ENOUGH = 3  # safe squares
LAST_ROW = 7
ROWS_TO_RACE = 3

CENTRE = squares(10, 11, 14, 15, 18, 19, 22, 23)
DOUBLE_CORNERS = squares(1, 5, 28, 32)
BRIDGES = (squares(1, 3), squares(30, 32))  # two men that guard all of the row in front of them
# The three binary digits of a square's row, counted from Black's home.
ROW_ONES = squares(*range(5, 9), *range(13, 17), *range(21, 25), *range(29, 33))
ROW_TWOS = squares(*range(9, 17), *range(25, 33))
ROW_FOURS = squares(*range(17, 33))

POSITIONAL_NAMES = (
    "men and kings",
    "home row",
    "good squares",
    "crowning",
    "safe moves",
    "capture due",
    "pressing",
)


def worth(pieces: int, kings: int) -> int:
    return MAN * (pieces & ~kings).bit_count() + KING * (pieces & kings).bit_count()


def material(state: State) -> float:
    return float(worth(pieces_of(state, BLACK), state[KINGS]) - worth(pieces_of(state, WHITE), state[KINGS]))


def game_phase(state: State) -> int:
    """From 0 for an ending to PHASES for the opening."""
    return min(max((state[NEXT_MOVER] | state[LAST_MOVER]).bit_count() - BARE_BOARD, 0), PHASES)


def square_values(state: State, side: int, men: int) -> int:
    """Each square has one value on a full board and another on a bare one, and a man gets a blend."""
    full, total = game_phase(state), 0
    while men:
        number = number_of(lowest_bit(men))
        index = number - 1 if side == BLACK else 32 - number
        total += (ON_A_FULL_BOARD[index] * full + ON_A_BARE_BOARD[index] * (PHASES - full)) // PHASES
        men &= men - 1
    return total


def home_row(state: State, side: int, men: int) -> int:
    """Men at home keep the opponent's from being crowned."""
    return square_values(state, side, men & HOME_ROWS[side]) + BRIDGE * (men & BRIDGES[side] == BRIDGES[side])


def rows_advanced(men: int, side: int) -> int:
    rows = (men & ROW_ONES).bit_count() + 2 * (men & ROW_TWOS).bit_count() + 4 * (men & ROW_FOURS).bit_count()
    return rows if side == BLACK else LAST_ROW * men.bit_count() - rows


def racers(state: State, side: int) -> int:
    """The men near the far row that have a way there over empty squares, none of them under attack."""
    down, up = pieces_by_direction(pieces_of(state, 1 - side), state[KINGS], 1 - side)
    clear = empty_squares(state) & ~(below(down) | above(up))
    way, starts = HOME_ROWS[1 - side] & clear, 0
    for _ in range(ROWS_TO_RACE):
        starts |= below(way) if side == BLACK else above(way)
        way = starts & clear
    return pieces_of(state, side) & ~state[KINGS] & starts


def crowning(state: State, side: int) -> int:
    own, kings = pieces_of(state, side), state[KINGS]
    return CLEAR_WAY * racers(state, side).bit_count() + ONLY_KINGS * (kings != 0 and kings & ~own == 0)


def safe_squares(state: State, side: int, pieces: int) -> int:
    """The squares that some of a side's pieces can step to without being jumped at once."""
    kings, empty = state[KINGS], empty_squares(state)
    down, up = pieces_by_direction(pieces, kings, side)
    their_down, their_up = pieces_by_direction(pieces_of(state, 1 - side), kings, 1 - side)
    safe = 0
    for step in (4, 5):
        # A piece is jumped head on into the square it came from, or across into an empty one.
        across = 9 - step
        crossfire = their_down >> across & empty << across | their_up << across & empty >> across
        safe |= (up << step & ~(their_down >> step) | down >> step & ~(their_up << step)) & ~crossfire
    return safe & empty


def freedom(state: State, side: int) -> int:
    """A side that runs out of safe moves must soon give a piece away."""
    own, kings = pieces_of(state, side), state[KINGS]
    for_men, for_kings = safe_squares(state, side, own & ~kings), safe_squares(state, side, own & kings)
    return (
        SAFE_SQUARE * for_men.bit_count()
        + CRAMP * max(0, ROOM_ENOUGH - (for_men | for_kings).bit_count())
        + STUCK_KINGS * (own & kings != 0 and for_kings == 0)
    )


def total_distance(kings: int, enemy: int) -> int:
    """The steps from each king to the nearest enemy piece, by a breadth-first search from those."""
    steps, reached = 0, enemy
    while reached and kings & ~reached:
        steps += (kings & ~reached).bit_count()
        reached |= above(reached) | below(reached)
    return steps


def endgame_pressure(state: State, side: int) -> int:
    """For the side with more pieces: exchange, close in, and drive the kings from the double corners."""
    own, other, kings = pieces_of(state, side), pieces_of(state, 1 - side), state[KINGS]
    lead, left = own.bit_count() - other.bit_count(), other.bit_count()
    if lead <= 0:
        return 0
    exchanges = EXCHANGE * min(lead, 2) * (MAX_PIECES - left) // (left + 5)
    distance = KING_DISTANCE * total_distance(own & kings, other)
    room = KING_ROOM * safe_squares(state, 1 - side, other & kings).bit_count()
    return exchanges - distance - room - SHELTER * (other & kings & DOUBLE_CORNERS).bit_count()


def positional_scores(state: State, side: int) -> tuple[int, int, int, int, int, int, int]:
    """What one side scores for each of POSITIONAL_NAMES."""
    own, other, kings = pieces_of(state, side), pieces_of(state, 1 - side), state[KINGS]
    men = own & ~kings
    if other & ~kings:
        home, field = home_row(state, side, men), square_values(state, side, men & ~HOME_ROWS[side])
    else:  # there is nothing left to guard against, so men should run for a crown
        home, field = 0, ADVANCE * rows_advanced(men, side)
    return (
        worth(own, kings),
        home,
        field + CENTRAL_KING * (own & kings & CENTRE).bit_count(),
        crowning(state, side),
        freedom(state, side),
        # A search to a fixed depth often stops in the middle of an exchange.
        CAPTURE_DUE if side == state[TO_MOVE] and jumpers(state) else 0,
        endgame_pressure(state, side),
    )


def known_win(state: State, side: int) -> int:
    """What a side scores in an ending of the database: the sooner it wins, the more."""
    plies = plies_to_win(state, side)
    if plies == NO_WIN:
        return 0
    # A side that is two kings up must gain by exchanging its way here, as it does elsewhere.
    lead = pieces_of(state, side).bit_count() - pieces_of(state, 1 - side).bit_count()
    return KING * max(lead, 1) + KNOWN_WIN - PLY_TO_WIN * plies


def positional(state: State) -> float:
    if is_in_database(state):
        return float(known_win(state, BLACK) - known_win(state, WHITE))
    return float(sum(positional_scores(state, BLACK)) - sum(positional_scores(state, WHITE)))
