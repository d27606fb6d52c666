"""An evaluation function, with the terms that explain its value."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from math import atanh, tanh
from pathlib import Path

from engines import rules as interface
from engines.rules import State

NEARLY_ONE = 0.9999
PLAIN_LEAD = 5  # a game's own numbers have no scale, so this one counts as half a win


@dataclass(frozen=True)
class Term:
    """One term of an evaluation's sum: what each player scores for it."""

    name: str
    first: float
    second: float
    _: KW_ONLY
    cells: tuple[frozenset[int], frozenset[int]] = (frozenset(), frozenset())  # that earn it, for each side


@dataclass(frozen=True)
class Evaluation:
    """An estimate of how good an unfinished position is for the first player."""

    name: str
    function: Callable[[State], float]
    terms: Callable[[State], list[Term]]
    half: float = 0  # the value that a card shows as 0.5; 0 if the values already run from -1 to +1
    plain: bool = False  # the values are the game's own numbers, to be shown just as they are
    path: Path | None = None  # of the file, for a plug-in
    slope: float = 0  # of the curve in `expected_result`, as fitted by benchmarks/fitting/fit_review.py; or 0
    is_winning_chance: bool = False  # it is 2p - 1 for a chance p, learned as a whole and not term by term

    @property
    def clear_lead(self) -> float:
        """A value by which one side is clearly ahead, such as three pawns. A search's margins follow it."""
        return self.half or (PLAIN_LEAD if self.plain else 0.5)

    def to_card(self, value: float) -> float:
        """A number between -1 and +1, in the same order as the values."""
        return value / (abs(value) + self.half) if self.half else value

    def unbounded(self, value: float) -> float:
        """A value on a scale with no ends, where 1 is a clear lead."""
        return value / self.half if self.half else atanh(min(max(value, -NEARLY_ONE), NEARLY_ONE))

    def expected_result(self, value: float) -> float:
        """From 0 for a sure loss to 1 for a sure win. With no fitted curve, it follows the card."""
        lead = tanh(self.slope * self.unbounded(value)) if self.slope else self.to_card(value)
        return (1 + min(max(lead, -1), 1)) / 2


NO_EVALUATION = Evaluation("none", interface.evaluate, lambda _state: [])
