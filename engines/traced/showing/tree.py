"""A trace as NumPy columns, which can be read as of any step.

A depth-first search takes two steps for each node: the call, and the return. MCTS takes one for each change
to a node object.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from typing import Any

import numpy as np

from engines.inspection.columns import Array, ranges
from engines.inspection.snapshot import Line, Path, Revisit, Status, Trends, Visit, move_of
from engines.inspection.statistics import Statistics
from engines.model.game import Position
from engines.system.giving_way import give_way
from engines.traced.trace import Trace

PIECE = 4000  # rows that are copied between two chances for the window to draw
POSITIONS_KEPT = 20_000


class TracedTree(ABC):
    """Only its caches ever change, so any thread may read it. A "gap" is a move that was never searched."""

    statistics: type[Statistics]
    key_step: str  # what `next_key_step` finds
    steps: int
    entered: Array  # the step at which each node appears

    def __init__(self, trace: Trace, position: Position) -> None:
        self.position, self.size, self.chosen = position, len(trace), trace.chosen
        self.parent, self.move = column(trace.parent), column(trace.move)
        self.function, self.call_line = column(trace.function), column(trace.call_line)
        self.flags = column(trace.flags)
        self.child_count = np.bincount(self.parent[1:], minlength=self.size).astype(np.int32)
        give_way()
        self.first_child = (np.cumsum(self.child_count) - self.child_count).astype(np.int32)
        self.by_parent = (np.argsort(self.parent[1:], kind="stable") + 1).astype(np.int32)
        self.depth, self.nodes_below = np.zeros(self.size, np.int32), np.ones(self.size, np.int32)
        self._count_levels()
        # Only what has no entry for each node is kept: lists are far bigger than columns.
        emptied: dict[str, Any] = {name: [] for name in (*Trace.NODE_COLUMNS, "visits", "wins", "updates")}
        self.trace = replace(trace, **emptied)
        self.position_of = lru_cache(POSITIONS_KEPT)(self._position_of)
        self.may_have_gaps = self.child_count > 0  # until `unsearched_moves` has found none
        self._after = lru_cache(POSITIONS_KEPT)(self._shared_position_after)
        self._shared = lru_cache(POSITIONS_KEPT)(lambda state: Position(position.game, state))
        self.unsearched_moves = lru_cache(POSITIONS_KEPT)(self._unsearched_moves)

    @abstractmethod
    def status(self, nodes: Array, step: int) -> Array:
        """For nodes that have been entered, the value of a `Status`."""

    @abstractmethod
    def gap_status(self, parents: Array, step: int) -> Array:
        """The same for the moves from these nodes that were never searched."""

    @abstractmethod
    def work(self, nodes: Array, step: int) -> Array:
        """The nodes or the trials that had gone through them."""

    @abstractmethod
    def lead(self, nodes: Array, step: int) -> Array:
        """From −1 to +1: how good the file takes each to be for the side that searched."""

    @abstractmethod
    def stats(self, node: int, step: int) -> Statistics: ...

    @abstractmethod
    def best_child(self, node: int, step: int) -> int | None: ...

    @abstractmethod
    def moment(self, step: int) -> tuple[str, int]:
        """What this step does, and to which node."""

    @abstractmethod
    def trends(self) -> Trends: ...

    @abstractmethod
    def next_key_step(self, step: int) -> int | None: ...

    def children(self, node: int) -> list[int]:
        first = self.first_child[node]
        return list(self.by_parent[first : first + self.child_count[node]].tolist())

    def visits_of(self, node: int) -> dict[Visit, int]:
        """Its children, in the order searched."""
        seen, visits = Counter[int](), dict[Visit, int]()
        for child in self.children(node):
            seen[move := int(self.move[child])] += 1
            visits[move if seen[move] == 1 else Revisit(move, seen[move])] = child
        return visits

    def node_at(self, path: Path) -> int | None:
        node: int | None = 0
        for visit in path:
            node = None if node is None else self.visits_of(node).get(visit)
        return node

    def path_to(self, node: int) -> Path:
        path = []
        while node:
            parent = int(self.parent[node])
            path.append(next(visit for visit, child in self.visits_of(parent).items() if child == node))
            node = parent
        return tuple(reversed(path))

    def best_line(self, step: int) -> Line:
        node = 0
        while (child := self.best_child(node, step)) is not None:
            node = child
        line = tuple(map(move_of, self.path_to(node)))
        is_elsewhere = step == self.steps and self.chosen is not None and line[:1] != (self.chosen,)
        return (self.chosen or 0,) if is_elsewhere else line

    def status_of(self, node: int, step: int) -> Status:
        return (
            Status(self.status(np.array([node]), step)[0]) if self.entered[node] <= step else Status.WAITING
        )

    def _count_levels(self) -> None:
        levels = [np.zeros(1, np.int32)]
        while len(levels[-1]):
            self.depth[levels[-1]] = len(levels) - 1
            levels.append(
                self.by_parent[ranges(self.first_child[levels[-1]], self.child_count[levels[-1]])[1]]
            )
            give_way()
        for level in reversed(levels[1:]):
            for start in range(0, len(level), PIECE):
                nodes = level[start : start + PIECE]
                np.add.at(self.nodes_below, self.parent[nodes], self.nodes_below[nodes])
                give_way()

    def _position_of(self, node: int) -> Position:
        return self.position_of(int(self.parent[node])).after(int(self.move[node])) if node else self.position

    def _unsearched_moves(self, node: int) -> tuple[int, ...]:
        """A leaf has none: the search did not look at its moves at all."""
        if not self.may_have_gaps[node]:
            return ()
        moves, above = [], node
        while above:
            moves.append(self.move.item(above))
            above = self.parent.item(above)
        searched = set(self.move[self.children(node)].tolist())
        legal = reduce(self._after, reversed(moves), self.position).moves
        gaps = tuple(move for move in legal if move not in searched)
        self.may_have_gaps[node] = bool(gaps)
        return gaps

    def _shared_position_after(self, position: Position, move: int) -> Position:
        """The map asks about thousands of nodes, and many have the same board, so they share one position."""
        return self._shared(position.after(move).state)


def column(values: Sequence[Any], kind: type = np.int32) -> Array:
    """None becomes NaN, and tuples are laid end to end."""
    pieces: list[Array] = [np.zeros(0, kind)]
    for start in range(0, len(values), PIECE):
        pieces.append(np.array(values[start : start + PIECE], kind).ravel())
        give_way()
    return np.concatenate(pieces)
