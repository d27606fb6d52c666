"""How a chess position and a move are stored, and which pieces attack which squares."""

from engines.bits import first_of
from engines.games.chess.bitboards import (
    BISHOP_LINES,
    BIT,
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    PAWN_ATTACKS,
    ROOK_LINES,
    bishop_attacks,
    rook_attacks,
)
from engines.rules import FIRST, SECOND, State

# The slots of a state. A side or a kind of piece is also the slot that holds the set of its squares.
WHITE, BLACK = FIRST, SECOND
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(2, 8)
TO_MOVE = 8
CASTLING = 9  # the squares that a king still has the right to castle to
EN_PASSANT = 10  # the square that a pawn has just skipped, as a set, if a capture there is legal
QUIET_PLIES = 11  # since the last capture or pawn move
MOVE_NUMBER = 12
PIECES_KEY = 13
STATE_SIZE = 14

NOTHING = 0  # in place of a kind of piece
VALUE = (0, 0, 1, 3, 3, 5, 9, 39)  # by kind, in pawns
FORWARD = (8, -8)  # by side


def new_move(origin: int, target: int, kind: int, promotion: int) -> int:
    """Castling is the king's move of two squares."""
    return origin | target << 6 | kind << 12 | promotion << 15


def origin_of(move: int) -> int:
    return move & 63


def target_of(move: int) -> int:
    return move >> 6 & 63


def kind_moved(move: int) -> int:
    return move >> 12 & 7


def promotion_of(move: int) -> int:
    return move >> 15


def is_castling(move: int) -> bool:
    return kind_moved(move) == KING and abs(target_of(move) - origin_of(move)) == 2


def castling_rook(king_target: int) -> tuple[int, int]:
    """Where the rook starts and ends."""
    kingside = king_target & 7 == 6
    return (king_target + 1, king_target - 1) if kingside else (king_target - 2, king_target + 1)


def square_taken(state: State, target: int, kind: int) -> int:
    """Where the victim of a move to `target` would stand: there, except en passant."""
    if kind == PAWN and BIT[target] == state[EN_PASSANT]:
        return target - FORWARD[state[TO_MOVE]]
    return target


def occupied_squares(state: State) -> int:
    return state[WHITE] | state[BLACK]


def kind_at(state: State, square: int) -> int:
    if occupied_squares(state) & BIT[square]:
        for kind in range(PAWN, KING + 1):
            if state[kind] & BIT[square]:
                return kind
    return NOTHING


def king_square(state: State, side: int) -> int:
    return first_of(state[KING] & state[side])


def attacks_from(square: int, kind: int, occupied: int) -> int:
    """The squares that a piece other than a pawn attacks."""
    if kind == KNIGHT:
        return KNIGHT_ATTACKS[square]
    if kind == KING:
        return KING_ATTACKS[square]
    diagonal = bishop_attacks(square, occupied) if kind != ROOK else 0
    straight = rook_attacks(square, occupied) if kind != BISHOP else 0
    return diagonal | straight


def attackers(state: State, square: int, side: int, occupied: int) -> int:
    """The pieces of `side` that would attack `square` if only the `occupied` squares held pieces."""
    # Attacks are mutual: a knight attacks this square if a knight here would attack it.
    pieces = state[side] & occupied
    found = pieces & (
        PAWN_ATTACKS[1 - side][square] & state[PAWN]
        | KNIGHT_ATTACKS[square] & state[KNIGHT]
        | KING_ATTACKS[square] & state[KING]
    )
    diagonal = pieces & (state[BISHOP] | state[QUEEN]) & BISHOP_LINES[square]
    if diagonal:
        found |= diagonal & bishop_attacks(square, occupied)
    straight = pieces & (state[ROOK] | state[QUEEN]) & ROOK_LINES[square]
    if straight:
        found |= straight & rook_attacks(square, occupied)
    return found


def checkers(state: State) -> int:
    """The pieces that give check to the side to move."""
    side = state[TO_MOVE]
    return attackers(state, king_square(state, side), 1 - side, occupied_squares(state))
