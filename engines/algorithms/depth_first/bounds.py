"""What a depth-first search knows of each node's true value: a range, carried up from its children.

This is sharper than comparing a value with alpha and beta. A node whose every move was searched to
the end is exact, even outside the window.
"""

from math import inf

from engines.algorithms.depth_first.path import MAX_PLY
from engines.model.values import toward_zero
from engines.structs import Floats, Ints, Struct, column

# Who chooses at a node.
LEAF, MAX, MIN, DICE = 0, 1, 2, 3
SETTLED = 4  # nobody: like a leaf, but its value may be only a bound
BOUNDED_DICE = 5  # the dice, whose mean is known only as a bound


class Bounds(Struct):
    """One entry for each ply of the path being searched."""

    role: Ints = column("q", MAX_PLY)
    moves_left: Ints = column("q", MAX_PLY)
    floor: Floats = column("d", MAX_PLY)  # the true value is known to lie between these two
    ceiling: Floats = column("d", MAX_PLY)
    previous_floor: Floats = column("d", MAX_PLY)  # as they were before the latest child
    previous_ceiling: Floats = column("d", MAX_PLY)


def start_moves(bounds: Bounds, ply: int, role: int, count: int) -> None:
    bounds.role[ply], bounds.moves_left[ply] = role, count
    bounds.floor[ply] = bounds.ceiling[ply] = -inf if role == MAX else inf


def add_choice(bounds: Bounds, ply: int, floor: float, ceiling: float) -> None:
    """The side to move may choose something whose value is in this range."""
    old_floor = bounds.previous_floor[ply] = bounds.floor[ply]
    old_ceiling = bounds.previous_ceiling[ply] = bounds.ceiling[ply]
    if bounds.role[ply] == MAX:
        bounds.floor[ply], bounds.ceiling[ply] = max(old_floor, floor), max(old_ceiling, ceiling)
    else:
        bounds.floor[ply], bounds.ceiling[ply] = min(old_floor, floor), min(old_ceiling, ceiling)


def forget_latest_choice(bounds: Bounds, ply: int) -> None:
    bounds.floor[ply], bounds.ceiling[ply] = bounds.previous_floor[ply], bounds.previous_ceiling[ply]


def add_unsearched_moves(bounds: Bounds, ply: int) -> None:
    """One of them might have been better still."""
    if bounds.role[ply] == MAX:
        bounds.ceiling[ply] = inf
    else:
        bounds.floor[ply] = -inf


def settle(bounds: Bounds, ply: int, floor: float, ceiling: float) -> None:
    """The node needs no children, since its value is known well enough."""
    bounds.role[ply], bounds.floor[ply], bounds.ceiling[ply] = SETTLED, floor, ceiling


def bound_mean(bounds: Bounds, ply: int, floor: float, ceiling: float) -> None:
    bounds.role[ply], bounds.floor[ply], bounds.ceiling[ply] = BOUNDED_DICE, floor, ceiling


def range_of(bounds: Bounds, ply: int, value: float) -> tuple[float, float]:
    """Of a finished node that returns `value`."""
    role = bounds.role[ply]
    if role in (MAX, MIN):
        return toward_zero(bounds.floor[ply]), toward_zero(bounds.ceiling[ply])
    return (bounds.floor[ply], bounds.ceiling[ply]) if role >= SETTLED else (value, value)
