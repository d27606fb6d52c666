"""The evaluations' weights, in hundredths of a man."""

MAN, KING, CAPTURE_DUE = 100, 150, 70
EXCHANGE, KING_DISTANCE, KING_ROOM, SHELTER = 50, 6, 3, 18
KNOWN_WIN, PLY_TO_WIN = 220, 2

# The rest are fitted, and written here, by `python -m benchmarks.fitting.fit_checkers`.
BRIDGE = 27
CENTRAL_KING = 11
ADVANCE = 3  # for each row, once the opponent has no men
CLEAR_WAY = 12
ONLY_KINGS = 5
SAFE_SQUARE = 3
CRAMP = -10  # for each safe square short of three
STUCK_KINGS = -18

# What a man gains by standing on each of the squares 1 to 28, counted from its own side, four to a row.
ON_A_FULL_BOARD = (
     35,  69,  36,  31,
     31,  44,  47,  26,
     22,  32,  18,  17,
     10,   9,  16,  -6,
    -14, -11, -12, -13,
      0,  -6, -33, -24,
     19,   9,   6, -30,
)  # fmt: skip
ON_A_BARE_BOARD = (
      6,  20,  13, -12,
     -4,  -1,   0, -24,
    -10, -15, -13,  -3,
      2,  -2,   1,   2,
      3,   7,   3,  10,
      4,  17,  26,  13,
     21,  22,  22,  10,
)  # fmt: skip
