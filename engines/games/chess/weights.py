"""The weights of `positional`, in hundredths of a pawn."""

from engines.games.chess.bitboards import SQUARES, file_of, rank_of
from engines.games.chess.board import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK
from engines.games.chess.tactics import CENTRALITY


def _by_kind(
    pawn: int = 0, knight: int = 0, bishop: int = 0, rook: int = 0, queen: int = 0
) -> tuple[int, ...]:
    return (0, 0, pawn, knight, bishop, rook, queen, 0)


PIECE_VALUES = _by_kind(pawn=100, knight=335, bishop=345, rook=530, queen=1010)
BISHOP_PAIR = 35

MOBILITY = _by_kind(knight=5, bishop=5, rook=3, queen=1)  # for each safe square more than the usual
USUAL_MOBILITY = _by_kind(knight=4, bishop=5, rook=5, queen=10)
OPEN_FILE, HALF_OPEN_FILE = 22, 10  # for a rook
THREAT = 30  # for each piece attacked by a cheaper one
TEMPO = 10  # for having the move
EARLY_QUEEN = -7  # for each knight or bishop left at home once the queen is out

SUPPORTED, ISOLATED, DOUBLED = 6, -12, -14
PASSED = (0, 8, 12, 26, 50, 88, 140, 0)  # by rank; half as much in the opening
PASSED_ESCORT = (0, 0, 0, 4, 8, 13, 18, 0)  # for each step by which its king is nearer than the other

NO_SHIELD, SHIELD_ADVANCED, MAY_CASTLE = -26, -9, -10
KING_PRESSURE = _by_kind(knight=6, bishop=5, rook=6, queen=6)  # for each square attacked next to the king
MAX_PRESSURE = 350

# Mop-up against a bare king, for each step or square. These are delicate: they were chosen by trying every
# position of king and rook against king, so that a search of only four plies makes progress.
TO_CORNER, TO_EDGE, OWN_KING_CENTRAL, ROOM_DENIED = 36, 30, 5, 1
KINGS_CLOSER, KINGS_IN_LINE = 49, 8  # by king's moves, and by files plus ranks
WINNING_LEAD = 450  # less than this seldom wins without pawns

PAWN_PUSH_BY_FILE = (0, 0, 5, 13, 13, 1, 0, 0)
KING_BY_FILE = (18, 32, 18, -10, 0, -8, 34, 20)


def _early(kind: int, square: int) -> int:
    """What a square is worth to a white piece with a full board."""
    file, rank, centrality = file_of(square), rank_of(square), CENTRALITY[square]
    undeveloped = -22 if rank == 0 else 0
    return {
        PAWN: PAWN_PUSH_BY_FILE[file] * (min(rank, 3) - 2) + 4 * max(0, rank - 3) - 8,
        KNIGHT: 5 * (centrality - 4) + 2 * min(rank, 5) - 4 + undeveloped // 2,
        BISHOP: 2 * (centrality - 3) + undeveloped,
        ROOK: 4 * min(file, 7 - file) - 6 + (20 if rank == 6 else 0),
        QUEEN: centrality - 3,
        KING: KING_BY_FILE[file] - 24 * min(rank, 4),
    }.get(kind, 0)


def _late(kind: int, square: int) -> int:
    """The same, with only kings and pawns left."""
    rank, central = rank_of(square), CENTRALITY[square] - 3
    return {
        PAWN: 6 + 4 * rank,
        KNIGHT: 6 * central - 10,
        BISHOP: 3 * central,
        ROOK: 22 if rank == 6 else 10,
        QUEEN: 5 * central,
        KING: 11 * central,
    }.get(kind, 0)


EARLY_SQUARES = tuple(tuple(_early(kind, square) for square in SQUARES) for kind in range(KING + 1))
LATE_SQUARES = tuple(tuple(_late(kind, square) for square in SQUARES) for kind in range(KING + 1))
