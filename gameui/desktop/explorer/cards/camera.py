"""Which part of the tree is in view, and at what zoom."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from math import exp

from pygame import Rect

from gameui.desktop import appearance
from gameui.layout.tree import Layout, Slot
from gameui.render.canvas import Point
from gameui.render.cards import SMALLEST_CARD, SMALLEST_WITH_TEXT

READABLE_ZOOM, LARGEST_ZOOM = 0.8, 2.5
SMALLEST_TO_AVOID_CLIPPING = 0.66
ROWS_WHILE_GROWING = 3
GLIDE_RATE = 14  # the share of the way left that is covered in a second, compounded
MAX_STRETCH = 1.3  # cards move apart to use spare room, up to this many times their own


def glide_share(seconds: float) -> float:
    return 1 if appearance.is_motion_reduced() else 1 - exp(-GLIDE_RATE * seconds)


class Framing(Enum):
    READABLE = auto()  # as much as can be shown with cards large enough to read
    WHOLE = auto()  # or, if the cards would be too small, as much as can be read
    MANUAL = auto()


@dataclass(frozen=True)
class Pose:
    x: float = 0.0  # the place in the layout that is at the middle of the view
    top: float = 0.0  # the row at the top of the view
    zoom: float = 1.0


class Camera:
    def __init__(self) -> None:
        self.framing = Framing.READABLE
        self.pose = self._goal = Pose()
        self.viewport = Rect(0, 0, 1, 1)
        self._cell = (1.0, 1.0)
        self._rows, self._left, self._right = 1, 0.0, 0.0

    def show(
        self, layout: Layout, viewport: Rect, cell: tuple[float, float], focus: Slot, growing: bool
    ) -> None:
        """`cell` is the room that one card needs at a zoom of 1, in pixels."""
        self.viewport, self._cell = viewport, cell
        self._rows, self._left, self._right = len(layout.rows), layout.left, layout.right
        if growing:  # rows come and go as the best line changes, and the zoom should not change with them
            self._rows = max(self._rows, ROWS_WHILE_GROWING)
        if self.framing is Framing.MANUAL:
            return
        self._goal = replace(self._goal, zoom=self._framed_zoom())
        self.reveal(focus)
        half_across, down = self._span(self._goal.zoom)
        spare = max(0.0, (self._right - self._left + 1) / 2 - half_across)
        middle = (self._left + self._right) / 2
        x = min(max(self._goal.x, middle - spare), middle + spare)
        self._goal = replace(self._goal, x=x, top=min(max(self._goal.top, 0), max(0, self._rows - down)))

    def _framed_zoom(self) -> float:
        whole = self._zoom_for_whole()
        if self.framing is Framing.WHOLE:
            return whole if whole >= SMALLEST_CARD else SMALLEST_WITH_TEXT
        across = min(READABLE_ZOOM, self._room_across() / self._cell[0])  # if not every row, then whole rows
        return next((zoom for zoom in (whole, across) if zoom >= SMALLEST_TO_AVOID_CLIPPING), READABLE_ZOOM)

    @property
    def cannot_fit(self) -> bool:
        """Whether a person has asked for more of the tree than the smallest cards can show."""
        is_asked = self.framing is Framing.WHOLE or self.pose.zoom <= SMALLEST_CARD
        return is_asked and self._zoom_for_whole() < SMALLEST_CARD

    def reveal(self, slot: Slot) -> None:
        """Move as little as it takes to show a card and, as far as they fit, its children."""
        half_across, down = self._span(self._goal.zoom)
        x, top = self._goal.x, self._goal.top
        best = (each for each in slot.children if each.node.on_best_line and not each.hidden)
        for each in (*slot.children[-1:], *slot.children[:1], slot, *best):
            x = min(max(x, each.x + 0.5 - half_across), each.x - 0.5 + half_across)
            top = min(max(top, each.row + 1 - down), each.row)
        self._goal = replace(self._goal, x=x, top=top)

    def update(self, seconds: float) -> bool:
        pose, goal, share = self.pose, self._goal, glide_share(seconds)
        if pose == goal:
            return False
        across = abs(goal.x - pose.x) * self.pitch[0]
        if across < 0.5 and abs(goal.top - pose.top) < 0.004 and abs(goal.zoom / pose.zoom - 1) < 0.004:
            share = 1
        zoom = pose.zoom * (goal.zoom / pose.zoom) ** share
        moved = Pose(pose.x + (goal.x - pose.x) * share, pose.top + (goal.top - pose.top) * share, zoom)
        self.pose = goal if share == 1 else moved
        return True

    def jump(self) -> None:
        self.pose = self._goal

    @property
    def pitch(self) -> tuple[float, float]:
        """The pixels from one card to the next, across and down."""
        return self._pitch(self.pose.zoom)

    def to_screen(self, x: float, row: float) -> Point:
        """The top centre of a card's cell."""
        across, down = self.pitch
        return self.viewport.centerx + (x - self.pose.x) * across, self.viewport.top + (
            row - self.pose.top
        ) * down

    def to_layout(self, point: Point) -> Point:
        across, down = self.pitch
        return (
            self.pose.x + (point[0] - self.viewport.centerx) / across,
            self.pose.top + (point[1] - self.viewport.top) / down,
        )

    def columns_in(self, area: Rect) -> tuple[float, float]:
        """The span of the layout that an area of the screen covers."""
        return self.to_layout(area.topleft)[0], self.to_layout(area.topright)[0]

    def pan(self, across: float, down: float) -> None:
        """Move the tree by a number of pixels."""
        self._set(
            Pose(self.pose.x - across / self.pitch[0], self.pose.top - down / self.pitch[1], self.pose.zoom)
        )

    def shift(self, across: float) -> None:
        """Keep up with cards that the layout has moved, so that they stay still on the screen."""
        self.pose = replace(self.pose, x=self.pose.x + across)
        self._goal = replace(self._goal, x=self._goal.x + across)

    def zoom_at(self, point: Point, factor: float) -> None:
        """Zoom so that what is under `point` stays there."""
        x, row = self.to_layout(point)
        self.pose = replace(self.pose, zoom=min(max(self.pose.zoom * factor, SMALLEST_CARD), LARGEST_ZOOM))
        now = self.to_screen(x, row)
        self.pan(point[0] - now[0], point[1] - now[1])

    def _set(self, pose: Pose) -> None:
        # Some of the tree always stays in view.
        half_across, down = self._span(pose.zoom)
        x = min(max(pose.x, self._left - half_across * 0.9), self._right + half_across * 0.9)
        self.pose = self._goal = Pose(x, min(max(pose.top, 0.5 - down), self._rows - 0.5), pose.zoom)
        self.framing = Framing.MANUAL

    def _pitch(self, zoom: float) -> tuple[float, float]:
        # Rows do not close up as cards shrink, or a wide tree would be a flat smear.
        spread = min(self.viewport.height / self._rows, self._cell[1] * MAX_STRETCH)
        across = self._cell[0] * zoom
        return max(across, min(self._room_across(), across * MAX_STRETCH)), max(self._cell[1] * zoom, spread)

    def _room_across(self) -> float:
        """The pixels that each card of the widest row could have, leaving a small margin."""
        return 0.98 * self.viewport.width / (self._right - self._left + 1)

    def _span(self, zoom: float) -> tuple[float, float]:
        across, down = self._pitch(zoom)
        return self.viewport.width / across / 2, self.viewport.height / down

    def _zoom_for_whole(self) -> float:
        across = self._room_across() / self._cell[0]
        return min(1.0, across, self.viewport.height / (self._rows * self._cell[1]))
