"""The numbers that the minimax family passes up the tree, always from MAX's viewpoint.

A won game is worth WIN, and each ply on the way up takes one off, so a quick win beats a slow one
and a slow loss beats a quick one. WIN is far above any evaluation; cards show it as 10.
"""

from math import log10

from engines import rules

WIN = 1e9
DIGITS = 14  # that a sum of a few products of floats can be trusted to
EPSILON = 2**-20  # the width of a null window. Even a won game's value changes when this is added
PROVEN = WIN - 10_000  # values beyond this are proven wins or losses, not estimates


def is_proven(value: float) -> bool:
    return abs(value) > PROVEN


def toward_zero(value: float) -> float:
    """A child's value as its parent sees it: one ply further from the end."""
    if not is_proven(value):
        return value
    return value - 1 if value > 0 else value + 1


def away_from_zero(value: float) -> float:
    """The opposite: what a child must score for its parent to score `value`."""
    if not is_proven(value):
        return value
    return value + 1 if value > 0 else value - 1


def for_averaging(value: float) -> float:
    """Dice average wins with estimates, so a win must be brought onto the evaluation's scale."""
    if not is_proven(value):
        return value
    return rules.SURE_WIN if value > 0 else -rules.SURE_WIN


def without_noise(mean: float) -> float:
    """So that 0.2 × 3 + 0.8 × 3 ties with 3, as it does on paper."""
    return round(mean, DIGITS - int(log10(max(1.0, abs(mean)))))
