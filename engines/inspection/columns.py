"""A whole tree at one step, read many nodes at a time. A snapshot's objects are too slow for that.

Each fact about a set of nodes is one NumPy array, and a node is a number that only its tree understands.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engines.inspection.snapshot import Node, Path, Revisit, Snapshot, Status
from engines.rules import CHANCE

Array = NDArray[Any]

NOBODY = -2  # in place of a side
WAITING, SEARCHING, SEARCHED, PRUNED, SKIPPED = (status.value for status in Status)
MAX_NODES_COUNTED = 100_000  # by walking down a tree


class Children(NamedTuple):
    """The children of some nodes, with those of one parent together and in order."""

    parent: Array  # its place among the nodes that were asked about
    node: Array
    status: Array  # the value of a `Status`
    work: Array  # the nodes or trials that went through it
    part: Array  # 1, unless several visits of one move share its place


class Details(NamedTuple):
    move: Array
    visit: Array  # 1 for a move's first
    mover: Array  # the side that made the move, or CHANCE
    side: Array  # that the result favours, or NOBODY
    strength: Array  # how clearly it does, from 0 to 1
    unkept_levels: Array  # below it, that were searched and counted but not recorded


class PlyCount(NamedTuple):
    nodes: int
    is_whole: bool = True  # if not, there are more, which were not recorded
    out_of: int | None = None  # that a search with no pruning would have visited


class TreeColumns(ABC):
    """The tree below one node, which is at `path` from the search's root."""

    root: int
    path: Path = ()
    lists_every_move: bool = False  # searched or not, so that what was skipped can be shown as a gap
    may_be_sparse: bool = False  # pruning may leave a tiny part of a huge tree
    is_well_ordered: bool = False  # so that it prunes nearly all that can be pruned
    planned_plies: int | None = None  # below this root, if the search has a depth

    @abstractmethod
    def children(self, nodes: Array) -> Children: ...

    @abstractmethod
    def details(self, nodes: Array, parents: Array) -> Details: ...

    def priors(self, nodes: Array) -> Array | None:
        """Each node's `Statistics.prior`, if the search has priors."""
        return None

    def ply_counts(self) -> list[PlyCount]:
        """The nodes visited at each ply below the root. By default, as many plies as are quick to count."""
        counts, nodes = list[PlyCount](), np.array([self.root])
        while len(nodes) and sum(count.nodes for count in counts) < MAX_NODES_COUNTED:
            children = self.children(nodes)
            nodes = children.node[is_visited(children.status)]
            counts += [PlyCount(len(nodes))] if len(nodes) else []
        return counts


WholeTree = tuple[Snapshot, TreeColumns]  # of one step


def is_visited(status: Array) -> Array:
    return np.asarray((status == SEARCHING) | (status == SEARCHED))


def is_cut(status: Array) -> Array:
    return np.asarray((status == PRUNED) | (status == SKIPPED))


def read(column: Sequence[float], nodes: Array) -> Array:
    """The column's value for each of these nodes."""
    return np.asarray(np.asarray(column)[nodes])


def ranges(starts: Array, lengths: Array) -> tuple[Array, Array]:
    """Every number in each of these ranges: which range it is from, and the number itself."""
    owner = np.repeat(np.arange(len(starts)), lengths)
    offsets = np.cumsum(lengths) - lengths
    return owner, (starts - offsets)[owner] + np.arange(len(owner))


def strength_of(lead: Array) -> Array:
    """For a lead from −1 to +1. Most leads are small, and would all look grey on an even scale."""
    return np.asarray(np.minimum(1, 1.6 * np.sqrt(np.abs(lead))))


class SnapshotColumns(TreeColumns):
    """For an algorithm with no columns of its own: whatever is open in a snapshot."""

    def __init__(self, top: Node, max_player: int) -> None:
        self._nodes, self._max_player = list(top.walk()), max_player
        self._numbers = {node: number for number, node in enumerate(self._nodes)}
        self.root, self.path = 0, top.path
        self.lists_every_move = not any(child.stats.samples for child in top.children)

    def children(self, nodes: Array) -> Children:
        rows = [
            (place, self._numbers[child], child.status.value, child.stats.samples or child.nodes, 1)
            for place, number in enumerate(nodes)
            for child in self._nodes[number].children
        ]
        return Children(*np.array(rows, dtype=np.int64).reshape(-1, len(Children._fields)).T)

    def details(self, nodes: Array, parents: Array) -> Details:
        rows = [self._details_of(self._nodes[number]) for number in nodes]
        move, visit, mover, side = np.array(rows, dtype=np.int64).reshape(-1, 4).T
        return Details(move, visit, mover, side, np.full(len(nodes), 0.7), np.zeros_like(move))

    def _details_of(self, node: Node) -> tuple[int, int, int, int]:
        before, visit = node.position.previous, node.path[-1]
        mover = before.to_move if before else CHANCE
        sides = len(node.position.sides)
        side = node.stats.favoured_side(mover, self._max_player, sides) if node.stats.has_result else None
        number = visit.number if isinstance(visit, Revisit) else 1
        return node.move, number, mover, NOBODY if side is None else side
