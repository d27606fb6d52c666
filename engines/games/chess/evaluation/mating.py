"""With no pawns left, a small lead is worth little, and a big one must be turned into mate.

These weights are not fitted. They were chosen so that a search of only four plies makes progress with king
and rook against king.
"""

from engines.bits import count_of, first_of, without_first
from engines.games.chess.bitboards import distance, file_of, rank_of
from engines.games.chess.board import KING, KNIGHT, PAWN, QUEEN, ROOK, VALUE, king_square
from engines.games.chess.tactics import CENTRALITY
from engines.rules import State
from engines.structs import not_inlined

WINNING_LEAD = 4  # in pawns; less than this seldom wins without a pawn
# For each step or square.
TO_CORNER, TO_EDGE, OWN_KING_CENTRAL, ROOM_DENIED = 36, 30, 5, 1
KINGS_CLOSER, KINGS_IN_LINE = 49, 8  # by king's moves, and by files plus ranks


def mating_of(state: State, side: int, lead: int) -> int:
    """`lead` is the side's lead in the material term."""
    own, enemy = state[side], state[1 - side]
    if lead <= 0 or (state[PAWN] & own and enemy & ~state[KING]):
        return 0
    is_enough = pawns_ahead(state, side) >= WINNING_LEAD
    only_knights = not own & ~state[KING] & ~state[KNIGHT] and count_of(own) <= 3
    if not state[PAWN] & own and (only_knights or not is_enough):
        return -lead * 7 // 8
    if not is_enough or state[PAWN] & enemy or not own & ~state[KING] & ~state[PAWN]:
        return 0
    return mop_up_of(state, side)


def pawns_ahead(state: State, side: int) -> int:
    """The side's lead in material, by the usual values of the pieces."""
    total = 0
    for kind in range(PAWN, KING):
        total += VALUE[kind] * (count_of(state[kind] & state[side]) - count_of(state[kind] & state[1 - side]))
    return total


@not_inlined
def mop_up_of(state: State, side: int) -> int:
    """The mop-up score: mate needs the enemy king at the edge, and one's own king close to it."""
    own_king, enemy_king = king_square(state, side), king_square(state, 1 - side)
    file, rank = file_of(enemy_king), rank_of(enemy_king)
    return (
        TO_CORNER * (6 - CENTRALITY[enemy_king])
        + TO_EDGE * (3 - min(file, 7 - file, rank, 7 - rank))
        + OWN_KING_CENTRAL * CENTRALITY[own_king]
        + ROOM_DENIED * (64 - room_left(state[side] & (state[ROOK] | state[QUEEN]), enemy_king))
        + KINGS_CLOSER * (7 - distance(own_king, enemy_king))
        + KINGS_IN_LINE * (14 - abs(file_of(own_king) - file) - abs(rank_of(own_king) - rank))
    )


def room_left(rooks_and_queens: int, king: int) -> int:
    """The squares in the smallest box that one of these rooks or queens shuts a king into."""
    room = 64
    while rooks_and_queens:
        piece, rooks_and_queens = first_of(rooks_and_queens), without_first(rooks_and_queens)
        room = min(room, span(file_of(king), file_of(piece)) * span(rank_of(king), rank_of(piece)))
    return room


def span(king: int, piece: int) -> int:
    """How many files (or ranks) lie on the king's side of a rook or queen."""
    if king == piece:
        return 8
    return piece if king < piece else 7 - piece
