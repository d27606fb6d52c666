"""`rays`: how promising each disc is.

From each disc, look along seven directions (not straight down) at the four cells that start there.
A ray that leaves the board or meets an opposing disc is worth nothing; any other scores by how
many of its cells are filled. Bit operations look at all the rays of one direction at once.
"""

from engines.games.connect4.rules import (
    ACROSS,
    FALLING,
    FULL_BOARD,
    RED,
    RISING,
    TO_MOVE,
    UP,
    YELLOW,
    discs_of,
    playable_cells,
)
from engines.rules import State

STEPS = (UP, ACROSS, RISING, FALLING)
RAY_NAMES = ("one disc", "two discs", "three discs", "three, and can win now", "four discs")
RAY_SCORES = (1, 2, 5, 2_500, 10_000)


def count_rays(state: State, side: int) -> tuple[int, int, int, int, int]:
    """How many rays of each kind in RAY_NAMES a player has."""
    own = discs_of(state, side)
    free = FULL_BOARD & ~discs_of(state, 1 - side)
    playable = playable_cells(state) if state[TO_MOVE] == side else 0
    ones = twos = threes = winning = fours = 0
    for step in STEPS:
        # A run of four cells is named by its lowest bit; a, b, c and d say which of them hold a disc.
        a, b, c, d = own, own >> step, own >> 2 * step, own >> 3 * step
        open_runs = free & free >> step & free >> 2 * step & free >> 3 * step
        can_fill = playable | playable >> step | playable >> 2 * step | playable >> 3 * step
        odd = a ^ b ^ c ^ d
        several = a & b | c & d | (a | b) & (c | d)
        full = a & b & c & d
        # A run is a ray from either end that holds a disc, except that none points down.
        for rays in (open_runs & a, open_runs & d if step != UP else 0):
            ones += (rays & ~several).bit_count()
            twos += (rays & several & ~odd & ~full).bit_count()
            threes += (rays & several & odd & ~can_fill).bit_count()
            winning += (rays & several & odd & can_fill).bit_count()
            fours += (rays & full).bit_count()
    return ones, twos, threes, winning, fours


def rays(state: State) -> float:
    red, yellow = count_rays(state, RED), count_rays(state, YELLOW)
    total = 0.0
    for kind in range(len(RAY_SCORES)):
        total += RAY_SCORES[kind] * (red[kind] - yellow[kind])
    return total
