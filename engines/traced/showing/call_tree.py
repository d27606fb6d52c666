"""The tree of a depth-first search, whose nodes are calls."""

from math import isnan

import numpy as np

from engines.inspection.columns import PRUNED, SEARCHED, SEARCHING, SKIPPED, WAITING, Array
from engines.inspection.score import Bound
from engines.inspection.snapshot import Trends
from engines.model.game import Position
from engines.system.giving_way import give_way
from engines.traced.showing.statistics import NOT_UNDONE, WRONG_BOARD, Returned
from engines.traced.showing.tree import TracedTree, column
from engines.traced.trace import Flag, Trace, window_of

SAMPLE = 400  # nodes that show whether the side that searched wants high values or low ones
CALL, RETURN = "call", "return"


class CallTree(TracedTree):
    statistics = Returned
    key_step = "cut"

    def __init__(self, trace: Trace, position: Position) -> None:
        super().__init__(trace, position)
        self.value, self.return_line = column(trace.value, np.float64), column(trace.return_line)
        self.argument_set = column(trace.argument_set)
        self.entered = 2 * np.arange(self.size, dtype=np.int32) - self.depth + 1
        give_way()
        self.left = self.entered + 2 * self.nodes_below - 1
        self.steps = 2 * self.size
        self._window_names = trace.window_names
        sample = self.value[: 50 * SAMPLE]
        sample = sample[np.isfinite(sample)]
        is_share = len(sample) and sample.min() >= 0 and sample.max() <= 1 and 0.5 in sample
        self._draw = 0.5 if is_share else 0.0
        sizes = np.sort(np.abs(sample[sample != self._draw] - self._draw))  # `median` is slow to load
        self._half = float(sizes[len(sizes) // 2]) / 2 if len(sizes) else 1.0
        give_way()
        self._sign = self._find_sign()

    def arguments(self, node: int) -> dict[str, object]:
        return self.trace.argument_sets[int(self.argument_set[node])]

    def window(self, node: int) -> tuple[float, float] | None:
        return window_of(self.arguments(node), self._window_names.get(int(self.function[node])))

    def returned(self, node: int) -> float | None:
        return None if isnan(value := float(self.value[node])) else value

    def status(self, nodes: Array, step: int) -> Array:
        return np.where(self.left[nodes] <= step, SEARCHED, SEARCHING)

    def gap_status(self, parents: Array, step: int) -> Array:
        has_window = np.isin(self.function[parents], list(self._window_names))
        return np.where(self.left[parents] > step, WAITING, np.where(has_window, PRUNED, SKIPPED))

    def work(self, nodes: Array, step: int) -> Array:
        return np.asarray(np.maximum(0, (np.minimum(self.left[nodes], step) - self.entered[nodes] + 2) // 2))

    def lead(self, nodes: Array, step: int) -> Array:
        value = np.nan_to_num(self.value[nodes] - self._draw, posinf=1e300, neginf=-1e300)
        sign = np.where(self.depth[nodes] % 2, -1, 1) if self.trace.negates else self._sign
        return np.where(self.left[nodes] <= step, sign * value / (np.abs(value) + self._half), 0)

    def stats(self, node: int, step: int) -> Returned:
        flags, window = Flag(int(self.flags[node])), self.window(node)
        label = WRONG_BOARD if Flag.IRREGULAR in flags else None
        if self.left[node] > step:
            return Returned(window=window, label=label)
        value, is_cut = self.returned(node), bool(self.unsearched_moves(node))
        label = label or (NOT_UNDONE if Flag.NOT_RESTORED in flags else None)
        lead = float(self.lead(np.array([node]), step)[0])
        return Returned(value, lead, self._bound(node, value, window), window, is_cut, label)

    def best_child(self, node: int, step: int) -> int | None:
        """The one whose value it returned. At the root, that of the move that it chose."""
        if self.left[node] > step:
            return None
        children = self.children(node)
        if node == 0:
            return next((child for child in reversed(children) if self.move[child] == self.chosen), None)
        wanted = -self.value[node] if self.trace.negates else self.value[node]
        return next((child for child in children if self.value[child] == wanted), None)

    def moment(self, step: int) -> tuple[str, int]:
        node = int(np.searchsorted(self.entered, np.int32(step), side="right")) - 1
        if self.entered[node] == step:
            return CALL, node
        while self.left[node] != step:
            node = int(self.parent[node])
        return RETURN, node

    def trends(self) -> Trends:
        trends: Trends = {}
        for child in self.children(0):
            if (stats := self.stats(child, self.steps)).has_result:
                trends.setdefault(int(self.move[child]), []).append((int(self.left[child]), stats))
        return trends

    def next_key_step(self, step: int) -> int | None:
        for later in range(step + 1, min(step + 5000, self.steps + 1)):
            phase, node = self.moment(later)
            if phase == RETURN and self.child_count[node] and self.unsearched_moves(node):
                return later
        return None

    def _bound(self, node: int, value: float | None, window: tuple[float, float] | None) -> Bound:
        """A leaf's value is its own. Any other that is outside its window may be only a bound."""
        if value is None or not self.child_count[node]:
            return Bound.EXACT
        if window:
            return Bound.UPPER if value <= window[0] else Bound.LOWER if value >= window[1] else Bound.EXACT
        if not self.unsearched_moves(node):
            return Bound.EXACT
        maximises = self.trace.negates or (self._sign > 0) == (self.depth[node] % 2 == 0)
        return Bound.LOWER if maximises else Bound.UPPER

    def _find_sign(self) -> int:
        """+1 if the side that searched takes the highest values, −1 if the lowest, 0 if nothing shows it."""
        votes = 0
        for node in np.flatnonzero(self.child_count[: 50 * SAMPLE] > 1)[:SAMPLE].tolist():
            values, best = self.value[self.children(node)], self.best_child(node, self.steps)
            if best is not None:
                vote = int(self.value[best] == values.max()) - int(self.value[best] == values.min())
                votes += vote if self.position_of(node).to_move == self.position.to_move else -vote
            give_way()
        return int(np.sign(votes))
