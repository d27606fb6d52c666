"""Gives each node of a tree an interval across the map, one ply at a time.

The root has all of it, from 0 to 1, and a node's children share its interval. Where that would leave
them less than a fraction of a pixel, only the child with the most work is followed, and it takes the
whole interval. So the cost depends on the width of the screen, and not on the size of the tree.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engines.inspection.columns import (
    Array,
    Children,
    Details,
    PlyCount,
    TreeColumns,
    is_cut,
    is_visited,
)
from engines.inspection.snapshot import Path, Revisit, Visit, move_of
from engines.system.giving_way import give_way

NARROWEST_PARENT, NARROWEST_CHILD = 1.0, 0.3  # pixels; a child's is the mean of its searched siblings'
EVERY_PIXEL = 1e9
MAX_EQUAL_PARTS, MANY_MOVES = 20_000, 15  # see `_would_look_empty`


class Level(NamedTuple):
    """The nodes of one ply, from left to right."""

    parent: Array  # its place in the level above
    status: Array
    work: Array
    left: Array
    right: Array
    density: Array  # 1, unless it stands for several nodes: then, the share of them that was searched
    details: Details

    @property
    def middle(self) -> Array:
        return np.asarray((self.left + self.right) / 2)

    @property
    def share(self) -> Array:
        return np.asarray(self.right - self.left)

    def visit_at(self, place: int) -> Visit:
        move, number = int(self.details.move[place]), int(self.details.visit[place])
        return move if number == 1 else Revisit(move, number)


@dataclass(frozen=True, eq=False)
class TreeMap:
    """Level 0 holds the children of the node at `path`."""

    path: Path
    levels: list[Level]
    counts: list[PlyCount]
    by_work: bool  # children share by the work in each, and not equally
    can_share_equally: bool
    planned_plies: int | None

    @property
    def plies(self) -> int:
        unkept = (ply + int(level.details.unkept_levels.max()) for ply, level in enumerate(self.levels, 1))
        return max([len(self.levels), len(self.counts), *unkept])

    @property
    def has_gaps(self) -> bool:
        """Whether anything below the root's moves was pruned or skipped."""
        return any(is_cut(level.status).any() for level in self.levels[1:])

    def path_to(self, level: int, place: int) -> Path:
        visits = []
        for each in reversed(self.levels[: level + 1]):
            visits.append(each.visit_at(place))
            place = int(each.parent[place])
        return (*self.path, *reversed(visits))

    def places_along(self, path: Path, by_moves: bool = False) -> list[int]:
        """A place in each level, for as much of the path as is on the map.

        `by_moves`: the path is a line of moves, and a move's latest visit is meant.
        """
        if path[: len(self.path)] != self.path:
            return []
        places: list[int] = []
        for level, visit in zip(self.levels, path[len(self.path) :], strict=False):
            start, end = np.searchsorted(level.parent, np.array([0, 1]) + (places[-1] if places else 0))
            siblings = start + np.flatnonzero(level.details.move[start:end] == move_of(visit))
            found = [int(place) for place in siblings if by_moves or level.visit_at(place) == visit]
            if not found:
                break
            places.append(found[-1])
        return places


def lay_out_map(tree: TreeColumns, pixels: int, by_work: bool | None = None) -> TreeMap:
    """`by_work`: None for equal parts where they show enough, and otherwise widths by work."""
    by_work = not tree.lists_every_move or (_would_look_empty(tree) if by_work is None else by_work)
    levels = _levels(tree, pixels, by_work)
    return TreeMap(tree.path, levels, tree.ply_counts(), by_work, tree.lists_every_move, tree.planned_plies)


