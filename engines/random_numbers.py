"""Random numbers that come out the same in Python and in compiled code.

This is Marsaglia's multiply-with-carry: one multiplication a number, a period near 2**62, and
never more than 63 bits, past which Python's integers and the machine's behave differently.
"""

from random import Random

from engines.structs import Struct

MULTIPLIER = 2_083_801_278  # both MULTIPLIER * 2**32 - 1 and MULTIPLIER * 2**31 - 1 are prime
LOW_BITS = 2**32 - 1


class Generator(Struct):
    state: int


def seed_generator(generator: Generator, seed: int) -> None:
    # Neighbouring seeds must not give related sequences. As text, -1 and 1 are different seeds too.
    generator.state = Random(str(seed)).randrange(1, MULTIPLIER * 2**32 - 1)


def random_bits(generator: Generator) -> int:
    """The next 32 random bits."""
    generator.state = MULTIPLIER * (generator.state & LOW_BITS) + (generator.state >> 32)
    return generator.state & LOW_BITS


def random_below(generator: Generator, limit: int) -> int:
    return (random_bits(generator) * limit) >> 32
