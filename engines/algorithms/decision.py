"""The outcome of a search: its move, what it expects of that move, and the work that it took."""

from dataclasses import dataclass
from typing import NamedTuple

from engines.inspection.best_lines import BestLine
from engines.inspection.score import Bound, Score
from engines.inspection.snapshot import Iteration, Line
from engines.inspection.statistics import Tally
from engines.inspection.words import count_of


@dataclass(frozen=True)
class Decision:
    move: int
    line: Line
    score: Score | None = None  # the position's value, if the search backed one up or proved one
    tally: Tally | None = None  # of the move chosen, if the search averaged results
    nodes: int = 1  # visited, with the root
    leaves: int = 0
    depth: int = 0
    trials: int | None = None
    seconds: float = 0.0
    compiled: bool = False
    stopped_early: bool = False
    depths: tuple[Iteration, ...] = ()  # of a search that goes deeper and deeper
    lines: tuple[BestLine, ...] = ()  # best first, of a search that can be asked for several

    @property
    def work(self) -> str:
        """Such as "1,000 trials" or "24 leaves"."""
        return count_of(self.trials, "trial") if self.trials else count_of(self.leaves, "leaf", "leaves")

    @property
    def summary(self) -> str:
        """What was found and how much was looked at; no times, so that a seed repeats every word."""
        if self.score:
            return f"{self.score.meaning}; {self.work if self.trials else count_of(self.nodes, 'node')}"
        if self.tally and self.tally.visits:
            scale = "" if self.tally.proof else ", where a win is 1 and a loss 0"
            return f"scored {self.tally.headline()}{scale}; {self.work if self.trials else self.tally.text()}"
        return ""


class StoredChoice(NamedTuple):
    """What a saved game says of the search that chose a move. Its tree is not stored."""

    move: int
    nodes: int
    value: float | None  # from −1 to +1, for the first player
    bound: Bound
