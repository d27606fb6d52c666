"""An MCTS tree, read many nodes at a time."""

from collections.abc import Sequence

import numpy as np

from engines.algorithms.mcts.tree import ROOT, Tree
from engines.algorithms.mcts.undo import DraftColumn
from engines.inspection.columns import (
    NOBODY,
    SEARCHED,
    SEARCHING,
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
from engines.rules import CHANCE, DRAW, SECOND

DOUBT = 3  # a mean of n trials counts for n / (n + 3), since one playout says little


class MonteCarloColumns(TreeColumns):
    def __init__(self, tree: Tree, root: int, path: Path, new_node: int | None) -> None:
        """`new_node` has just been added to the tree, and has no visit yet."""
        self._tree, self._new_node = tree, new_node
        self.root, self.path = root, path

    def children(self, nodes: Array) -> Children:
        tree = self._tree
        parent, child = ranges(_read(tree.first_child, nodes), _read(tree.child_count, nodes))
        visits = _read(tree.visits, child)
        status = np.where(visits > 0, SEARCHED, WAITING)
        if self._new_node is not None:
            is_new = child == self._new_node
            status[is_new], visits[is_new] = SEARCHING, 1
        return Children(parent, child, status, visits, np.ones(len(child)))

    def details(self, nodes: Array, parents: Array) -> Details:
        tree, players = self._tree, self._tree.players
        mover, visits = _read(tree.mover, nodes), _read(tree.visits, nodes)
        mean = _read(tree.wins, nodes) / np.maximum(visits, 1)
        lead = (mean - 1 / players) / (1 - 1 / players)
        if players == 2:
            owner = np.where(mover == CHANCE, SECOND, mover)  # a roll's wins are those of the second player
            side = np.where(lead > 0, owner, 1 - owner)
        else:  # one's loss is no other's gain in particular
            side = np.where((lead > 0) & (mover != CHANCE), mover, NOBODY)
        strength = strength_of(lead) * visits / (visits + DOUBT)
        is_proven, winner = _read(tree.proven, nodes) != 0, _read(tree.proven_winner, nodes)
        side = np.where(is_proven, np.where(winner == DRAW, NOBODY, winner), side)
        ones = np.ones_like(nodes)
        return Details(_read(tree.move, nodes), ones, mover, side, np.where(is_proven, 1, strength), ones - 1)

    def priors(self, nodes: Array) -> Array | None:
        return _read(self._tree.prior, nodes) if self._tree.has_priors else None

    def ply_counts(self) -> list[PlyCount]:
        if self.root != ROOT:
            return super().ply_counts()
        counts = list[PlyCount]()
        while nodes := self._tree.nodes_at_ply[len(counts) + 1]:
            counts.append(PlyCount(nodes))
        return counts


def _read(column: Sequence[float], nodes: Array) -> Array:
    """Like `read`, but with the changes that a draft holds over its original column."""
    if not isinstance(column, DraftColumn):
        return read(column, nodes)
    values = _read(column.original, nodes)
    for node, value in column.items():
        values[nodes == node] = value
    return values
