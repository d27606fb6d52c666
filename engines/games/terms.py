"""What the games share in listing an evaluation's terms."""

from collections.abc import Callable, Iterable

from engines.model.evaluation import Term
from engines.rules import FIRST, SECOND


def terms_from(
    names: Iterable[str],
    scores_of: Callable[[int], Iterable[float]],
    cells_of: Callable[[int], Iterable[Iterable[int]]],
) -> list[Term]:
    """Given a side, each function has one answer for each name."""
    rows = zip(names, scores_of(FIRST), scores_of(SECOND), cells_of(FIRST), cells_of(SECOND), strict=True)
    return [
        Term(name, first, second, cells=(frozenset(first_cells), frozenset(second_cells)))
        for name, first, second, first_cells, second_cells in rows
    ]


def bits_in(bits: int) -> list[int]:
    return [bit for bit in range(bits.bit_length()) if bits >> bit & 1]
