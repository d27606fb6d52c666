"""The result of running a real depth-first search on an exercise's tree."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from math import inf

from engines.algorithms.depth_first.statistics import score_of, window_of
from engines.algorithms.options import MAX_DEPTH
from engines.games.tree.nodes import TreeNode
from engines.inspection.score import Score
from engines.inspection.snapshot import Line, Node, Status, moves_along
from engines.teaching.exercises.numbers import is_same
from engines.teaching.exercises.spec import ExerciseSpec
from engines.teaching.exercises.tree import CHANCE_ROLE, ExerciseTree, player_for, search_of

Order = Mapping[Line, Sequence[Line]]  # for some nodes, their children in the order in which they are tried


class Trace:
    """Paths are those of the tree as it is drawn, in whatever order it is searched."""

    def __init__(
        self,
        tree: ExerciseTree,
        algorithm: str,
        spec: ExerciseSpec,
        limit: int = 0,
        order: Order | None = None,
    ) -> None:
        self.tree, self.spec, self._algorithm = tree, spec, algorithm
        self._depth, self.order = limit or MAX_DEPTH, order or {}
        self.prunes = algorithm == "alphabeta"
        self.visited = self._search(algorithm)

    def _search(self, algorithm: str) -> dict[Line, Node]:
        """The nodes that it visits, in the order in which it enters them."""
        root = search_of(self._in_order(()), player_for(algorithm, self.spec, self._depth))
        nodes = (node for node in root.walk() if node.status is Status.SEARCHED)
        return {self._as_drawn(moves_along(node.path[len(root.path) :])): node for node in nodes}

    def _in_order(self, path: Line) -> TreeNode:
        node = self.tree.nodes[path]
        return replace(node, children=tuple(map(self._in_order, self.children(path)))) if self.order else node

    def _as_drawn(self, moves: Line) -> Line:
        path: Line = ()
        for move in moves:
            path = self.children(path)[move]
        return path

    @cached_property
    def in_reach(self) -> dict[Line, Node]:
        """The nodes within the depth limit, with their values when nothing is pruned."""
        return self._search("minimax") if self.prunes else self.visited

    def children(self, path: Line) -> Sequence[Line]:
        return self.order.get(path) or self.tree.children(path)

    def turns(self, path: Line) -> Line:
        """For each move on the path, its place in the search's order.

        This sorts nodes as they are entered.
        """
        return tuple(self.children(path[:end]).index(path[: end + 1]) for end in range(len(path)))

    def finishing_order(self, path: Line) -> tuple[float, ...]:
        """A key that sorts children before their parent."""
        return (*self.turns(path), inf)

    def role(self, path: Line) -> str:
        """As the algorithm sees it: to expectimax, the other side is chance."""
        role = self.tree.role(path)
        is_random = self._algorithm == "expectimax" and role != self.tree.first_player
        return CHANCE_ROLE if is_random else role

    def stops_at(self, path: Line) -> bool:
        """Whether this is a leaf, or a node at the depth limit."""
        return self.tree.is_leaf(path) or (self._depth < MAX_DEPTH and (*path, 0) not in self.in_reach)

    def score(self, path: Line) -> Score:
        """What a visited node returns."""
        return score_of(self.visited[path])

    def value(self, path: Line) -> float:
        return self.score(path).value

    def true_value(self, path: Line) -> float:
        return score_of(self.in_reach[path]).value

    def searched(self, path: Line) -> list[Line]:
        return [child for child in self.children(path) if child in self.visited]

    def seen(self, path: Line) -> list[float]:
        """The values that a node's children returned to it."""
        return [self.value(child) for child in self.searched(path)]

    def window(self, path: Line, children: int = 0) -> tuple[float, float]:
        """Alpha and beta at a visited node, once so many of its children have returned."""
        alpha, beta = (limit.value for limit in window_of(self.visited[path]))
        seen = self.seen(path)[:children]
        return (max([alpha, *seen]), beta) if self.role(path) == "MAX" else (alpha, min([beta, *seen]))

    def pruned_at(self, path: Line) -> list[Line]:
        return (
            [] if self.stops_at(path) else [each for each in self.children(path) if each not in self.visited]
        )

    @cached_property
    def cuts(self) -> list[Line]:
        """The top of each pruned branch, in the order of the search."""
        return sorted((top for path in self.visited for top in self.pruned_at(path)), key=self.turns)

    @property
    def leaves_read(self) -> int:
        return sum(map(self.stops_at, self.visited))

    @property
    def move(self) -> Line:
        """The child of the root that the search chooses."""
        return next(child for child in self.searched(()) if self.value(child) == self.value(()))

    @property
    def best_moves(self) -> list[Line]:
        """The children of the root that are as good as that one."""
        return [each for each in self.children(()) if is_same(self.true_value(each), self.value(()))]
