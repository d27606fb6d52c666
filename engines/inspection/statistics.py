"""What a search knows of one node. Views show any node through `Statistics`, whatever made it.

`ScoreStatistics` suits a search that backs up values, and `Tally` one that averages results. An algorithm
with other numbers subclasses one of the three in its own folder.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from math import inf
from typing import Any, ClassVar, NamedTuple, Self

from engines.inspection.chart import MARGIN, Axis, Sample, score_chart
from engines.inspection.score import NOT_FULLY_CHECKED, Bound, Score
from engines.rules import CHANCE


class Tone(Enum):
    """What a line of a card says, which decides its size and colour."""

    RESULT = auto()
    SO_FAR = auto()  # a result that may still change
    BOUND = auto()  # not a value, since the node was not fully checked
    MEAN = auto()  # a result for the side that made the move
    DETAIL = auto()
    PRIOR = auto()  # a network's first guess at the move
    UNSEARCHED = auto()
    CHOICE = auto()


class Tag(NamedTuple):
    """A label on a node that the search treated specially."""

    label: str
    meaning: str  # for the legend
    is_looked_up: bool = False  # its result was stored, and not searched; such tags have their own colour


class Statistics:
    """By itself, it stands for a node with no result. A subclass needs to define only `number`."""

    __slots__ = ()

    columns: ClassVar[tuple[str, str, str]] = ("Score", "Nodes", "")  # result, effort and remarks, in a table
    is_for_mover: ClassVar[bool] = False  # results are for the side that made the move, and not for MAX
    is_for_every_side: ClassVar[bool] = False  # a result is one number for each player
    has_priors: ClassVar[bool] = False  # see `prior`
    has_detail_line: ClassVar[bool] = False  # a card needs room for a second line
    least_card_width: ClassVar[int] = 0  # in points
    legend: ClassVar[tuple[str, str] | None] = None  # a sample card's text, and what it means for a {side}
    pruned_meaning: ClassVar[str] = "could not change the choice"  # in the legend
    has_means_chart: ClassVar[bool] = False  # `chart` can show means in place of its usual measure
    most_chart_points: ClassVar[int | None] = None  # on one move's line

    @property
    def number(self) -> float | None:
        """The number that its card leads with."""
        return None

    @property
    def has_result(self) -> bool:
        return self.number is not None

    @property
    def samples(self) -> int:
        """How many trials or games the result averages, if it is an average. More make a thicker edge."""
        return 0

    @property
    def prior(self) -> float | None:
        """The share, from 0 to 1, that a network gave the node's move. It needs no result."""
        return None

    @property
    def is_bound(self) -> bool:
        """Whether the result is only a bound, which must not be ranked among values."""
        return False

    @property
    def is_mere_bound(self) -> bool:
        """Whether it is a bound that leaves even the winner open."""
        return False

    @property
    def was_cut(self) -> bool:
        """Whether the search stopped before it had tried all of the node's moves."""
        return False

    @property
    def tag(self) -> Tag | None:
        return None

    @property
    def highest_value(self) -> float:
        """The most that the node may be worth: more than `value` if the result is a bound."""
        return self.value

    @property
    def value(self) -> float:
        """The result, for sorting. It is −∞ if there is none, or only a bound."""
        return -inf if self.number is None else self.number

    def merit(self, for_max: bool = True) -> float:
        """What siblings are ranked by, highest first. `for_max`: whether MAX chooses among them."""
        return self.value

    def strength(self, is_best: bool) -> float | None:
        """How good the result is, from 0 to 1, if that can be said."""
        return None

    def favoured_side(self, mover: int, max_player: int, sides: int) -> int | None:
        """The side whose colour the node takes. `mover` made its move; it is CHANCE if nobody did."""
        return None

    def headline(self, raw: bool = False) -> str:
        """The result, as its card leads with it. `raw`: in the evaluation's own units."""
        return "" if self.number is None else f"{self.number:.2f}"

    def card_lines(self, raw: bool, is_finished: bool, is_move: bool) -> list[tuple[str, Tone]]:
        """For a node with a result. `is_move`: a side's move leads to it, so it is no root and no roll."""
        if is_finished:
            return [(self.headline(raw), Tone.BOUND if self.is_mere_bound else Tone.RESULT)]
        return [(self.headline(raw), Tone.SO_FAR)]

    def summary(self, is_finished: bool, with_tag: bool = False) -> str:
        """The result as one piece of text, for the terminal."""
        notes = [self.tag.label] if with_tag and self.tag else []
        if is_finished and self.is_mere_bound:
            notes.append(NOT_FULLY_CHECKED)
        return f"{self.headline()}  ({', '.join(notes)})" if notes else self.headline()

    def table_cell(self, raw: bool) -> str:
        """For the first of `columns`."""
        return self.headline(raw)

    def remark(self, is_finished: bool) -> str:
        """A few words on a result that is more, or less, than an estimate."""
        return ""

    def variables(self, raw: bool, on_entry: bool) -> tuple[str, ...]:
        """What the search holds at the node, such as "α = 3": when it entered the node, or now."""
        return ()

    def as_json(self) -> dict[str, Any]:
        """Its part of the node in an exported tree. A key whose value is None is left out."""
        return {"score": self.number}

    @classmethod
    def chart(cls, results: Sequence[Self], side: str, means: bool, raw: bool) -> tuple[Axis, list[Sample]]:
        """An upright axis for some results of root moves, and a point on it for each."""
        points = [Sample(0, each.value, each.headline(raw)) for each in results]
        low, high = min(each.y for each in points), max(each.y for each in points)
        margin = (high - low or 1) * MARGIN
        return Axis(low - margin, high + margin, f"Score of each move, for {side}"), points


