"""xorshift128+, the generator behind the dice that a search imagines.

Sebastiano Vigna, "Further scramblings of Marsaglia's xorshift generators" (2017), with the shifts
23, 18 and 5. Each 64-bit word is held as two halves, to stay within 63 bits.
"""

from engines.structs import Struct

HALF = 2**32 - 1


class Xorshift(Struct):
    high_0: int
    low_0: int
    high_1: int
    low_1: int


def next_word(generator: Xorshift) -> tuple[int, int]:
    """The next 64 bits: the high half and the low half."""
    high, low = generator.high_0, generator.low_0
    other_high, other_low = generator.high_1, generator.low_1
    low_sum = low + other_low
    high_sum = high + other_high + (low_sum >> 32)

    high ^= (high << 23 | low >> 9) & HALF
    low ^= low << 23 & HALF
    generator.high_0, generator.low_0 = other_high, other_low
    generator.high_1 = high ^ other_high ^ high >> 18 ^ other_high >> 5
    generator.low_1 = (
        low ^ other_low ^ (low >> 18 | high << 14) & HALF ^ (other_low >> 5 | other_high << 27) & HALF
    )
    return high_sum & HALF, low_sum & HALF


def next_fraction(generator: Xorshift) -> float:
    """From 0 up to 1, made from the high bits, which are the better ones."""
    return next_word(generator)[0] / 2**32


def start_from(generator: Xorshift, seed: int) -> None:
    """Spread a 32-bit seed over the state, which can then never be all zero."""
    generator.high_0 = scrambled(seed)
    generator.low_0 = scrambled(generator.high_0)
    generator.high_1 = scrambled(generator.low_0)
    generator.low_1 = scrambled(generator.high_1)


def scrambled(bits: int) -> int:
    for _ in range(2):
        bits = ((bits ^ bits >> 16) * 1_664_525 + 1_013_904_223) & HALF
    return bits ^ bits >> 15
