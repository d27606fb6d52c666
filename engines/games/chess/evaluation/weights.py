"""The weights of `positional`, in hundredths of a pawn. benchmarks/fitting/fit_chess.py rewrites them.

Each is a pair: what it is worth with a full board, and with only kings and pawns left. A table by kind
starts with the pawn, and one by rank with the side's own first rank.
"""

from engines.games.chess.evaluation.phases import pair as P  # noqa: N812

# fmt: off
PIECE_VALUES = (P(85, 114), P(314, 394), P(341, 398), P(432, 662), P(997, 1081))
BISHOP_PAIR = P(26, 50)
# For each pawn, when there are no other pieces; or only a bishop each, on different colours.
PAWN_ENDING = P(0, 29)
OPPOSITE_BISHOPS = P(1, -20)

# By kind, and by square: a line for each rank, from the edge to the middle. The other half is its mirror.
SQUARE_VALUES = (
    (  # pawn
        P(0, 0), P(0, 0), P(0, 0), P(0, 0),
        P(-14, 16), P(-2, 12), P(-8, 14), P(-11, 18),
        P(-17, 7), P(-16, 1), P(-12, 5), P(-12, 10),
        P(-19, 26), P(-28, 25), P(6, -1), P(13, 5),
        P(1, 31), P(-7, 24), P(-5, 12), P(16, 16),
        P(5, 38), P(4, 29), P(-10, 5), P(10, 5),
        P(8, 51), P(12, 45), P(5, 56), P(25, 31),
        P(0, 0), P(0, 0), P(0, 0), P(0, 0),
    ),
    (  # knight
        P(-37, -29), P(-26, -7), P(-26, -17), P(-11, -16),
        P(-18, -25), P(2, -21), P(-5, -15), P(-8, -14),
        P(-23, -15), P(5, 1), P(-2, -3), P(6, -1),
        P(1, -9), P(0, -4), P(19, 5), P(4, 34),
        P(-3, -15), P(3, 10), P(11, 14), P(15, 11),
        P(4, -18), P(0, 0), P(-1, 2), P(17, 16),
        P(-13, -39), P(-11, -4), P(-8, -9), P(10, -2),
        P(-46, -42), P(-10, -22), P(-4, -17), P(1, -11),
    ),
    (  # bishop
        P(-29, -6), P(-33, -11), P(-16, 5), P(-26, 2),
        P(3, -8), P(8, -17), P(-15, 0), P(3, 0),
        P(-3, 0), P(-4, 1), P(17, 4), P(-1, 2),
        P(-10, -8), P(-20, 7), P(2, 21), P(23, 17),
        P(-2, -13), P(4, 11), P(7, 9), P(9, 0),
        P(10, 6), P(1, 11), P(-7, 12), P(2, 7),
        P(-4, 0), P(2, -9), P(7, 17), P(-2, 1),
        P(-4, -12), P(-9, -4), P(-4, -13), P(-2, 11),
    ),
    (  # rook
        P(-9, 3), P(-8, 1), P(7, 3), P(11, -6),
        P(-21, 2), P(-7, 1), P(-10, -6), P(0, -1),
        P(-25, 16), P(-4, 19), P(-17, 15), P(-8, 4),
        P(-16, 11), P(-6, 20), P(0, 21), P(2, 10),
        P(5, 26), P(-1, 24), P(15, 17), P(7, 9),
        P(-6, 21), P(7, 18), P(3, 19), P(19, 19),
        P(9, 24), P(-11, 25), P(28, 22), P(36, 14),
        P(2, 27), P(1, 23), P(8, 25), P(9, 24),
    ),
    (  # queen
        P(1, -12), P(11, -8), P(-17, -9), P(-3, -10),
        P(11, -3), P(1, -12), P(16, -7), P(-3, 3),
        P(-3, -8), P(7, -3), P(6, 11), P(-3, 17),
        P(-12, -8), P(-9, 7), P(-1, 11), P(-7, 21),
        P(8, 4), P(-7, 8), P(-2, 9), P(1, 18),
        P(-9, -3), P(-4, -3), P(2, 10), P(8, 11),
        P(9, -1), P(-20, -4), P(8, 2), P(-5, 7),
        P(-7, -11), P(3, -7), P(6, -5), P(-2, 0),
    ),
    (  # king
        P(-5, -36), P(10, -25), P(-17, -26), P(-47, -6),
        P(1, -17), P(8, -13), P(1, -4), P(-36, -3),
        P(-13, -11), P(1, -3), P(-23, -2), P(-46, 9),
        P(-48, 11), P(-25, 13), P(-64, 11), P(-87, 17),
        P(-78, -3), P(-59, 11), P(-89, 26), P(-100, 19),
        P(-73, 8), P(-57, 4), P(-90, 35), P(-101, 21),
        P(-75, -15), P(-59, 16), P(-91, 10), P(-103, 15),
        P(-75, -27), P(-63, -22), P(-91, -10), P(-101, -1),
    ),
)
EARLY_QUEEN = P(-6, -16)  # for each knight or bishop left at home once the queen is out
OUTPOST = P(11, 8)  # for a knight or bishop in the enemy's half that a pawn guards
KING_FAR_FROM_PAWNS = P(-8, -9)  # for each step to its own nearest pawn, after the first

