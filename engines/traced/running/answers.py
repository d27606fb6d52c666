"""Finds the move in whatever a search hands back: `4`, `(1, 2)`, `(column, score)`, a new board, a node…"""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import pairwise
from typing import Any

from engines.model.game import Position
from engines.traced.running.forms import BoardForm, attributes_of, readers_within

Meaning = tuple[tuple[Any, ...], Hashable]  # where in the answer the move is, and how it is written
MAX_PARTS = 12
WHOLE_ANSWER = ("answer",)


def meanings(
    form: BoardForm, position: Position, key: Any, places: dict[str, Any], levels: int = 2
) -> dict[Meaning, int]:
    """Every legal move that can be read from `places`, simplest reading first. `key` is the position's."""
    found: dict[Meaning, int] = {}
    for name, value in places.items():
        for path, part in _parts((name,), value, levels):
            for way, move in form.moves_in(part, position):
                found.setdefault((path, way), move)
        for _, read in readers_within(form, value, 3):
            if (step := form.step(key, read(value), position.to_move)) and step.is_regular:
                found.setdefault(((name,), "board"), step.move)
    return {meaning: move for meaning, move in found.items() if move in position.moves}


def agreed_meaning(answers: list[tuple[dict[Meaning, int], int | None]]) -> Meaning | None:
    """The reading that gives a legal move in most positions. `answers` has each one's winning move too."""
    legal = Counter(meaning for found, _ in answers for meaning in found)
    wins = Counter(
        meaning for found, winning in answers for meaning, move in found.items() if move == winning
    )
    best = max(legal, key=lambda meaning: (legal[meaning], wins[meaning]), default=None)
    return best if best and 2 * legal[best] > len(answers) else None


def _parts(path: tuple[Any, ...], value: Any, levels: int) -> Iterator[tuple[tuple[Any, ...], Any]]:
    yield path, value
    if not levels:
        return
    parts: dict[Any, Any] = value if isinstance(value, dict) else attributes_of(value)
    if isinstance(value, list | tuple) and len(value) <= 4:
        parts = dict(enumerate(value))
    if len(parts) <= MAX_PARTS:
        names = list(parts)
        if len(names) > 2 or not isinstance(value, list | tuple):  # [row, column, score], or an object
            for one, other in pairwise(names):
                yield (*path, one, other), (parts[one], parts[other])
        for name, part in parts.items():
            if name != "parent":
                yield from _parts((*path, name), part, levels - 1)
