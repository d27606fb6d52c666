"""The weights of `positional`, in hundredths of a pawn. benchmarks/fitting/fit_chess.py rewrites them.

Each is a pair: what it is worth with a full board, and with only kings and pawns left. A table by kind
starts with the pawn, and one by rank with the side's own first rank.
"""

from engines.games.chess.evaluation.phases import pair as P  # noqa: N812

# fmt: off
PIECE_VALUES = (P(85, 117), P(319, 373), P(347, 380), P(449, 633), P(1009, 1078))
BISHOP_PAIR = P(29, 54)

# By kind, and by square: a line for each rank, from the edge to the middle. The other half is its mirror.
SQUARE_VALUES = (
    (  # pawn
        P(0, 0), P(0, 0), P(0, 0), P(0, 0),
        P(-13, 16), P(-3, 15), P(-6, 15), P(-6, 16),
        P(-16, 7), P(-17, 4), P(-13, 7), P(-12, 11),
        P(-18, 24), P(-27, 24), P(3, 1), P(14, 4),
        P(0, 30), P(-9, 23), P(-6, 11), P(16, 15),
        P(3, 41), P(3, 31), P(-5, 9), P(11, 10),
        P(10, 53), P(9, 41), P(7, 47), P(21, 29),
        P(0, 0), P(0, 0), P(0, 0), P(0, 0),
    ),
    (  # knight
        P(-36, -29), P(-24, -10), P(-26, -17), P(-14, -13),
        P(-17, -24), P(-4, -20), P(-7, -14), P(-6, -16),
        P(-25, -15), P(3, -3), P(-5, -6), P(5, -2),
        P(1, -9), P(0, -4), P(16, 4), P(4, 25),
        P(-2, -12), P(-3, 7), P(12, 10), P(13, 10),
        P(0, -16), P(5, -3), P(2, -1), P(19, 12),
        P(-11, -31), P(-7, -9), P(-5, -10), P(8, -3),
        P(-33, -36), P(-9, -22), P(-4, -16), P(1, -10),
    ),
    (  # bishop
        P(-28, -7), P(-30, -9), P(-16, 3), P(-25, 0),
        P(0, -7), P(6, -12), P(-11, -1), P(3, -3),
        P(-3, 1), P(-4, -1), P(14, 5), P(-2, 1),
        P(-6, -4), P(-13, 4), P(3, 18), P(20, 16),
        P(-4, -7), P(5, 9), P(7, 8), P(8, 2),
        P(7, 3), P(1, 7), P(-2, 9), P(3, 6),
        P(-6, -3), P(-1, -7), P(4, 11), P(0, 2),
        P(-6, -11), P(-7, -5), P(-3, -8), P(-1, 6),
    ),
    (  # rook
        P(-8, 3), P(-6, 3), P(9, 5), P(15, -3),
        P(-21, 3), P(-7, 3), P(-10, -3), P(0, 1),
        P(-23, 12), P(-6, 15), P(-11, 11), P(-5, 4),
        P(-13, 10), P(-5, 16), P(1, 16), P(3, 9),
        P(2, 21), P(-2, 20), P(10, 16), P(8, 10),
        P(-5, 20), P(4, 17), P(4, 18), P(15, 18),
        P(12, 25), P(1, 25), P(27, 24), P(32, 20),
        P(1, 22), P(1, 20), P(6, 20), P(8, 19),
    ),
    (  # queen
        P(-2, -14), P(5, -9), P(-15, -8), P(-5, -7),
        P(6, -6), P(-3, -9), P(13, -4), P(-3, 3),
        P(-4, -7), P(7, -1), P(4, 9), P(-3, 14),
        P(-6, -4), P(-6, 6), P(0, 11), P(-3, 19),
        P(9, 3), P(-3, 7), P(0, 10), P(4, 18),
        P(-5, -4), P(0, -1), P(3, 8), P(9, 12),
        P(5, -5), P(-14, -5), P(5, 2), P(-1, 7),
        P(-3, -12), P(2, -8), P(2, -5), P(-1, 0),
    ),
    (  # king
        P(8, -34), P(21, -22), P(-10, -21), P(-38, -5),
        P(2, -15), P(10, -9), P(-1, 1), P(-36, 1),
        P(-19, -9), P(-5, 2), P(-31, 3), P(-49, 14),
        P(-50, 7), P(-31, 15), P(-66, 15), P(-83, 21),
        P(-78, -3), P(-61, 11), P(-90, 24), P(-101, 22),
        P(-75, -1), P(-60, 2), P(-90, 25), P(-101, 20),
        P(-76, -18), P(-61, 3), P(-91, 5), P(-102, 12),
        P(-76, -30), P(-63, -22), P(-91, -11), P(-101, -1),
    ),
)
EARLY_QUEEN = P(-5, -7)  # for each knight or bishop left at home once the queen is out
OUTPOST = P(12, 6)  # for a knight or bishop in the enemy's half that a pawn guards
BAD_BISHOP = P(-5, 1)  # for each of its own pawns on a bishop's colour

# By kind, for each safe square more than the usual; and besides, for each that a piece lacks of three.
MOBILITY = (P(0, 0), P(5, 3), P(1, 3), P(3, 4), P(1, 12))
CRAMPED = (P(0, 0), P(-1, -21), P(-6, -8), P(-3, -18), P(-1, -7))
OPEN_FILE = P(43, 7)  # for a rook
HALF_OPEN_FILE = P(25, 16)
TEMPO = P(19, 4)  # for having the move

# For each enemy piece under attack.
BY_PAWN = P(51, 29)
BY_CHEAPER_PIECE = P(51, 23)
UNGUARDED_PIECE = P(17, 21)
UNGUARDED_PAWN = P(18, 48)

ISOLATED = P(-12, -9)
DOUBLED = P(-8, -19)
# By rank.
SUPPORTED = (P(0, 0), P(0, 0), P(13, 3), P(16, 3), P(13, 7), P(28, 35), P(37, 50), P(0, 0))
SIDE_BY_SIDE = (P(0, 0), P(4, -4), P(7, 8), P(6, 3), P(12, 19), P(41, 59), P(51, 73), P(0, 0))
PASSED = (P(0, 0), P(-10, 0), P(-10, 7), P(-18, 42), P(9, 76), P(58, 96), P(86, 160), P(0, 0))
FREE_TO_ADVANCE = (P(0, 0), P(-8, 8), P(0, 7), P(4, 9), P(4, 37), P(13, 64), P(27, 90), P(0, 0))
# For each step by which a passed pawn's own king is nearer to it than the other.
ESCORT = (P(0, 0), P(10, -2), P(-7, 8), P(-11, 16), P(0, 20), P(3, 21), P(-1, 35), P(0, 0))

# For each of the three files at the king: no pawn ahead, or the nearest 1, 2 or more ranks ahead.
SHIELD = (P(-33, 15), P(1, 1), P(-9, 5), P(-21, 9))
MAY_CASTLE = P(-7, -10)  # in place of the shield
# By kind: for each square attacked next to the enemy king, times the number of pieces that attack there.
# It counts twice for a side that has a queen.
KING_PRESSURE = (P(0, 0), P(1, -1), P(2, 2), P(3, 0), P(1, 13))
# By kind, for having a check on a square that the enemy does not guard.
SAFE_CHECK = (P(0, 0), P(46, 4), P(16, 21), P(53, 10), P(23, 42))
# fmt: on
