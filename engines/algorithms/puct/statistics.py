"""What the search knows of a move when it has a network: a prior, even before any trial."""

from dataclasses import dataclass
from typing import Any

from engines.inspection.statistics import Statistics, Tally
from engines.inspection.words import with_prior


@dataclass(frozen=True, slots=True)
class PriorOnly(Statistics):
    """Of a move that no trial has been counted for."""

    prior: float = 0.0

    has_priors = True

    def as_json(self) -> dict[str, Any]:
        return {"prior": self.prior}


@dataclass(frozen=True, slots=True)
class PriorTally(Tally):
    prior: float | None = None  # the root has none

    has_priors = True

    def summary(self, is_finished: bool, with_tag: bool = False) -> str:
        return with_prior(Tally.summary(self, is_finished), self.prior)

    def as_json(self) -> dict[str, Any]:
        return Tally.as_json(self) | {"prior": self.prior}
