"""What a depth-first search shows of a node, of a step, and of each depth of iterative deepening."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from math import isinf
from typing import Any

from engines.inspection.best_lines import BestLine
from engines.inspection.score import Score
from engines.inspection.snapshot import Iteration, Line, Node
from engines.inspection.statistics import ScoreStatistics, Tag
from engines.inspection.words import duration

Window = tuple[Score, Score]  # alpha and beta


class Phase(StrEnum):
    """What one step does to a node."""

    ENTER = "enter"
    LEAVE = "leave"


class Cut(Enum):
    """Why some of a node's moves were not searched."""

    WINDOW_CLOSED = auto()
    WINS_AT_ONCE = auto()
    FOUND_A_WIN = auto()
    STOOD_PAT = auto()  # in quiescence, the evaluation alone closed the window


class Mark(Enum):
    FROM_TABLE = Tag("table", "A position met before, whose score was remembered.", is_looked_up=True)
    EXTENDED = Tag("extended", "A reply is forced here, as by a check, and uses up no depth.")
    QUIESCENCE = Tag("quiescence", "Past the depth limit, where only forcing moves are followed.")


TAGS = tuple(mark.value for mark in Mark)


@dataclass(frozen=True, slots=True)
class DepthFirstStatistics(ScoreStatistics):
    best_score: Score | None = None  # of the best child
    window: Window | None = None  # as it was on entry
    window_now: Window | None = None  # as the node's children have narrowed it since
    cut: Cut | None = None
    mark: Mark | None = None

    @property
    def was_cut(self) -> bool:
        return self.cut is not None

    @property
    def tag(self) -> Tag | None:
        return self.mark.value if self.mark else None

    def variables(self, raw: bool, on_entry: bool) -> tuple[str, ...]:
        window = self.window if on_entry else self.window_now
        return (f"α = {window[0].text(raw)}", f"β = {window[1].text(raw)}") if window else ()

    def as_json(self) -> dict[str, Any]:
        return ScoreStatistics.as_json(self) | {
            "window": _window_json(self.window),
            "window_now": _window_json(self.window_now),
            "cut": self.cut.name.lower() if self.cut else None,
            "mark": self.tag.label if self.tag else None,
        }


_NOT_ENTERED = DepthFirstStatistics()


def stats_of(node: Node) -> DepthFirstStatistics:
    """All of its fields are empty for a node that the search has not entered."""
    return node.stats if isinstance(node.stats, DepthFirstStatistics) else _NOT_ENTERED


def score_of(node: Node) -> Score:
    """For a node that is known to have one."""
    score = stats_of(node).score
    assert score is not None
    return score


def window_of(node: Node) -> Window:
    """For a node that alpha-beta has entered."""
    window = stats_of(node).window
    assert window is not None
    return window


def _window_json(window: Window | None) -> list[float | None] | None:
    """JSON has no infinity, so an open end is None."""
    return [None if isinf(limit.value) else limit.raw for limit in window] if window else None


@dataclass(frozen=True)
class DepthReport(Iteration):
    """One finished depth of iterative deepening."""

    line: Line
    move_name: str
    score: Score
    nodes: int
    seconds: float = field(compare=False)
    deepest: int = field(compare=False)  # the level reached, counting rolls and quiescence
    lines: tuple[BestLine, ...] = ()  # as many as were asked for

    headings = ("depth", "move", "score", "nodes", "time")

    def cells(self, raw: bool) -> tuple[str, ...]:
        return (
            str(self.depth),
            self.move_name,
            self.score.text(raw),
            f"{self.nodes:,}",
            duration(self.seconds),
        )

    def summary(self) -> str:
        work = f"{self.nodes:,} nodes, {self.seconds:.3f} s"
        return f"Depth {self.depth}: {self.move_name}, {self.score.text()}, {work}"

    def as_json(self) -> dict[str, Any]:
        return {
            "depth": self.depth,
            "move": self.move_name,
            "score": self.score.card,
            "nodes": self.nodes,
            "seconds": self.seconds,
        }
