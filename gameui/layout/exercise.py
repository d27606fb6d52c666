"""Where the parts of an exercise's tree go, for the window and for paper alike. Nothing here draws."""

from dataclasses import dataclass
from itertools import pairwise
from math import dist, hypot

from engines.inspection.snapshot import Path
from engines.teaching.exercises.exercise import Exercise
from gameui.layout.symbols import TRIANGLES
from gameui.layout.tree import lay_out

Point = tuple[float, float]

# In points.
LARGEST_SYMBOL = 46
WIDEST_PITCH = 110
TALLEST_ROW = 190
NARROWEST_LEAF = 18  # with less room each, leaves take turns in two rows


@dataclass(frozen=True)
class Box:
    x: float  # of the middle
    top: float
    width: float
    height: float

    @property
    def left(self) -> float:
        return self.x - self.width / 2

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Point:
        return self.x, self.top + self.height / 2

    def holds(self, point: Point) -> bool:
        return abs(point[0] - self.x) <= self.width / 2 and self.top <= point[1] <= self.bottom


@dataclass(frozen=True)
class Place:
    """A node: its ▲, ▼ or ● (a leaf has none), the box for its value, and its edge from above."""

    symbol: Box | None
    box: Box
    edge: tuple[Point, ...]  # empty at the root

    def along_edge(self, share: float) -> Point:
        (x0, y0), (x1, y1) = self.edge[:2]
        return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share

    def cut_strokes(self, reach: float) -> list[tuple[Point, Point]]:
        """The two strokes across the edge that mark a cut, each `reach` to either side."""
        (x0, y0), (x1, y1) = self.edge[:2]
        length = hypot(x1 - x0, y1 - y0)
        dx, dy = reach * (x1 - x0) / length, reach * (y1 - y0) / length
        x, y = self.along_edge(0.7)
        middles = [(x + dx * side, y + dy * side) for side in (-0.32, 0.32)]
        return [((mx - dy, my + dx), (mx + dy, my - dx)) for mx, my in middles]

    def distance_to_edge(self, point: Point) -> float:
        return min((_distance(point, *ends) for ends in pairwise(self.edge)), default=float("inf"))


def place_nodes(exercise: Exercise, area: Box, scale: float = 1) -> dict[Path, Place]:
    """Fits the tree into `area`, which has `scale` units to the point. Parents come before children."""
    layout = lay_out(exercise.root)
    pitch = min(area.width / (layout.right - layout.left + 1.7), WIDEST_PITCH * scale)
    staggered = pitch < NARROWEST_LEAF * scale
    levels = len(layout.rows) - 1
    size = min(LARGEST_SYMBOL * scale, 0.38 * area.height / (levels + 0.4))
    leaf_width = min(size, pitch * (1.62 if staggered else 0.88))
    leaf_height = min(0.8 * size, 1.1 * leaf_width)
    leaf_rows = leaf_height * (2.15 if staggered else 1)
    step = min((area.height - leaf_rows) / levels, TALLEST_ROW * scale)
    first_top = area.top + (area.height - leaf_rows - step * levels) / 2

    places: dict[Path, Place] = {}
    for level, row in enumerate(layout.rows):
        room = pitch * min((right.x - left.x for left, right in pairwise(row)), default=float("inf"))
        top, side = first_top + level * step, min(size, 0.85 * room)
        for index, slot in enumerate(row):
            x = area.x + pitch * (slot.x - (layout.left + layout.right) / 2)
            above = places[slot.parent.node.path].box if slot.parent else None
            edge: tuple[Point, ...] = ((above.x, above.bottom), (x, top)) if above else ()
            if slot.children:
                symbol = Box(x, top, side, 0.9 * side)
                height = max(0.68 * side, min(20 * scale, 0.8 * side))
                box = Box(x, symbol.bottom + 0.06 * side, min(1.55 * size, 0.92 * room), height)
                places[slot.node.path] = Place(symbol, box, edge)
            elif staggered and index % 2:
                box = Box(x, top + leaf_rows - leaf_height, leaf_width, leaf_height)
                places[slot.node.path] = Place(None, box, (*edge, (x, box.top)))
            else:
                places[slot.node.path] = Place(None, Box(x, top, leaf_width, leaf_height), edge)
    return places


def letter_centre(symbol: Box, role: str) -> Point:
    """A triangle has most room near its base."""
    return symbol.x, symbol.top + symbol.height * {"MAX": 0.68, "MIN": 0.33}.get(role, 0.5)


def symbol_shape(symbol: Box, role: str, style: str) -> str:
    """The symbol as an SVG element with these attributes."""
    if role not in TRIANGLES:
        x, y = symbol.centre
        return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{symbol.height / 2:.1f}" {style}/>'
    highest = min(y for _, y in TRIANGLES[role])
    half = symbol.width / 2
    corners = (
        f"{symbol.x + x * half:.1f},{symbol.top + (y - highest) * half:.1f}" for x, y in TRIANGLES[role]
    )
    return f'<polygon points="{" ".join(corners)}" stroke-linejoin="round" {style}/>'


def _distance(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    share = min(max(((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy), 0), 1)
    return dist(point, (start[0] + dx * share, start[1] + dy * share))
