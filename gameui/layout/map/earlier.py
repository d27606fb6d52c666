"""The map of an earlier step, with each node where it is on a later map. So a growing map holds still."""

import numpy as np

from engines.inspection.columns import Array, Details, TreeColumns, is_visited
from engines.system.giving_way import give_way
from gameui.layout.map.levels import Level, TreeMap


def lay_out_like(later: TreeMap, tree: TreeColumns) -> TreeMap:
    """Of `later`'s nodes, those that `tree` has, with what is known of them there."""
    levels: list[Level] = []
    # For each node that may have children: its place in the level above, and in that of `later`.
    nodes, places, later_places = np.array([tree.root]), np.array([0]), np.array([0])
    for model in later.levels:
        give_way()
        if not len(nodes) or not len((children := tree.children(nodes)).node):
            break
        details = tree.details(children.node, nodes[children.parent])
        in_model, kept = _matches(model.parent, model.details, later_places[children.parent], details)
        if later.by_work and levels:  # such a map has no branch for a move that has had no work
            has_work = is_visited(children.status[kept])
            in_model, kept = in_model[has_work], kept[has_work]
        if not len(kept):
            break
        level = Level(
            places[children.parent[kept]],
            children.status[kept],
            children.work[kept],
            model.left[in_model],
            model.right[in_model],
            model.density[in_model],
            Details(*(column[kept] for column in details)),
        )
        levels.append(level)
        places = np.flatnonzero(is_visited(level.status))
        nodes, later_places = children.node[kept][places], in_model[places]
    counts = tree.ply_counts()
    return TreeMap(tree.path, levels, counts, later.by_work, later.can_share_equally, later.planned_plies)


def _matches(parents: Array, details: Details, other_parents: Array, others: Details) -> tuple[Array, Array]:
    """The places, in each of two lists of nodes, of those with the same parent, move and visit."""
    moves, move_numbers = np.unique(np.concatenate([details.move, others.move]), return_inverse=True)
    visits = np.concatenate([details.visit, others.visit])
    keys = (np.concatenate([parents, other_parents]) * len(moves) + move_numbers) * (
        visits.max() + 1
    ) + visits
    _, first, second = np.intersect1d(keys[: len(parents)], keys[len(parents) :], return_indices=True)
    order = np.argsort(first)
    return first[order], second[order]
