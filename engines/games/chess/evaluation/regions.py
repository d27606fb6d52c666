"""Parts of the board, as each side sees them."""

from engines.games.chess.bitboards import FILES, RANKS, SQUARES, distance, file_of, rank_of, set_of
from engines.games.chess.board import BLACK, WHITE

# By side: all the ranks ahead of each rank; the enemy's half; and each square's place in SQUARE_VALUES.
AHEAD = (tuple(sum(RANKS[rank + 1 :]) for rank in range(8)), tuple(sum(RANKS[:rank]) for rank in range(8)))
ENEMY_HALF = (AHEAD[WHITE][3], AHEAD[BLACK][4])
PLACE = tuple(
    tuple(4 * rank_of(square ^ flip) + min(file_of(square), 7 - file_of(square)) for square in SQUARES)
    for flip in (0, 56)
)
# By square and distance: the squares that a king could reach from there in so many moves.
WITHIN = tuple(
    tuple(set_of(other for other in SQUARES if distance(square, other) <= moves) for moves in range(8))
    for square in SQUARES
)


def nearest_distance(squares: int, king: int) -> int:
    """In king's moves, to the nearest square of a set that is not empty."""
    moves = 1
    while not squares & WITHIN[king][moves]:
        moves += 1
    return moves


def own_rank(square: int, side: int) -> int:
    """From 0, for the side's own first rank."""
    return PLACE[side][square] // 4


def in_front(pawns: int, side: int) -> int:
    """The square ahead of each pawn, short of the last rank: from there a shift could reach the sign bit."""
    return (pawns & ~RANKS[6]) << 8 if side == WHITE else (pawns & ~RANKS[1]) >> 8


def beside(squares: int) -> int:
    """For squares short of the eighth rank."""
    return (squares & ~FILES[0]) >> 1 | (squares & ~FILES[7]) << 1


def behind(pawns: int, side: int) -> int:
    """The squares on their files from which a pawn of this side would come up to one of `pawns`."""
    squares = ranks_back(pawns, side, 1)
    squares |= ranks_back(squares, side, 1)
    squares |= ranks_back(squares, side, 2)
    return squares | ranks_back(squares, side, 1)


def ranks_back(squares: int, side: int, ranks: int) -> int:
    """For squares short of the eighth rank. Any that would reach it are dropped: no pawn is there."""
    return squares >> 8 * ranks if side == WHITE else (squares & AHEAD[BLACK][7 - ranks]) << 8 * ranks
