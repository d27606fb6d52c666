"""The weights of `positional`, in hundredths of a pawn. benchmarks/fitting/fit_chess.py rewrites them.

Each is a pair: what it is worth with a full board, and with only kings and pawns left. A table by kind
starts with the pawn, and one by rank with the side's own first rank.
"""

from engines.games.chess.evaluation.phases import pair as P  # noqa: N812

# fmt: off
PIECE_VALUES = (P(74, 123), P(302, 409), P(335, 421), P(412, 685), P(1001, 1091))
BISHOP_PAIR = P(21, 53)
# By kind: for each piece, times the number of its side's pawns above five.
WITH_PAWNS = (P(0, 0), P(3, 0), P(6, 0), P(-2, -4), P(-3, -4))
# For each pawn, when there are no other pieces; only rooks; or only a bishop each, on different colours.
PAWN_ENDING = P(0, 26)
ROOK_ENDING = P(2, 10)
OPPOSITE_BISHOPS = P(1, -26)

# By kind, and by square: a line for each rank, from the edge to the middle. The other half is its mirror.
SQUARE_VALUES = (
    (  # pawn
        P(0, 0), P(0, 0), P(0, 0), P(0, 0),
        P(-20, 11), P(-2, 11), P(-7, 11), P(-13, 17),
        P(-20, 6), P(-14, 1), P(-10, 6), P(-14, 15),
        P(-26, 24), P(-21, 19), P(1, -1), P(10, 0),
        P(-2, 31), P(-7, 23), P(-1, 10), P(7, 5),
        P(-1, 34), P(8, 27), P(-2, 17), P(14, 21),
        P(9, 52), P(12, 50), P(6, 60), P(28, 40),
        P(0, 0), P(0, 0), P(0, 0), P(0, 0),
    ),
    (  # knight
        P(-34, -28), P(-28, -11), P(-22, -17), P(-7, -15),
        P(-20, -22), P(-1, -13), P(-10, -17), P(-13, -9),
        P(-22, -15), P(1, -2), P(-5, -7), P(5, 5),
        P(-3, -4), P(0, 0), P(18, 8), P(11, 24),
        P(6, -8), P(10, 4), P(12, 16), P(20, 17),
        P(3, -20), P(0, -6), P(-3, 2), P(17, 15),
        P(-20, -41), P(-11, -1), P(-10, -6), P(10, 3),
        P(-56, -44), P(-11, -23), P(-8, -21), P(2, -9),
    ),
    (  # bishop
        P(-22, 0), P(-28, -5), P(-18, 2), P(-24, 5),
        P(7, -6), P(5, -19), P(-14, -3), P(0, -1),
        P(-5, -2), P(9, 1), P(15, 4), P(-1, 8),
        P(-9, -5), P(-16, 8), P(3, 15), P(16, 15),
        P(-5, -15), P(5, 14), P(9, 9), P(13, 1),
        P(7, 8), P(0, 11), P(-4, 15), P(3, 6),
        P(-10, 3), P(3, -3), P(-4, 11), P(-5, 2),
        P(-8, -10), P(-11, -5), P(-5, -7), P(-4, 9),
    ),
    (  # rook
        P(-12, -2), P(-6, -3), P(14, -5), P(7, -11),
        P(-32, 1), P(-6, -4), P(-5, -2), P(-8, 3),
        P(-28, 12), P(-11, 15), P(-13, 13), P(-9, 6),
        P(-17, 16), P(-7, 20), P(-2, 20), P(3, 16),
        P(0, 29), P(-3, 27), P(18, 21), P(12, 16),
        P(-8, 29), P(8, 23), P(2, 24), P(25, 19),
        P(9, 21), P(-14, 28), P(27, 21), P(38, 14),
        P(1, 28), P(0, 27), P(8, 28), P(8, 25),
    ),
    (  # queen
        P(4, -12), P(4, -10), P(-14, -8), P(0, -12),
        P(17, -2), P(9, -11), P(17, -15), P(5, 6),
        P(-5, -8), P(10, -3), P(8, 14), P(-6, 18),
        P(-7, -5), P(-7, 12), P(-4, 12), P(-3, 21),
        P(4, 3), P(-11, 8), P(1, 12), P(-4, 18),
        P(-2, 0), P(-5, -5), P(2, 10), P(8, 12),
        P(-2, -3), P(-20, -3), P(8, 4), P(-6, 7),
        P(-12, -11), P(-5, -9), P(7, -3), P(-2, 0),
    ),
    (  # king
        P(-5, -43), P(6, -25), P(-21, -16), P(-55, -6),
        P(-2, -19), P(11, -13), P(-2, -9), P(-35, -2),
        P(-16, -10), P(1, -8), P(-21, -2), P(-44, 1),
        P(-48, 2), P(-22, 10), P(-62, 14), P(-86, 17),
        P(-77, -3), P(-57, 17), P(-89, 25), P(-100, 21),
        P(-73, 5), P(-54, 17), P(-90, 35), P(-100, 22),
        P(-75, -14), P(-58, 16), P(-90, 12), P(-102, 18),
        P(-75, -27), P(-63, -23), P(-90, -7), P(-101, 0),
    ),
)
EARLY_QUEEN = P(-6, -22)  # for each knight or bishop left at home once the queen is out
OUTPOST = P(13, 11)  # for a knight or bishop in the enemy's half that a pawn guards
BEHIND_PAWN = P(7, 0)  # for a knight or bishop that has left home, right behind a pawn of its own
KING_FAR_FROM_PAWNS = P(-7, -15)  # for each step to its own nearest pawn, after the first
# By kind: for each step from a piece to its own king, and to the enemy's, more than the usual.
FROM_OWN_KING = (P(0, 0), P(-3, -3), P(0, -5), P(3, 0), P(-3, 6))
FROM_ENEMY_KING = (P(0, 0), P(-2, -1), P(0, -1), P(0, 0), P(-7, -17))

