"""The window from α to β, as the side to move sees it. MAX's part is α, and MIN's is β."""

from engines.algorithms.depth_first.bounds import MAX
from engines.model.values import EPSILON


def sure_value(role: int, alpha: float, beta: float) -> float:
    """What the side to move is sure of already. A move must beat this to matter."""
    return alpha if role == MAX else beta


def cut_value(role: int, alpha: float, beta: float) -> float:
    """What the opponent is sure of. Reaching this causes a cut."""
    return beta if role == MAX else alpha


def lead_over(role: int, value: float, other: float) -> float:
    """How much better `value` is than `other`, for the side to move."""
    return value - other if role == MAX else other - value


def improved_by(role: int, value: float, amount: float) -> float:
    return value + amount if role == MAX else value - amount


def narrowed(role: int, alpha: float, beta: float, best: float) -> tuple[float, float]:
    return (max(alpha, best), beta) if role == MAX else (alpha, min(beta, best))


def null_window(role: int, value: float) -> tuple[float, float]:
    """It asks only whether the side to move can beat `value`, and not by how much."""
    return (value, value + EPSILON) if role == MAX else (value - EPSILON, value)


def has_null_window(value: float) -> bool:
    """An infinite value has none, nor has one so large that EPSILON is lost in it."""
    return value - EPSILON < value < value + EPSILON


def is_null(alpha: float, beta: float) -> bool:
    return beta - alpha < 2 * EPSILON  # not just EPSILON, because of rounding
