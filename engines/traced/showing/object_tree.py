"""The tree of a Monte Carlo search, whose nodes are the file's own objects."""

from functools import lru_cache

import numpy as np

from engines.inspection.columns import SEARCHED, SEARCHING, WAITING, Array
from engines.inspection.snapshot import Trends
from engines.inspection.statistics import NO_STATISTICS, Statistics
from engines.model.game import Position
from engines.traced.showing.statistics import NodeCounts
from engines.traced.showing.tree import TracedTree, column
from engines.traced.trace import Trace, Update

MAKE, COUNT = "expand", "back up"
PRIOR_VISITS = 3  # a mean of n trials is coloured at n / (n + 3) of its strength, since one says little
TREND_POINTS = 64


class ObjectTree(TracedTree):
    statistics = NodeCounts
    key_step = "trial"

    def __init__(self, trace: Trace, position: Position) -> None:
        super().__init__(trace, position)
        self._final = column(trace.visits), column(trace.wins, np.float64)
        self._updates = column(trace.updates, np.float64).reshape(-1, len(Update._fields))
        self._updated = self._updates[:, 0].astype(np.int32)
        self.steps = max(1, len(self._updated))
        self.entered = np.full(self.size, self.steps, np.int32)  # if no change to it was seen
        np.minimum.at(self.entered, self._updated, np.arange(1, len(self._updated) + 1, dtype=np.int32))
        self.entered[0] = 1
        self.counts = lru_cache(2)(self._counts)
        visits, wins = self._final
        self._draw = 0.0 if wins.min() < 0 else 0.5
        self._signs = self._find_signs(visits, wins / np.maximum(visits, 1))

    def update(self, step: int) -> Update | None:
        if not len(self._updated):
            return None
        node, visits, wins, function, line = self._updates[step - 1].tolist()
        return Update(int(node), int(visits), wins, int(function), int(line))

    def status(self, nodes: Array, step: int) -> Array:
        return np.where(self.counts(step)[0][nodes] > 0, SEARCHED, SEARCHING)

    def gap_status(self, parents: Array, step: int) -> Array:
        return np.full(len(parents), WAITING)

    def work(self, nodes: Array, step: int) -> Array:
        return np.asarray(
            np.where(self.entered[nodes] <= step, np.maximum(1, self.counts(step)[0][nodes]), 0)
        )

    def lead(self, nodes: Array, step: int) -> Array:
        visits, wins = (each[nodes] for each in self.counts(step))
        lead = np.clip((wins / np.maximum(visits, 1) - self._draw) / (1 - self._draw), -1, 1)
        return np.asarray(lead * self._signs[self.depth[nodes] % 2] * visits / (visits + PRIOR_VISITS))

    def stats(self, node: int, step: int) -> Statistics:
        visits, wins = self.counts(step)
        if visits[node] <= 0:
            return NO_STATISTICS
        lead, searcher = self.lead(np.array([node]), step)[0], self.position.to_move
        side = None if not node or lead == 0 else searcher if lead > 0 else 1 - searcher
        return NodeCounts(float(wins[node]), int(visits[node]), None, side)

    def best_child(self, node: int, step: int) -> int | None:
        """The most visited. At the root, in the end, that of the move that it chose."""
        visits = self.counts(step)[0]
        children = [child for child in self.children(node) if visits[child] > 0]
        if node == 0 and step == self.steps:
            children = [child for child in children if self.move[child] == self.chosen]
        return max(children, key=lambda child: visits[child], default=None)

    def moment(self, step: int) -> tuple[str, int]:
        update = self.update(step)
        node = update.node if update else 0
        return MAKE if self.entered[node] == step else COUNT, node

    def trends(self) -> Trends:
        trends: Trends = {}
        for child in self.children(0):
            rows = np.flatnonzero(self._updated == child)
            for row in rows[:: 1 + len(rows) // TREND_POINTS].tolist():
                if (update := self.update(row + 1)) and update.visits > 0:
                    stats = NodeCounts(update.wins, update.visits)
                    trends.setdefault(int(self.move[child]), []).append((row + 1, stats))
        return trends

    def next_key_step(self, step: int) -> int | None:
        """Each trial changes the root's counts once."""
        later = np.flatnonzero(self._updated[step:] == 0)
        return step + int(later[0]) + 1 if len(later) else None

    def _counts(self, step: int) -> tuple[Array, Array]:
        if step == self.steps:
            return self._final
        latest = np.full(self.size, -1)
        np.maximum.at(latest, self._updated[:step], np.arange(step))
        rows = np.where(latest[:, None] >= 0, self._updates[latest], 0)
        return rows[:, 1].astype(np.int32), rows[:, 2]

    def _find_signs(self, visits: Array, means: Array) -> Array:
        """For even depths and odd: +1 if a high mean is good for the side that searched.

        Whoever chooses at a node gives most visits to the children that it takes to be good.
        """
        parent = self.parent[1:]
        usual = np.bincount(parent, means[1:], self.size) / np.maximum(self.child_count, 1)
        preference = np.bincount(self.depth[1:] % 2, visits[1:] * (means[1:] - usual[parent]), 2)
        return np.asarray(np.sign(preference) * (-1, 1))