def _would_look_empty(tree: TreeColumns) -> bool:
    """Whether pruning will leave so little that, with equal room for each move, the map would look empty.

    With b moves and d plies, good pruning visits about one leaf in every b^(d/2). The estimate uses no
    results, so the layout does not change while the tree grows.
    """
    moves = len(tree.children(np.array([tree.root])).node)
    plies = tree.planned_plies or 0
    has_one_reply_each = tree.is_well_ordered and moves > MANY_MOVES and plies > 1
    return bool(tree.may_be_sparse and (has_one_reply_each or moves ** (plies / 2) > MAX_EQUAL_PARTS))


def _levels(tree: TreeColumns, pixels: int, by_work: bool) -> list[Level]:
    levels: list[Level] = []
    nodes, places = np.array([tree.root]), np.array([0])
    left, right, density = np.array([0.0]), np.array([1.0]), np.array([1.0])
    while len(nodes) and len((children := tree.children(nodes)).node):
        give_way()
        widths = (right - left) * pixels if levels else np.array([EVERY_PIXEL])  # every root move is shown
        is_split = _has_room_to_split(children, widths)
        kept, starts, ends, searched = _share_out(children, widths, is_split, by_work)
        parent = children.parent[kept]
        if not len(parent):
            break
        width, status = (right - left)[parent], children.status[kept]
        details = tree.details(children.node[kept], nodes[parent])
        if levels:  # where there is room for only one child, it is drawn in its parent's colour
            above, stands_alone = levels[-1].details, is_split[parent]
            details = details._replace(
                side=np.where(stands_alone, details.side, above.side[places[parent]]),
                strength=np.where(stands_alone, details.strength, above.strength[places[parent]]),
            )
        level = Level(
            places[parent],
            status,
            children.work[kept],
            left[parent] + width * starts,
            left[parent] + width * ends,
            density[parent] * searched,
            details,
        )
        levels.append(level)
        places = np.flatnonzero(is_visited(status))
        nodes = children.node[kept][places]
        left, right, density = level.left[places], level.right[places], level.density[places]
    return levels


def _has_room_to_split(children: Children, pixels: Array) -> Array:
    searched = np.bincount(children.parent, is_visited(children.status), len(pixels))
    return np.asarray(pixels >= np.maximum(NARROWEST_PARENT, searched * NARROWEST_CHILD))


def _share_out(
    children: Children, pixels: Array, splits: Array, by_work: bool
) -> tuple[Array, Array, Array, Array]:
    """Which children are kept; where each starts and ends in its parent, from 0 to 1; and its density."""
    parent, visited = children.parent, is_visited(children.status)
    listed, searched = (np.bincount(parent, each, len(pixels)) for each in (None, visited))
    weight = np.where(visited, np.maximum(children.work, 1), 0) if by_work else children.part
    total = np.bincount(parent, weight, len(pixels))
    ends = (np.cumsum(weight) - (np.cumsum(total) - total)[parent]) / np.maximum(total, 1e-9)[parent]
    starts = ends - weight / np.maximum(total, 1e-9)[parent]

    is_split = splits[parent]
    is_wide = (ends - starts) * pixels[parent] >= NARROWEST_CHILD
    is_kept = is_split & (visited | is_wide | (pixels[parent] == EVERY_PIXEL))
    is_kept[_heaviest(children, visited & ~is_split)] = True
    kept = np.flatnonzero(is_kept)
    is_split, density = is_split[kept], (searched / np.maximum(listed, 1))[parent[kept]]
    starts, ends = np.clip(starts[kept], 0, 1), np.clip(ends[kept], 0, 1)
    return kept, np.where(is_split, starts, 0), np.where(is_split, ends, 1), np.where(is_split, 1, density)


def _heaviest(children: Children, among: Array) -> Array:
    """Of each parent's children that are `among` these, the first with the most work."""
    places = np.flatnonzero(among)
    parent, work = children.parent[places], children.work[places]
    most = np.zeros(parent.max(initial=0) + 1, dtype=work.dtype)
    np.maximum.at(most, parent, work)
    places = places[work == most[parent]]
    return np.asarray(places[np.diff(children.parent[places], prepend=-1) != 0])
