"""A traced tree as the views take it: a snapshot of its open nodes, or columns for the map."""

import numpy as np

from engines.inspection.columns import (
    NOBODY,
    WAITING,
    Array,
    Children,
    Details,
    PlyCount,
    TreeColumns,
    ranges,
    strength_of,
)
from engines.inspection.snapshot import Moment, Node, OpenNodes, Path, Revisit, Snapshot, Status
from engines.inspection.statistics import NO_STATISTICS
from engines.system.giving_way import give_way
from engines.traced.showing.call_tree import CALL, RETURN
from engines.traced.showing.statistics import Returned
from engines.traced.showing.tree import TracedTree

MOVE_BITS = 20  # a move that was never searched has no node, so it is numbered by its parent and itself


def snapshot_of(tree: TracedTree, open_nodes: OpenNodes, step: int) -> Snapshot:
    phase, current = tree.moment(step)
    here, is_last = tree.path_to(current), step == tree.steps
    no_result = NO_STATISTICS if tree.statistics.is_for_mover else Returned()
    follows = open_nodes.follows_search and not is_last

    def read(node: int, path: Path, is_best: bool) -> Node:
        give_way()
        position, status = tree.position_of(node), tree.status_of(node, step)
        if status is Status.WAITING:
            return Node(position, path, status)
        visits, best = tree.visits_of(node), tree.best_child(node, step)
        begun = {v: c for v, c in visits.items() if not isinstance(v, Revisit) or tree.entered[c] <= step}
        gaps, children = tree.unsearched_moves(node), list[Node]()
        is_on_the_way = not is_last and here[: len(path)] == path and len(path) < len(here)
        if open_nodes.is_open(path, is_best or is_on_the_way) or (follows and is_on_the_way):
            gap_status = Status(tree.gap_status(np.array([node]), step)[0])
            children += [read(c, (*path, v), is_best and c == best) for v, c in begun.items()]
            children += [
                Node(
                    position.after(move),
                    (*path, move),
                    gap_status,
                    on_best_line=is_chosen(path, move),
                    stats=no_result,
                )
                for move in gaps
            ]
        best_visit = next((visit for visit, child in visits.items() if child == best), None)
        return Node(
            position,
            path,
            status,
            len(begun) + len(gaps),
            tuple(children),
            tree.chosen if best_visit is None and not path and is_last else best_visit,
            on_best_line=is_best,
            nodes=0 if tree.statistics.is_for_mover else int(tree.work(np.array([node]), step)[0]),
            stats=tree.stats(node, step),
        )

    def is_chosen(path: Path, move: int) -> bool:
        return is_last and not path and move == tree.chosen

    ply = len(here)
    passes = {CALL: (ply - 1, ply), RETURN: (ply, ply - 1)}.get(phase) if ply else None
    return Snapshot(read(0, (), True), step, tree.best_line(step), Moment(phase, here, passes=passes))


class TracedColumns(TreeColumns):
    def __init__(self, tree: TracedTree, path: Path, step: int) -> None:
        """The root is the deepest node along `path` that has children by this step."""
        self._tree, self._step = tree, step
        self.root, self.path = 0, ()
        for visit in path:
            child = tree.visits_of(self.root).get(visit)
            if child is None or not tree.child_count[child] or tree.entered[child] > step:
                break
            self.root, self.path = child, (*self.path, visit)
        self.lists_every_move = not tree.statistics.is_for_mover
        if self.lists_every_move:
            below = tree.depth[self.root : self.root + tree.nodes_below[self.root]]
            self.planned_plies = max(1, int(below.max() - below[0]))

    def children(self, nodes: Array) -> Children:
        tree, step = self._tree, self._step
        real = np.where(nodes < tree.size, nodes, 0)
        counts = np.where((nodes < tree.size) & (tree.entered[real] <= step), tree.child_count[real], 0)
        parent, places = ranges(tree.first_child[real], counts)
        child = tree.by_parent[places].astype(np.int64)
        status = np.where(tree.entered[child] <= step, tree.status(child, step), WAITING)
        _, of_move, visits = np.unique(
            parent << MOVE_BITS | tree.move[child], return_inverse=True, return_counts=True
        )
        found = Children(parent, child, status, tree.work(child, step), 1 / visits[of_move])
        return (
            self._with_gaps(found, real, np.flatnonzero(counts * tree.may_have_gaps[real]))
            if self.lists_every_move
            else found
        )

    def details(self, nodes: Array, parents: Array) -> Details:
        tree, searcher = self._tree, self._tree.position.to_move
        is_real = nodes < tree.size
        real = np.where(is_real, nodes, 0)
        move = np.where(is_real, tree.move[real], (nodes - tree.size) & (1 << MOVE_BITS) - 1)
        lead = np.where(is_real, tree.lead(real, self._step), 0)
        other = 1 - searcher if len(tree.position.game.sides) == 2 else NOBODY
        side = np.where(lead > 0, searcher, np.where(lead < 0, other, NOBODY))
        return Details(
            move,
            self._visit_numbers(real, parents),
            self._movers(parents),
            side,
            strength_of(lead),
            0 * nodes,
        )

    def ply_counts(self) -> list[PlyCount]:
        tree = self._tree
        if self.root and not self.lists_every_move:  # its nodes are in the order that they were made
            return super().ply_counts()
        below = slice(self.root, self.root + tree.nodes_below[self.root])
        counts = np.bincount(tree.depth[below][tree.entered[below] <= self._step] - tree.depth[self.root])
        return [PlyCount(count) for count in counts[1:].tolist()]

    def _with_gaps(self, found: Children, nodes: Array, places: Array) -> Children:
        tree, owners, gaps = self._tree, list[int](), list[int]()
        for place, node in zip(places.tolist(), nodes[places].tolist(), strict=True):
            for move in tree.unsearched_moves(node):
                owners.append(place)
                gaps.append(tree.size + (node << MOVE_BITS | move))
            give_way()
        parent = np.array(owners, np.int64)
        status = tree.gap_status(nodes[parent], self._step)
        added = Children(parent, np.array(gaps, np.int64), status, 0 * parent, np.ones(len(parent)))
        order = np.argsort(np.concatenate([found.parent, parent]), kind="stable")
        return Children(*(np.concatenate(pair)[order] for pair in zip(found, added, strict=True)))

    def _movers(self, parents: Array) -> Array:
        tree = self._tree
        if not (tree.position.game.is_plugin or tree.position.game.has_dice):  # the sides take turns
            return np.asarray((tree.position.to_move + tree.depth[parents]) % 2)
        return np.array([tree.position_of(parent).to_move for parent in parents.tolist()], np.int64)

    def _visit_numbers(self, nodes: Array, parents: Array) -> Array:
        """One more than the earlier children of the same parent that have the same move."""
        tree = self._tree
        owner, places = ranges(tree.first_child[parents], tree.child_count[parents])
        sibling = tree.by_parent[places]
        is_earlier = (sibling < nodes[owner]) & (tree.move[sibling] == tree.move[nodes[owner]])
        return np.asarray(1 + np.bincount(owner[is_earlier], minlength=len(nodes)))
