"""Sets of up to 64 things, one bit for each. Compiled, each of these functions is one machine instruction.

Only 63 bits of an integer mean the same to Python and to the machine, so the last bit is the sign: a set
that holds it is negative. `&`, `|`, `^` and `~` work on such a set as on any other.
"""

ALL_64 = 2**64 - 1
LAST_BIT = -(2**63)


def count_of(bits: int) -> int:
    return (bits & ALL_64).bit_count()


def first_of(bits: int) -> int:
    """The place of the lowest bit, in a set that is not empty."""
    return (bits & -bits).bit_length() - 1


def without_first(bits: int) -> int:
    return 0 if bits == LAST_BIT else bits & bits - 1