NO_STATISTICS = Statistics()


@dataclass(frozen=True, slots=True)
class ScoreStatistics(Statistics):
    """A minimax value. While the node is being searched it is the best so far, or None."""

    score: Score | None = None

    @property
    def number(self) -> float | None:
        return self.score.card if self.score else None

    @property
    def has_result(self) -> bool:
        return self.score is not None

    @property
    def is_bound(self) -> bool:
        return self.score is not None and not self.score.is_exact

    @property
    def is_mere_bound(self) -> bool:
        return self.score is not None and self.score.is_mere_bound

    @property
    def highest_value(self) -> float:
        if self.score is None:
            return -inf
        return inf if self.score.bound is Bound.LOWER else self.score.value

    @property
    def value(self) -> float:
        return self.score.value if self.score and self.score.is_exact else -inf

    def merit(self, for_max: bool = True) -> float:
        if self.score is None or not self.score.is_exact:
            return -inf
        return self.score.value if for_max else -self.score.value

    def strength(self, is_best: bool) -> float | None:
        if self.score and (self.score.is_exact or (is_best and not self.score.is_mere_bound)):
            return (min(max(self.score.card, -1), 1) + 1) / 2
        return None

    def favoured_side(self, mover: int, max_player: int, sides: int) -> int | None:
        if self.score is None or not self.score.sign:
            return None
        return max_player if self.score.value > 0 else 1 - max_player

    def headline(self, raw: bool = False) -> str:
        return self.score.text(raw) if self.score else ""

    def remark(self, is_finished: bool) -> str:
        score = self.score
        if score is None or not is_finished:
            return ""
        if score.is_mere_bound:
            return NOT_FULLY_CHECKED
        if not score.is_exact:  # the result is certain, and only its distance is not
            return "a win" if score.value > 0 else "a loss"
        is_draw = score.value == 0 and not (score.estimated or score.plain)
        return score.meaning if score.proven or is_draw else ""

    def as_json(self) -> dict[str, Any]:
        if (score := self.score) is None:
            return {}
        return {"score": score.card, "value": score.raw, "bound": score.bound.value, "win_in": score.win_in}

    @classmethod
    def chart(cls, results: Sequence[Self], side: str, means: bool, raw: bool) -> tuple[Axis, list[Sample]]:
        return score_chart([each.score for each in results if each.score], side, raw)


@dataclass(frozen=True, slots=True)
class Tally(Statistics):
    """The results of the trials through a node, for the side that made its move.

    The root counts for the side that is searching. Nobody chooses a roll, so only its visits matter.
    """

    wins: float  # a draw is half a win
    visits: int
    proof: Score | None = None  # for that side too, once the result is proven

    unit: ClassVar[str] = "visit"
    columns = ("Mean", "Visits", "")
    is_for_mover = has_detail_line = has_means_chart = True
    most_chart_points = 64  # more could not be told apart

    @property
    def mean(self) -> float:
        return self.wins / self.visits

    @property
    def number(self) -> float | None:
        return self.mean if self.visits else None

    @property
    def samples(self) -> int:
        return self.visits

    def merit(self, for_max: bool = True) -> float:
        return self.visits

    def favoured_side(self, mover: int, max_player: int, sides: int) -> int | None:
        if mover == CHANCE or self.mean == 1 / sides:
            return None
        if self.mean > 1 / sides:
            return mover
        return 1 - mover if sides == 2 else None  # among more, one's loss is no other's gain in particular

    def headline(self, raw: bool = False) -> str:
        """The mean, or the result if that is proven."""
        if self.proof is None:
            return f"{self.mean:.2f}"
        return "draw" if self.proof.value == 0 else "win" if self.proof.value > 0 else "loss"

    def text(self) -> str:
        """As on a card: "286.5/373"."""
        return f"{self.wins:.1f}".removesuffix(".0") + f"/{self.visits}"

    def card_lines(self, raw: bool, is_finished: bool, is_move: bool) -> list[tuple[str, Tone]]:
        if is_move:
            return [(self.headline(), Tone.MEAN), (self.text(), Tone.DETAIL)]
        unit = self.unit if self.visits == 1 else f"{self.unit}s"
        return [(f"{self.visits:,}", Tone.RESULT), (unit, Tone.DETAIL)]

    def summary(self, is_finished: bool, with_tag: bool = False) -> str:
        return f"{self.headline()} ({self.text()})"

    def table_cell(self, raw: bool) -> str:
        return f"{self.mean:.2f}"

    def remark(self, is_finished: bool) -> str:
        return f"proven {self.headline()}" if self.proof else ""

    def as_json(self) -> dict[str, Any]:
        return {"wins": self.wins, "visits": self.visits, "proven": self.headline() if self.proof else None}

    @classmethod
    def chart(cls, results: Sequence[Self], side: str, means: bool, raw: bool) -> tuple[Axis, list[Sample]]:
        points = [Sample(0, each.mean if means else each.visits, each._in_words()) for each in results]
        low, high = min(each.y for each in points), max(each.y for each in points)
        if means:
            title = f"Mean result of each move, for {side}"
            return Axis(max(0, low - MARGIN / 2), min(1, high + MARGIN / 2), title), points
        return Axis(0, max(1, high) * (1 + MARGIN), "Visits to each move", whole=True), points

    def _in_words(self) -> str:
        return f"{self.visits:,} {'visit' if self.visits == 1 else 'visits'}, mean {self.mean:.2f}"
