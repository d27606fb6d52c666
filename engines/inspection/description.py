"""An explanation, as data that the window or a page can show."""

from dataclasses import dataclass, field, replace

from engines.inspection.score import Bound, Score
from engines.inspection.snapshot import Path
from engines.model.definition import Term


@dataclass(frozen=True)
class UctBar:
    """One of the siblings that UCT chooses among, from the viewpoint of the side that chooses."""

    path: Path
    name: str
    mean: float | None  # None for a move not yet tried, which goes before any other
    bonus: float
    is_next: bool = False  # UCT picks this one
    note: str = ""  # in place of the sum, such as "proven loss"


@dataclass(frozen=True)
class ChoiceBar:
    """One of the root moves of a finished search, by the figure that the move was chosen by."""

    path: Path
    name: str
    length: float
    label: str  # `length`, in words
    is_played: bool


@dataclass
class Description:
    title: str
    sentences: list[str] = field(default_factory=list)
    line: str = ""  # the rest of the best line, if the node is on it
    facts: list[tuple[str, str]] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)  # of the evaluation, at a leaf
    bars: list[UctBar] = field(default_factory=list)
    choice_bars: list[ChoiceBar] = field(default_factory=list)  # in place of `bars`, once the move is chosen
    measure: str = ""  # what those show
    chooser: int | None = None  # the side whose viewpoint the bars take
    cited: list[tuple[Path, str]] = field(default_factory=list)  # other nodes it speaks of, each with a tag
    raw: bool = False  # whether estimates are given in the evaluation's own units

    @property
    def text(self) -> str:
        return " ".join(self.sentences)

    def number(self, score: Score, bare: bool = False) -> str:
        """As the cards show it; `bare` leaves out a ≤ or ≥."""
        return (replace(score, bound=Bound.EXACT) if bare else score).text(self.raw)

    def window(self, limits: tuple[Score, Score], between: str = "   ") -> str:
        return f"α = {self.number(limits[0])}{between}β = {self.number(limits[1])}"
