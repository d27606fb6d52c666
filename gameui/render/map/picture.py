"""A map, from a search to its picture. The slow part can be done away from the window's thread."""

from dataclasses import dataclass
from itertools import accumulate

from pygame import Surface

from engines.algorithms.base import Search
from engines.inspection.snapshot import Path, Snapshot
from engines.model.game import Position
from engines.system.giving_way import give_way
from gameui.layout.map.geometry import MapGeometry
from gameui.layout.map.levels import TreeMap
from gameui.layout.map.options import MapSize
from gameui.render.boards import view_for
from gameui.render.map.branches import paint_branches

MAX_NAMED_MOVES = 60


@dataclass(frozen=True, eq=False)
class MapPicture:
    search: Search
    geometry: MapGeometry
    branches: Surface
    line: Path  # the best line from the search's root, if it goes through this map's
    line_positions: list[Position]  # after each of its moves on this map
    heading: tuple[str, str]


def paint_map(
    search: Search,
    snapshot: Snapshot,
    tree: TreeMap,
    size: MapSize,
    final: bool,
    later: MapGeometry | None = None,
) -> MapPicture:
    """The snapshot must be of the same step as the tree, with the map's root open.

    `later`: the geometry of a later step, whose rows and cards are to be kept.
    """
    view, top = view_for(search.position.game), snapshot.root.nearest(tree.path)
    geometry = (
        later.at_earlier_step(tree, top)
        if later
        else MapGeometry(tree, top, size, view.mini_size[1] / view.mini_size[0])
    )
    best = snapshot.line if size.has_best_line else snapshot.line[:1]
    moves = best[len(top.path) :] if top.on_best_line else ()
    line = snapshot.path_along(best) if moves else ()
    positions = list(accumulate(moves, Position.after, initial=top.position))[1:]
    # A position keeps its move's name, which in chess is too slow to leave to the window's thread.
    for position in (*positions, *(child.position for child in top.children[:MAX_NAMED_MOVES])):
        give_way()
        _ = position.last_move_name
    branches = paint_branches(geometry, view.branch_colours[: len(top.position.sides)], line)
    return MapPicture(
        search, geometry, branches, line, positions, search.map_heading(snapshot, final, tree.by_work)
    )
