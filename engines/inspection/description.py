"""An explanation, as data that the window or a page can show."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engines.inspection.score import Bound, Score
from engines.inspection.snapshot import Path
from engines.model.evaluation import Term


class Bar(NamedTuple):
    """One of the moves that a search chooses among."""

    path: Path
    name: str
    parts: tuple[float, ...]  # the lengths that are laid end to end; none if the move has no figure yet
    label: str
    is_chosen: bool


class BarChart(NamedTuple):
    bars: tuple[Bar, ...]
    measure: str  # what a bar's whole length shows
    side: int  # whose viewpoint the bars take
    part_names: tuple[str, ...] = ()  # if a bar is a sum
    widest_label: str = ""  # room is kept for this, so that the bars stay still while the labels change


class Listing(NamedTuple):
    """Pseudocode."""

    lines: list[str]
    lit: int | None = None  # the line that this step carries out
    next: int | None = None  # and the one that then takes its result
    lit_rows: int = 1  # more, if the lit line is long and goes on in the next


@dataclass
class Description:
    title: str
    sentences: list[str] = field(default_factory=list)
    line: str = ""  # the rest of the best line, if the node is on it
    facts: list[tuple[str, str]] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)  # of the evaluation, at a leaf
    chart: BarChart | None = None
    cited: list[tuple[Path, str]] = field(default_factory=list)  # other nodes it speaks of, each with a tag
    raw: bool = False  # whether estimates are given in the evaluation's own units

    @property
    def text(self) -> str:
        return " ".join(self.sentences)

    def number(self, score: Score, bare: bool = False) -> str:
        """As the cards show it; `bare` leaves out a ≤ or ≥."""
        return (replace(score, bound=Bound.EXACT) if bare else score).text(self.raw)
