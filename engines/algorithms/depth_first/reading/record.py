"""Questions about the columns of a depth-first search, answered as of one step."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from operator import not_

from engines.algorithms.depth_first.bounds import MAX
from engines.algorithms.depth_first.recorder import AT_LEAST, AT_MOST, Tree
from engines.inspection.score import Bound, Score
from engines.inspection.snapshot import Line, Path, Revisit, Visit
from engines.model.evaluation import Evaluation
from engines.model.game import Position
from engines.model.values import toward_zero
from engines.structs import Ints

EXACT = AT_LEAST + AT_MOST
BOUNDS = {EXACT: Bound.EXACT, AT_LEAST: Bound.LOWER, AT_MOST: Bound.UPPER}


def _entries(column: Sequence[float], nodes: Sequence[int]) -> Sequence[float]:
    """One slice of a column is read far faster than its entries one by one."""
    return column[nodes.start : nodes.stop] if isinstance(nodes, range) else [column[node] for node in nodes]


@dataclass(frozen=True)
class Record:
    tree: Tree
    step: int
    evaluation: Evaluation
    max_player: int

    def has_entered(self, node: int) -> bool:
        return 0 < self.tree.entered[node] <= self.step

    def has_left(self, node: int) -> bool:
        return 0 < self.tree.left[node] <= self.step

    def holds_children(self, node: int) -> bool:
        return self.tree.first_child[node] != 0 or self.tree.child_count[node] == 0

    def holds_grandchildren(self, node: int) -> bool:
        return self.holds_children(node) and all(map(self.holds_children, self.children(node)))

    def first_visits(self, node: int) -> range:
        """One for each of the node's moves, searched or not."""
        first = self.tree.first_child[node]
        return range(first, first + self.tree.child_count[node] if first else 0)

    def children(self, node: int) -> Sequence[int]:
        """In the order of the search, each followed by any later visits of its move that have begun."""
        return list(self.visits(node)) if self.tree.revisits else self.first_visits(node)

    def visits(self, node: int) -> dict[int, Visit]:
        """The children, each with its name in a path."""
        tree, visits = self.tree, dict[int, Visit]()
        for child in self.first_visits(node):
            visits[child], number = tree.move[child], 1
            while (child := tree.next_visit[child]) and self.has_entered(child):
                number += 1
                visits[child] = Revisit(tree.move[child], number)
        return visits

    def visit_of(self, parent: int, child: int) -> Visit:
        return self.tree.move[child] if child in self.first_visits(parent) else self.visits(parent)[child]

    def latest_visit(self, node: int, move: int) -> Visit:
        revisits = (each for each in self.visits(node).values() if isinstance(each, Revisit))
        return next((each for each in reversed(list(revisits)) if each.move == move), move)

    def latest_child(self, node: int) -> int | None:
        return self._last_child_with(self.tree.entered, node, self.has_entered)

    def _last_child_with(self, column: Ints, node: int, counts: Callable[[int], bool]) -> int | None:
        children = self._in_order_of_time(node)
        return next(filter(counts, reversed(list(compress(children, _entries(column, children))))), None)

    def _in_order_of_time(self, node: int) -> Sequence[int]:
        """A search may come back to a move after it has visited others."""
        children = self.children(node)
        return sorted(children, key=self.tree.entered.__getitem__) if self.tree.revisits else children

    def best_child(self, node: int) -> int | None:
        """Of children that tie, the search keeps the first. A later exact one is the better witness."""
        tree = self.tree
        best = self._last_child_with(tree.preferred, node, self.has_left)
        if best is None or tree.bound[best] == EXACT:
            return best
        # A tie with a bound on the other side proves the node's value just as an exact one does.
        side = AT_LEAST if tree.role[node] == MAX else AT_MOST
        if tree.bound[best] & side:
            return best
        children, value = self.children(node), tree.value[best]
        later = children[children.index(best) :]
        ties = (
            child for child, each in zip(later, _entries(tree.value, later), strict=True) if each == value
        )
        return next((child for child in ties if tree.bound[child] & side and self.has_left(child)), best)

    def never_entered(self, node: int) -> tuple[int, ...]:
        children = self.first_visits(node)
        span = slice(children.start, children.stop)
        return tuple(compress(self.tree.move[span], map(not_, self.tree.entered[span])))

    def line_so_far(self, node: int) -> Line:
        line = []
        while (child := self.best_child(node)) is not None:
            line.append(self.tree.move[child])
            node = child
        return tuple(line)

    def find(self, node: int, path: Path) -> int | None:
        """The node that `path` leads to; None only if the search of it was abandoned."""
        for visit in path:
            child = next((child for child, each in self.visits(node).items() if each == visit), None)
            if child is None:
                return None
            node = child
        return node if self.tree.left[node] else None

    def score(self, node: int) -> Score:
        tree = self.tree
        return Score(tree.value[node], self.evaluation, BOUNDS[tree.bound[node]], bool(tree.estimated[node]))

    def sure_of(self, best: int | None, position: Position) -> Score | None:
        """What the side to move is sure of, if the best child so far makes it sure of anything."""
        if best is None:
            return None
        child = self.score(best)
        bound = Bound.LOWER if position.to_move == self.max_player else Bound.UPPER
        if child.bound not in (Bound.EXACT, bound):
            return None
        return Score(toward_zero(child.value), self.evaluation, bound, child.estimated)

    def limits(self, alpha: float, beta: float) -> tuple[Score, Score]:
        # A limit of 0 may have come from a draw or from an estimate; a plain "0" suits both.
        return Score(alpha, self.evaluation, estimated=False), Score(beta, self.evaluation, estimated=False)

    def scores_on_the_way(self, node: int, position: Position) -> Iterator[tuple[int, Score]]:
        """Each step at which a better child changed what is known of this node, with that score."""
        for child in self.children(node):
            is_news = self.has_left(child) and self.tree.preferred[child]
            if is_news and (score := self.sure_of(child, position)):
                yield self.tree.left[child], score

    def first_cut_after(self, step: int, node: int) -> int | None:
        left = self.tree.left[node]
        if not self.has_entered(node) or 0 < left <= step:
            return None
        below = (self.first_cut_after(step, child) for child in self._in_order_of_time(node))
        return next(filter(None, below), left if self.tree.cut[node] and self.has_left(node) else None)