# By kind, for each safe square more than the usual; and besides, for each that a piece lacks of three.
MOBILITY = (P(0, 0), P(3, 3), P(2, 3), P(2, 5), P(3, 7))
CRAMPED = (P(0, 0), P(-2, -20), P(-4, -14), P(-4, -15), P(1, -14))
OPEN_FILE = P(42, 0)  # for a rook
HALF_OPEN_FILE = P(24, 13)
BAD_BISHOP = P(-7, 0)  # for each of its own pawns on a bishop's colour
TEMPO = P(20, 8)  # for having the move

# For each enemy piece under attack: a line for the kind of its cheapest attacker, by its own kind.
THREAT = (
    (P(-16, -14), P(58, 35), P(59, 46), P(67, 30), P(50, 19)),
    (P(-2, 20), P(1, 0), P(37, 34), P(62, 23), P(54, 17)),
    (P(2, 17), P(17, 37), P(-1, 0), P(48, 32), P(61, 44)),
    (P(-6, 18), P(7, 15), P(11, 18), P(-2, -1), P(83, 33)),
    (P(-4, 19), P(-4, 6), P(-8, 8), P(0, 7), P(-1, 0)),
    (P(16, 20), P(9, 14), P(16, 9), P(12, 5), P(0, 0)),
)
UNGUARDED = (P(19, 40), P(22, 24), P(20, 20), P(24, 12), P(10, 9))  # besides, if nothing guards it
AFTER_PAWN_STEP = P(20, 20)  # for each piece that a safe step of a pawn would attack
PINNED = P(36, 51)  # for each piece that stands alone between the enemy king and an attacker

ISOLATED = P(-6, -3)
DOUBLED = P(-5, -23)
BACKWARD = P(-1, 1)
EXPOSED = P(-4, -10)  # besides, for an isolated or backward pawn with no enemy pawn ahead of it
# By rank.
SUPPORTED = (P(0, 0), P(0, 0), P(15, 7), P(17, 2), P(19, 12), P(32, 50), P(45, 68), P(0, 0))
SIDE_BY_SIDE = (P(0, 0), P(5, -2), P(7, 7), P(6, 9), P(7, 23), P(45, 79), P(53, 79), P(0, 0))
PASSED = (P(0, 0), P(-12, -1), P(-13, 11), P(-32, 52), P(2, 86), P(77, 116), P(95, 193), P(0, 0))
FREE_TO_ADVANCE = (P(0, 0), P(-8, 9), P(3, 6), P(3, 7), P(0, 23), P(12, 52), P(32, 109), P(0, 0))
FREE_TO_PROMOTE = (P(0, 0), P(-8, 9), P(-12, 13), P(-6, 19), P(0, 36), P(-1, 30), P(3, 26), P(0, 0))
# For each step from a king to the square ahead of a passed pawn.
OWN_KING_FAR = (P(0, 0), P(-9, 3), P(0, -3), P(10, -13), P(4, -17), P(-25, -8), P(-8, -27), P(0, 0))
ENEMY_KING_FAR = (P(0, 0), P(4, 2), P(-4, 9), P(-7, 16), P(-10, 29), P(-9, 44), P(-8, 62), P(0, 0))
KING_IN_FRONT = P(-3, -3)  # for each rank of a passed pawn that has the enemy king in its way
ROOK_BEHIND = P(19, 27)

# For each of the three files at the king: no pawn ahead, or the nearest 1, 2 or more ranks ahead.
SHIELD = (P(-31, 20), P(-6, 0), P(-12, 7), P(-20, 12))
MAY_CASTLE = P(-4, -13)  # in place of the shield
# For each of the three files at the enemy king: no pawn coming, or the nearest 1, 2, 3 or more ranks away.
STORM = (P(-2, -1), P(-2, 5), P(13, 0), P(-2, -3), P(-3, -3))
# By kind: for each square attacked next to the enemy king, times the number of pieces that attack there.
# It counts twice for a side that has a queen.
KING_PRESSURE = (P(0, 0), P(1, -1), P(2, 2), P(4, 0), P(0, 6))
# For having a safe check: by a knight, a bishop, a rook, a queen, and a queen right beside the king.
SAFE_CHECK = (P(53, 7), P(7, 27), P(59, 4), P(16, 61), P(68, 30))
# For a side that has a queen: for each square on an open line to the enemy king.
OPEN_TO_QUEEN = P(1, 8)
# And by the number of squares next to that king which are attacked, and guarded by no piece but a queen.
WEAK_SQUARES = (P(-4, 2), P(-4, 6), P(5, 3), P(7, -1))
# fmt: on
