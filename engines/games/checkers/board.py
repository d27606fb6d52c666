"""The checkers board as bits. A set of squares is one integer; these are the bits, seen from Black's side:

  34  33  32  31      The bits 8, 17 and 26 are left out. With those gaps, every diagonal
30  29  28  27        neighbour is 4 or 5 bits away, and a step off the side of the board lands
  25  24  23  22      in a gap. So one shift moves all of a player's pieces at once.
21  20  19  18
  16  15  14  13      The squares' numbers, 1 to 32, run in the same order as the bits.
12  11  10   9
   7   6   5   4
 3   2   1   0
"""

NUMBERS = range(1, 33)
BITS = 35
STEPS = (-5, -4, 4, 5)  # the four directions: two down, towards Black's home, and two up


def bit_of(number: int) -> int:
    return number - 1 + (number - 1) // 8


def number_of(bit: int) -> int:
    return bit + 1 - bit // 9


def squares(*numbers: int) -> int:
    return sum(1 << bit_of(number) for number in numbers)


def numbers_in(bits: int) -> list[int]:
    return [number_of(bit) for bit in range(bits.bit_length()) if bits >> bit & 1]


def place_of(number: int) -> tuple[int, int]:
    """A square's column from the left and row from the bottom, seen from Black's side."""
    row, index = divmod(number - 1, 4)
    return 6 - 2 * index + row % 2, row


BOARD = squares(*NUMBERS)
HOME_ROWS = (squares(1, 2, 3, 4), squares(29, 30, 31, 32))  # Black's, White's
END_ROWS = HOME_ROWS[0] | HOME_ROWS[1]


def lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def above(bits: int) -> int:
    """The squares one step up from any of these."""
    return (bits << 4 | bits << 5) & BOARD


def below(bits: int) -> int:
    return (bits >> 4 | bits >> 5) & BOARD
