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
from engines.model.values import EPSILON

Window = tuple[Score, Score]  # alpha and beta
GAMBLES = ("null_move", "reductions", "futility", "repetition")  # they pass over moves within the depth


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
    STAR1 = auto()  # the remaining rolls could not bring the mean into the window
    MATE_DISTANCE = auto()  # no win from here could be quicker than one that is known
    LOSING_EXCHANGES = auto()
    NULL_MOVE = auto()
    FAR_AHEAD = auto()  # reverse futility
    FUTILE = auto()
    LATE_MOVES = auto()  # futility by move count
    REPEATED = auto()

    @property
    def is_gamble(self) -> bool:
        """If so, the moves that were not searched might have changed the choice."""
        return self in GAMBLING_CUTS


GAMBLING_CUTS = {Cut.LOSING_EXCHANGES, Cut.NULL_MOVE, Cut.FAR_AHEAD, Cut.FUTILE, Cut.LATE_MOVES, Cut.REPEATED}


class Attempt(Enum):
    """A cheaper way to search a move, or the search that follows when that way was not enough."""

    ASPIRATION = auto()
    NULL_WINDOW = auto()
    REDUCED = auto()
    AFTER_ASPIRATION = auto()
    AFTER_NULL_WINDOW = auto()
    AFTER_REDUCED = auto()


NARROW_ATTEMPTS = (Attempt.ASPIRATION, Attempt.NULL_WINDOW, Attempt.REDUCED)  # with a window of their own


class Mark(Enum):
    FROM_TABLE = Tag("table", "A position met before, whose score was remembered.", is_looked_up=True)
    EXTENDED = Tag("extended", "A reply is forced here, as by a check, and uses up no depth.")
    QUIESCENCE = Tag("quiescence", "Past the depth limit, where only forcing moves are followed.")
    THREATENED = Tag("threat", "A null move was mated here, so the reply to that threat uses up no depth.")
    TRIED_PASS = None  # a null move, which has a tag only if it caused a cut


_AGAIN = Tag("again", "Searched again, since a cheaper search of this move was not enough.")
_FUTILITY = Tag("futility", "A gamble: near the depth limit, moves that are unlikely to matter are skipped.")
TECHNIQUE_TAGS: dict[Cut | Attempt | None, Tag] = {
    Attempt.ASPIRATION: Tag("aspiration", "Searched with a narrow window round the last depth's score."),
    Cut.STAR1: Tag("Star1", "The remaining rolls could not change the choice."),
    Attempt.REDUCED: Tag("reduced", "A gamble: a late, quiet move is searched less deeply."),
    Cut.NULL_MOVE: Tag("null move", "A gamble: even passing was good enough, so no move is searched."),
    Cut.FAR_AHEAD: _FUTILITY,
    Cut.FUTILE: _FUTILITY,
    Cut.LATE_MOVES: _FUTILITY,
    Cut.REPEATED: Tag(
        "repeated", "A gamble: the line has come back to a position, which is taken for a draw."
    ),
    Cut.LOSING_EXCHANGES: Tag("exchange", "A gamble: captures that plainly lose material are skipped."),
}
TAGS = (*(mark.value for mark in Mark if mark.value), _AGAIN, *dict.fromkeys(TECHNIQUE_TAGS.values()))


@dataclass(frozen=True, slots=True)
class DepthFirstStatistics(ScoreStatistics):
    best_score: Score | None = None  # of the best child
    window: Window | None = None  # as it was on entry
    window_now: Window | None = None  # as the node's children have narrowed it since
    cut: Cut | None = None
    mark: Mark | None = None
    attempt: Attempt | None = None
    reduction: int = 0  # the plies taken off its depth
    is_revisit: bool = False  # an earlier search of its move was not enough
    is_searched_again: bool = False  # so this score does not count

    @property
    def was_cut(self) -> bool:
        return self.cut is not None

    @property
    def tag(self) -> Tag | None:
        """A card has room for one. The explanation names the others."""
        if self.mark is Mark.FROM_TABLE:
            return self._mark_tag
        attempt = _AGAIN if self.is_revisit else TECHNIQUE_TAGS.get(self.attempt)
        if self.cut is Cut.LOSING_EXCHANGES:  # it is too common to hide another technique
            return attempt or TECHNIQUE_TAGS[self.cut]
        return TECHNIQUE_TAGS.get(self.cut) or attempt or self._mark_tag

    @property
    def tries_pass(self) -> bool:
        return self.mark in (Mark.TRIED_PASS, Mark.THREATENED)

    @property
    def _mark_tag(self) -> Tag | None:
        return self.mark.value if self.mark else None

    def variables(self, raw: bool, on_entry: bool) -> tuple[str, ...]:
        if (window := self.window if on_entry else self.window_now) is None:
            return ()
        alpha, beta = window
        if not 0 < beta.value - alpha.value < 2 * EPSILON:
            return f"α = {alpha.text(raw)}", f"β = {beta.text(raw)}"
        if round(beta.value, 4) == beta.value:  # a null window, whose rounder end is the real score
            return "α = β − ε", f"β = {beta.text(raw)}"
        return f"α = {alpha.text(raw)}", "β = α + ε"

    def as_json(self) -> dict[str, Any]:
        return ScoreStatistics.as_json(self) | {
            "window": _window_json(self.window),
            "window_now": _window_json(self.window_now),
            "cut": self.cut.name.lower() if self.cut else None,
            "mark": self._mark_tag.label if self._mark_tag else None,
            "attempt": self.attempt.name.lower() if self.attempt else None,
            "reduction": self.reduction or None,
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