# By kind, for each safe square more than the usual; and besides, for each that a piece lacks of three.
MOBILITY = (P(0, 0), P(5, 1), P(1, 3), P(3, 4), P(2, 10))
CRAMPED = (P(0, 0), P(-1, -26), P(-6, -9), P(-3, -20), P(-1, -10))
OPEN_FILE = P(43, 5)  # for a rook
HALF_OPEN_FILE = P(28, 13)
BAD_BISHOP = P(-5, 2)  # for each of its own pawns on a bishop's colour
TEMPO = P(20, 6)  # for having the move

# For each enemy piece under attack: a line for the kind of its cheapest attacker, by its own kind.
THREAT = (
    (P(-9, -7), P(54, 33), P(56, 42), P(65, 29), P(53, 19)),
    (P(-1, 21), P(1, 0), P(32, 35), P(59, 21), P(51, 16)),
    (P(3, 12), P(14, 31), P(-2, 0), P(43, 26), P(57, 43)),
    (P(-3, 18), P(0, 14), P(13, 25), P(0, 0), P(74, 30)),
    (P(-2, 14), P(-3, 8), P(-8, 5), P(-2, 7), P(0, 0)),
    (P(17, 18), P(12, 13), P(8, 7), P(11, 10), P(0, 0)),
)
UNGUARDED = (P(21, 37), P(15, 22), P(17, 16), P(14, 7), P(5, 7))  # besides, if nothing guards it
AFTER_PAWN_STEP = P(15, 19)  # for each piece that a safe step of a pawn would attack
PINNED = P(31, 51)  # for each piece that stands alone between the enemy king and an attacker

ISOLATED = P(-11, -11)
DOUBLED = P(-7, -17)
# By rank.
SUPPORTED = (P(0, 0), P(0, 0), P(12, 3), P(17, 3), P(14, 6), P(31, 40), P(43, 64), P(0, 0))
SIDE_BY_SIDE = (P(0, 0), P(4, -3), P(7, 10), P(5, 3), P(10, 19), P(45, 71), P(52, 76), P(0, 0))
PASSED = (P(0, 0), P(-6, 0), P(-20, 9), P(-35, 49), P(2, 81), P(69, 102), P(90, 173), P(0, 0))
FREE_TO_ADVANCE = (P(0, 0), P(-11, 11), P(0, 6), P(8, 3), P(4, 24), P(11, 52), P(29, 95), P(0, 0))
FREE_TO_PROMOTE = (P(0, 0), P(-6, 5), P(-11, 7), P(0, 14), P(2, 31), P(-1, 29), P(1, 15), P(0, 0))
# For each step from a king to the square ahead of a passed pawn.
OWN_KING_FAR = (P(0, 0), P(-14, 3), P(9, -9), P(17, -17), P(-1, -18), P(-13, -9), P(-4, -29), P(0, 0))
ENEMY_KING_FAR = (P(0, 0), P(4, -2), P(-3, 9), P(-6, 14), P(-4, 23), P(-11, 35), P(-8, 53), P(0, 0))
ROOK_BEHIND = P(11, 27)

# For each of the three files at the king: no pawn ahead, or the nearest 1, 2 or more ranks ahead.
SHIELD = (P(-32, 16), P(-3, 0), P(-9, 7), P(-20, 13))
MAY_CASTLE = P(-6, -12)  # in place of the shield
# By kind: for each square attacked next to the enemy king, times the number of pieces that attack there.
# It counts twice for a side that has a queen.
KING_PRESSURE = (P(0, 0), P(1, -2), P(2, 1), P(3, 0), P(1, 8))
# For having a safe check: by a knight, a bishop, a rook, a queen, and a queen right beside the king.
SAFE_CHECK = (P(47, 5), P(12, 24), P(58, 8), P(16, 53), P(57, 23))
# For a side that has a queen: for each square on an open line to the enemy king, and each step to that king.
OPEN_TO_QUEEN = P(2, 4)
QUEEN_FAR = P(-3, -13)
# fmt: on
