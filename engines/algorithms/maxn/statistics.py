"""What max-n knows of a node: a payoff for each player."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite
from typing import Any, Self

from engines.algorithms.maxn.search import Payoffs
from engines.inspection.chart import Axis, Sample
from engines.inspection.score import payoffs_text
from engines.inspection.statistics import Statistics
from engines.rules import CHANCE


@dataclass(frozen=True, slots=True)
class PayoffStatistics(Statistics):
    payoffs: Payoffs  # while the node is being searched, those of its best child so far
    chooser: int  # whose payoff ranks the node among its siblings; at the root, the player to move

    columns = ("Payoffs", "Nodes", "")
    least_card_width = 104
    is_for_every_side = True
    legend = ("<a, b>", "a payoff for each player")

    @property
    def number(self) -> float:
        return self.payoffs[0 if self.chooser == CHANCE else self.chooser]

    def favoured_side(self, mover: int, max_player: int, sides: int) -> int | None:
        return leader(self.payoffs)

    def headline(self, raw: bool = False) -> str:
        return payoffs_text(self.payoffs)

    def as_json(self) -> dict[str, Any]:
        number = _whole_if_possible(self.number)
        return {
            "score": number,
            "value": number,
            "bound": "exact",
            "payoffs": list(map(_whole_if_possible, self.payoffs)),
        }

    @classmethod
    def chart(cls, results: Sequence[Self], side: str, means: bool, raw: bool) -> tuple[Axis, list[Sample]]:
        """An infinite payoff is drawn just beyond the others."""
        finite = [each.number for each in results if isfinite(each.number)] or [0.0]
        low, high = min(finite) - 1, max(finite) + 1
        points = [Sample(0, min(max(each.number, low), high), each.headline()) for each in results]
        return Axis(low, high, "Payoff of each move, for the player who chooses"), points


def leader(payoffs: Payoffs) -> int | None:
    """The player who gets more than any other, if one does."""
    most = max(payoffs)
    return payoffs.index(most) if payoffs.count(most) == 1 else None


def _whole_if_possible(number: float) -> float:
    return int(number) if float(number).is_integer() else number
