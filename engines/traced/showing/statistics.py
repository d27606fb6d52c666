"""What the nodes of a traced search carry: the file's own numbers, in its own units."""

from dataclasses import dataclass, replace
from math import inf
from typing import Any

from engines.inspection.score import Bound, plain_number
from engines.inspection.statistics import Statistics, Tag, Tally

WRONG_BOARD = Tag("wrong board", "the rules give another board than the one that it searched")
NOT_UNDONE = Tag("not undone", "the call left the board changed")
TAGS = (WRONG_BOARD, NOT_UNDONE)


@dataclass(frozen=True, slots=True)
class Returned(Statistics):
    """The value that a call returned."""

    returned: float | None = None
    lead: float = 0.0  # from −1 to +1: how good the file takes that value to be for the side that searched
    bound: Bound = Bound.EXACT  # in the file's own numbers
    window: tuple[float, float] | None = None  # that the call was given
    has_unsearched_moves: bool = False
    label: Tag | None = None

    columns = ("Returned", "Nodes", "")
    legend = ("1", "what the code returned")
    pruned_meaning = "the code did not search it"

    @property
    def number(self) -> float | None:
        return self.returned

    @property
    def is_bound(self) -> bool:
        return self.bound is not Bound.EXACT

    @property
    def was_cut(self) -> bool:
        return self.has_unsearched_moves

    @property
    def tag(self) -> Tag | None:
        return self.label

    @property
    def value(self) -> float:
        return -inf if self.returned is None or self.is_bound else self.lead

    def merit(self, for_max: bool = True) -> float:
        return self.value if for_max or self.value == -inf else -self.value

    def strength(self, is_best: bool) -> float | None:
        return None if self.is_bound and not is_best else (self.lead + 1) / 2

    def favoured_side(self, mover: int, max_player: int, sides: int) -> int | None:
        if self.lead > 0:
            return max_player
        return 1 - max_player if self.lead < 0 and sides == 2 else None

    def headline(self, raw: bool = False) -> str:
        return "" if self.returned is None else short_number(self.returned)

    def remark(self, is_finished: bool) -> str:
        return "only a bound" if is_finished and self.is_bound else ""

    def variables(self, raw: bool, on_entry: bool) -> tuple[str, ...]:
        if self.window is None:
            return ()
        return f"α = {short_number(self.window[0])}", f"β = {short_number(self.window[1])}"

    def as_json(self) -> dict[str, Any]:
        if self.returned is None:
            return {}
        number = finite(self.returned)
        return {"score": number, "value": number, "bound": self.bound.value}

    @classmethod
    def chart(cls, results: Any, side: str, means: bool, raw: bool) -> Any:
        """By the number returned, where `value` is for ranking."""
        numbers = [_Number(max(-1e9, min(each.returned or 0, 1e9))) for each in results]
        axis, points = _Number.chart(numbers, side, means, raw)
        return replace(axis, title="What each move returned"), points


@dataclass(frozen=True, slots=True)
class _Number(Statistics):
    returned: float

    @property
    def number(self) -> float:
        return self.returned

    def headline(self, raw: bool = False) -> str:
        return short_number(self.returned)


@dataclass(frozen=True, slots=True)
class NodeCounts(Tally):
    """The counts on one of the file's own node objects. Its wins may be below zero, or for either side."""

    side: int | None = None  # that they favour, as the file reads them

    legend = ("0.60", "its own wins ÷ visits")
    has_means_chart = False

    def favoured_side(self, mover: int, max_player: int, sides: int) -> int | None:
        return self.side

    def headline(self, raw: bool = False) -> str:
        return f"{self.mean:.2f}".replace("-", "−")


def short_number(value: float) -> str:
    """A card has room for about seven characters, and a win is often scored as 100000000000."""
    if abs(value) >= 1e7 and abs(value) != inf:
        return f"{value:.2g}".replace("e+0", "e").replace("e+", "e").replace("-", "−")
    return plain_number(round(value, 3) if abs(value) > 0.01 else value)


def finite(value: float | None) -> float | None:
    """For JSON, which has no infinity; and a whole number is written as one."""
    if value is None or abs(value) == inf:
        return None
    return int(value) if value == int(value) else value
