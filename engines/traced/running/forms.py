"""What the tracer must know of a file's boards: how to copy one, and which move leads from one to another."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from engines.model.game import Position

Reader = Callable[[Any], Any]  # from a board to a key: a copy of it that never changes


class Step(NamedTuple):
    move: int
    is_regular: bool = True  # the right side's piece, in a place that the rules allow


class BoardForm(ABC):
    @abstractmethod
    def reader(self, value: Any) -> Reader | None:
        """If `value` is a board, a function that gives the key of any board of that shape."""

    @abstractmethod
    def step(self, before: Any, after: Any, side: int) -> Step | None:
        """The one move that leads from one key to the other. By the rules, it is `side`'s."""

    def is_same(self, before: Any, after: Any) -> bool:
        """For keys that are not equal: whether they are the same board even so."""
        return False

    def text(self, key: Any) -> str:
        return str(key)

    def moves_in(self, answer: Any, position: Position) -> Iterator[tuple[Hashable, int]]:
        """Each move that `answer` may mean, with a name for that way of writing moves."""
        return iter(())


def attributes_of(value: Any) -> dict[str, Any]:
    """Of an object of the file's own, or a named tuple."""
    if isinstance(value, tuple):
        return dict(zip(getattr(value, "_fields", ()), value, strict=False))
    if callable(value) or type(value).__name__ in ("module", "StandInModule"):
        return {}
    slots = getattr(type(value), "__slots__", ())
    return {name: getattr(value, name, None) for name in slots} | dict(getattr(value, "__dict__", {}))


def readers_within(form: BoardForm, value: Any, levels: int = 2) -> Iterator[tuple[int, Reader]]:
    """A reader for each board that `value` is or holds, with how many levels down it is."""
    if read := form.reader(value):
        yield 0, read
    elif levels:
        parts: list[tuple[Reader, Any]] = [
            (attrgetter(name), part) for name, part in attributes_of(value).items() if name.isidentifier()
        ]
        if type(value) in (tuple, list, dict) and len(value) < 6:  # such as (board, player)
            keys = value if isinstance(value, dict) else range(len(value))
            parts += [(itemgetter(key), value[key]) for key in keys]
        for get, part in parts:
            for level, inner in readers_within(form, part, levels - 1):
                yield level + 1, chained(get, inner)


def chained(first: Reader, then: Reader) -> Reader:
    return lambda value: then(first(value))
