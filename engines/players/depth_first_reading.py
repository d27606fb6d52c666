"""Turns the columns of a depth-first search into a snapshot of one step."""

from collections.abc import Callable
from dataclasses import dataclass

from engines.definition import Evaluation
from engines.position import Position
from engines.score import Bound, Score
from engines.search import recorder as codes
from engines.search.recorder import Tree
from engines.search.values import toward_zero
from engines.snapshot import Cut, Mark, Node, Path, Snapshot, Status, Unfolding

BOUNDS = {
    codes.AT_LEAST + codes.AT_MOST: Bound.EXACT,
    codes.AT_LEAST: Bound.LOWER,
    codes.AT_MOST: Bound.UPPER,
}
CUTS = {
    codes.WINDOW_CLOSED: Cut.WINDOW_CLOSED,
    codes.WINS_AT_ONCE: Cut.WINS_AT_ONCE,
    codes.FOUND_A_WIN: Cut.FOUND_A_WIN,
    codes.STOOD_PAT: Cut.STOOD_PAT,
}
MARKS = {codes.FROM_TABLE: Mark.FROM_TABLE, codes.QUIESCENCE: Mark.QUIESCENCE}


@dataclass
class Reading:
    unfolding: Unfolding
    step: int
    evaluation: Evaluation
    has_window: bool
    tree_in_focus: Callable[
        [Path, int], tuple[Tree, int]
    ]  # with its root; for a node whose children were not recorded

    def snapshot(self, position: Position, tree: Tree, root: int, line: Path | None = None) -> Snapshot:
        """`line` is the whole best line, where that is known; the tree may hold only its start."""
        self._max_player = position.to_move
        self._line = self._line_so_far(tree, root) if line is None else line
        return Snapshot(
            self._node(tree, root, position, (), Status.WAITING, leads=True), self.step, self._line
        )

    def _has_entered(self, tree: Tree, node: int) -> bool:
        return 0 < tree.entered[node] <= self.step

    def _has_left(self, tree: Tree, node: int) -> bool:
        return 0 < tree.left[node] <= self.step

    def _children(self, tree: Tree, node: int) -> range:
        first = tree.first_child[node]
        return range(first, first + tree.child_count[node] if first else 0)

    def _best_child(self, tree: Tree, node: int) -> int | None:
        searched = (child for child in reversed(self._children(tree, node)) if self._has_left(tree, child))
        return next((child for child in searched if tree.preferred[child]), None)

    def _line_so_far(self, tree: Tree, node: int) -> Path:
        line = []
        while (child := self._best_child(tree, node)) is not None:
            line.append(tree.move[child])
            node = child
        return tuple(line)

    def _node(
        self, tree: Tree, node: int, position: Position, path: Path, unvisited: Status, leads: bool
    ) -> Node:
        if not self._has_entered(tree, node):
            return Node(position, path, unvisited)
        finished = self._has_left(tree, node)
        recorded = tree.first_child[node] != 0 or tree.child_count[node] == 0
        # Only a person's click is worth a second search, and only once it is known where that can stop.
        is_open = self.unfolding.is_open(path, leads and recorded) and (recorded or finished)
        is_open |= (
            self.unfolding.follows_search and recorded and not finished and path not in self.unfolding.closed
        )
        if is_open and not recorded:
            focused, root = self.tree_in_focus(path, tree.left[node])
            if (same_node := self._find(focused, root, path)) is not None:
                tree, node = focused, same_node

        best = self._best_child(tree, node)
        on_best_line = path == self._line[: len(path)]
        best_move = None if best is None else tree.move[best]
        if on_best_line and len(self._line) > len(path):
            best_move = self._line[len(path)]
        cut = CUTS.get(tree.cut[node]) if finished else None
        return Node(
            position,
            path,
            Status.SEARCHED if finished else Status.SEARCHING,
            child_count=tree.child_count[node],
            children=self._child_nodes(tree, node, position, path, cut, leads) if is_open else (),
            best_move=best_move,
            on_best_line=on_best_line,
            recorded=recorded,
            score=self.score(tree, node) if finished else self._score_so_far(tree, best, position),
            window=self._window(tree, node) if self.has_window else None,
            cut=cut,
            mark=MARKS.get(tree.mark[node]),
            nodes=(tree.left[node] - tree.entered[node] + 1) // 2 if finished else 0,
        )

    def _child_nodes(
        self, tree: Tree, node: int, position: Position, path: Path, cut: Cut | None, leads: bool
    ) -> tuple[Node, ...]:
        children = self._children(tree, node)
        unvisited = Status.WAITING if cut is None else Status.SKIPPED
        if cut is Cut.WINDOW_CLOSED:
            unvisited = Status.PRUNED
        if self._has_left(tree, node):
            leader = self._best_child(tree, node)
        else:
            leader = next((child for child in reversed(children) if self._has_entered(tree, child)), None)
        return tuple(
            self._node(
                tree,
                child,
                position.after(tree.move[child]),
                (*path, tree.move[child]),
                unvisited,
                leads and child == leader,
            )
            for child in children
        )

    def _find(self, tree: Tree, node: int, path: Path) -> int | None:
        """The finished node that `path` leads to; None only if the search of it was abandoned."""
        for move in path:
            child = next((child for child in self._children(tree, node) if tree.move[child] == move), None)
            if child is None:
                return None
            node = child
        return node if tree.left[node] else None

    def score(self, tree: Tree, node: int) -> Score:
        return Score(tree.value[node], self.evaluation, BOUNDS[tree.bound[node]], bool(tree.estimated[node]))

    def _score_so_far(self, tree: Tree, best: int | None, position: Position) -> Score | None:
        """What the side to move is sure of, if the best child so far makes it sure of anything."""
        if best is None:
            return None
        child = self.score(tree, best)
        bound = Bound.LOWER if position.to_move == self._max_player else Bound.UPPER
        if child.bound not in (Bound.EXACT, bound):
            return None
        return Score(toward_zero(child.value), self.evaluation, bound, child.estimated)

    def _window(self, tree: Tree, node: int) -> tuple[Score, Score]:
        # A limit of 0 may have come from a draw or from an estimate; a plain "0" suits both.
        alpha, beta = (
            Score(limit[node], self.evaluation, estimated=False) for limit in (tree.alpha, tree.beta)
        )
        return alpha, beta
