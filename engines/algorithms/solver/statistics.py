"""What the solver shows of a node. Its wins are too far off for the cards' usual scale, so it uses words."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from engines.algorithms.depth_first.statistics import DepthFirstStatistics, Mark
from engines.inspection.score import BOUND_SIGNS, Score
from engines.inspection.snapshot import Node
from engines.inspection.statistics import Tag

BOOK = Tag("book", "A position whose exact result the solver read from its book.", is_looked_up=True)
TAGS = (Mark.FROM_TABLE.value, BOOK)


class Shortcut(Enum):
    """Why a node needed no children."""

    TABLE = auto()
    BOOK = auto()
    NO_SAFE_MOVE = auto()
    TOO_SOON = auto()
    PROVEN_BY_GAME = auto()
    ENDS_AT_ONCE = auto()


@dataclass(frozen=True, slots=True)
class SolverStatistics(DepthFirstStatistics):
    ply: int = 0
    shortcut: Shortcut | None = None

    columns = ("Result", "Nodes", "")
    legend = ("win in 5", "for {side}, in plies from the root")
    least_card_width = 88  # for "≤ loss in 40"

    @property
    def goal(self) -> Score | None:
        """This visit asks whether the side that is searching can get so much. The top two plies have none."""
        return self.window[1] if self.window else None

    @property
    def tag(self) -> Tag | None:
        return BOOK if self.shortcut is Shortcut.BOOK else self.mark.value if self.mark else None

    def plies_from_root(self, score: Score) -> int:
        return score.plies_to_end + self.ply

    def words_for(self, score: Score) -> str:
        """Such as "win in 41". Plies count from the root, so a result reads the same along its line."""
        if not score.proven:
            return "draw"
        return f"{'win' if score.value > 0 else 'loss'} in {self.plies_from_root(score)}"

    def headline(self, raw: bool = False) -> str:
        return BOUND_SIGNS[self.score.bound] + self.words_for(self.score) if self.score else ""

    def variables(self, raw: bool, on_entry: bool) -> tuple[str, ...]:
        return (f"≥ {self.words_for(self.goal)}?",) if self.goal else ()

    def remark(self, is_finished: bool) -> str:
        return "from the book" if self.shortcut is Shortcut.BOOK else ""

    def as_json(self) -> dict[str, Any]:
        shortcut = self.shortcut.name.lower() if self.shortcut else None
        return DepthFirstStatistics.as_json(self) | {"shortcut": shortcut}


_NOT_ENTERED = SolverStatistics()


def solver_stats(node: Node) -> SolverStatistics:
    return node.stats if isinstance(node.stats, SolverStatistics) else _NOT_ENTERED
