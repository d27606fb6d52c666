"""The recorded tree of a depth-first search, read many nodes at a time."""

import numpy as np

from engines.algorithms.depth_first.bounds import MAX, MIN
from engines.algorithms.depth_first.path import MAX_PLY
from engines.algorithms.depth_first.reading.record import EXACT, Record
from engines.algorithms.depth_first.recorder import AT_LEAST, AT_MOST, PROVEN_CUTS
from engines.inspection.columns import (
    NOBODY,
    PRUNED,
    SEARCHED,
    SEARCHING,
    SKIPPED,
    WAITING,
    Array,
    Children,
    Details,
    PlyCount,
    TreeColumns,
    ranges,
    read,
    strength_of,
)
from engines.inspection.snapshot import Path
from engines.model.evaluation import PLAIN_LEAD
from engines.model.values import PROVEN, WIN
from engines.rules import CHANCE


class DepthFirstColumns(TreeColumns):
    lists_every_move = True

    def __init__(self, record: Record, root: int, path: Path, depth: int) -> None:
        """`depth` is what was left of the search's depth at this root."""
        self._record, self._tree = record, record.tree
        self.root, self.path = root, path
        self.planned_plies = max(1, depth)
        self._known_counts: list[PlyCount] | None = None

    def use_totals(self, nodes_at_ply: list[int], unpruned: list[int] | None) -> None:
        """The search's own counts, from the root on, which include the nodes that were not recorded."""
        self._known_counts = [
            PlyCount(nodes, True, unpruned[ply] if unpruned else None)
            for ply, nodes in enumerate(nodes_at_ply)
        ][1:]

    def children(self, nodes: Array) -> Children:
        tree, step = self._tree, self._record.step
        first = read(tree.first_child, nodes)
        parent, child = ranges(first, np.where(first > 0, read(tree.child_count, nodes), 0))
        part = np.ones(len(child))
        if tree.revisits:
            parent, child, part = self._with_revisits(parent, child)
        entered, left = read(tree.entered, child), read(tree.left, child)
        has_entered, has_left = self._by_now(entered), self._by_now(left)
        unsearched = np.where(np.isin(read(tree.cut, nodes), PROVEN_CUTS), PRUNED, SKIPPED)
        unsearched[~self._by_now(read(tree.left, nodes))] = WAITING
        status = np.where(has_left, SEARCHED, np.where(has_entered, SEARCHING, unsearched[parent]))
        work = np.where(has_entered, (np.where(has_left, left, step) - entered + 2) // 2, 0)
        return Children(parent, child, status, work, part)

    def _with_revisits(self, parent: Array, child: Array) -> tuple[Array, Array, Array]:
        move, nodes = [np.arange(len(child))], [child]
        while len(nodes[-1]):
            later = read(self._tree.next_visit, nodes[-1])
            has_begun = (later > 0) & self._by_now(read(self._tree.entered, later))
            move.append(move[-1][has_begun])
            nodes.append(later[has_begun])
        order = np.argsort(np.concatenate(move), kind="stable")
        moves = np.concatenate(move)[order]
        return parent[moves], np.concatenate(nodes)[order], 1 / np.bincount(moves)[moves]

    def details(self, nodes: Array, parents: Array) -> Details:
        tree, record = self._tree, self._record
        role, other = read(tree.role, parents), 1 - record.max_player
        mover = np.where(role == MAX, record.max_player, np.where(role == MIN, other, CHANCE))
        has_left = self._by_now(read(tree.left, nodes))
        value, bound = np.where(has_left, read(tree.value, nodes), 0), read(tree.bound, nodes)
        # A bound gives a colour only if it settles who is ahead.
        is_settled = (bound == EXACT) | (bound == np.where(value > 0, AT_LEAST, AT_MOST))
        side = np.where(is_settled & (value != 0), np.where(value > 0, record.max_player, other), NOBODY)
        half = PLAIN_LEAD if record.evaluation.plain else record.evaluation.half
        value = np.clip(value, -WIN, WIN)  # a textbook's leaf may be infinite
        lead = np.where(np.abs(value) > PROVEN, 1, value / (np.abs(value) + half) if half else value)
        unkept = np.where(has_left, read(tree.unkept_levels, nodes), 0)
        return Details(
            read(tree.move, nodes),
            self._visit_numbers(nodes, parents),
            mover,
            side,
            strength_of(lead),
            unkept,
        )

    def _visit_numbers(self, nodes: Array, parents: Array) -> Array:
        numbers = np.ones_like(nodes)
        end = read(self._tree.first_child, parents) + read(self._tree.child_count, parents)
        for place in np.flatnonzero(nodes >= end):  # a later visit comes after its parent's own children
            numbers[place] = getattr(self._record.visit_of(parents[place], nodes[place]), "number", 1)
        return numbers

    def ply_counts(self) -> list[PlyCount]:
        """The nodes below one are those that were entered between its own two steps."""
        if self._known_counts is not None:
            return self._known_counts
        tree, record, later = self._tree, self._record, slice(self.root + 1, self._tree.size)
        entered = np.asarray(tree.entered)[later]
        last_step = tree.left[self.root] if record.has_left(self.root) else record.step
        nodes = self.root + 1 + np.flatnonzero((entered > tree.entered[self.root]) & (entered <= last_step))
        plies = read(tree.ply, nodes) - tree.ply[self.root]
        lacks_children = (read(tree.first_child, nodes) == 0) & (read(tree.child_count, nodes) > 0)
        last_whole = plies[lacks_children].min(initial=MAX_PLY)
        counts = np.bincount(plies).tolist()
        return [PlyCount(count, bool(ply <= last_whole)) for ply, count in enumerate(counts) if ply]

    def _by_now(self, steps: Array) -> Array:
        return np.asarray((steps > 0) & (steps <= self._record.step))
