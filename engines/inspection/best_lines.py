"""A search's best few moves, each with the play that it expects to follow."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from engines.inspection.root_moves import best_first, places
from engines.inspection.score import Score
from engines.inspection.snapshot import Line, Node, OpenNodes, Path, Snapshot, moves_along
from engines.inspection.statistics import ScoreStatistics, Statistics
from engines.model.game import Position
from engines.rules import CHANCE

USUAL_LINES = 3  # of a search that cannot be asked for a number of them
LONGEST_FOLLOWED = 8  # plies; each takes a snapshot


@dataclass(frozen=True)
class BestLine:
    moves: Line
    stats: Statistics  # of the first move

    @property
    def score(self) -> Score | None:
        """The first move's minimax value, if the search has such values."""
        return self.stats.score if isinstance(self.stats, ScoreStatistics) else None

    @property
    def win_in(self) -> int | None:
        """Plies to a proven end, counting the first move; negative for a loss."""
        if self.score is None or not self.score.proven:
            return None
        return (self.score.plies_to_end + 1) * (1 if self.score.value > 0 else -1)

    def as_json(self, position: Position) -> dict[str, Any]:
        names, value = position.name_line(self.moves), self.score.raw if self.score else None
        return {
            "move": names[0],
            "score": self.stats.number,
            "value": value,
            "win_in": self.win_in,
            "line": names,
        }


def best_moves(root: Node) -> list[Node]:
    """The best few children of an open root, where their places are certain. A chosen move is first."""
    certain = places(root)
    ranked = [move for move in best_first(root) if move in certain or move.path[-1] == root.best_visit]
    return ranked[:USUAL_LINES]


def lines_from_snapshots(snapshot_with: Callable[[OpenNodes], Snapshot | None]) -> tuple[BestLine, ...]:
    """Follow each of the best moves down the tree, from best child to best child, as far as the next roll."""
    snapshot = snapshot_with(OpenNodes())
    if snapshot is None:
        return ()
    first_moves = best_moves(snapshot.root)
    paths = [move.path for move in first_moves]
    for _ in range(LONGEST_FOLLOWED - 1):
        opened = frozenset(path[:end] for path in paths for end in range(len(path) + 1))
        snapshot = snapshot_with(OpenNodes(opened))
        longer = [_one_ply_further(snapshot.root, path) for path in paths] if snapshot else paths
        if longer == paths:
            break
        paths = longer
    return tuple(
        BestLine(moves_along(path), move.stats) for move, path in zip(first_moves, paths, strict=True)
    )


def _one_ply_further(root: Node, path: Path) -> Path:
    node = root.find(path)
    if node is None or node.best_visit is None or node.position.to_move == CHANCE:
        return path
    return (*path, node.best_visit)
