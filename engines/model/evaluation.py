"""An evaluation function, with the terms that explain its value."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from engines import rules as interface
from engines.rules import State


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

    def to_card(self, value: float) -> float:
        """A number between -1 and +1, in the same order as the values."""
        return value / (abs(value) + self.half) if self.half else value


NO_EVALUATION = Evaluation("none", interface.evaluate, lambda _state: [])
