"""The arithmetic of Star1: pruning at a chance node, when no value can lie outside a known range.

Bruce Ballard, "The *-Minimax Search Procedure for Trees Containing Chance Nodes" (1983).
"""

from math import inf

from engines import rules
from engines.algorithms.depth_first.bounds import bound_mean
from engines.algorithms.depth_first.deepening.memory import Deepening
from engines.algorithms.depth_first.nodes import skip_the_rest
from engines.algorithms.depth_first.recorder import STAR1
from engines.rules import FIRST

ROUNDING = 1e-9  # of the range. A roll's window is this much wider, so that rounding cannot cause a cut


def value_range(search: Deepening, ply: int) -> tuple[float, float]:
    """The least and the most that a roll can be worth to MAX."""
    lowest, highest = rules.value_range(search.path.states[ply])
    return (lowest, highest) if search.max_player == FIRST else (-highest, -lowest)


def window_for_roll(
    chance: float, least: float, most: float, alpha: float, beta: float, lowest: float, highest: float
) -> tuple[float, float]:
    """Below this window the roll keeps the mean under α, and above it the mean is over β.

    The other rolls add between `least` and `most` to the mean. A limit that no roll can reach is left open.
    """
    slack = ROUNDING * (highest - lowest)
    low, high = (alpha - most) / chance - slack, (beta - least) / chance + slack
    return min(low, highest) if low >= lowest else -inf, max(high, lowest) if high <= highest else inf


def cut_rolls(search: Deepening, ply: int, floor: float, ceiling: float) -> float:
    """The mean is known to be outside the window. Its range has one open end; the other is its value."""
    bound_mean(search.bounds, ply, floor, ceiling)
    skip_the_rest(search, ply, STAR1)
    return ceiling if floor == -inf else floor
