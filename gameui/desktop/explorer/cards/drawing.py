"""Draws a laid-out tree through the camera, as cards."""

from bisect import bisect_left
from functools import cache
from math import ceil, floor

from pygame import Rect

from engines.inspection.snapshot import Path, Status
from gameui.desktop.explorer.cards.camera import Camera, glide_share
from gameui.layout.tree import Layout, Slot, x_of
from gameui.render import colours
from gameui.render.canvas import Canvas, Point
from gameui.render.cards import SMALLEST_WITH_TEXT, Cards, badge_rect, draw_badge
from gameui.render.node_style import edge_style, tags_of

MAX_GLIDING = 400  # in a bigger tree, cards jump to their places
TAG_HEIGHT = 17  # points
MAX_CURVES = 250  # beyond this, edges are straight
ROOM_ABOVE = 8  # points, from the top of a cell to its card
CURVE = [(3 * t**2 - 2 * t**3, 1.5 * t - 1.5 * t**2 + t**3) for t in (step / 12 for step in range(13))]


def curve(start: Point, end: Point) -> list[Point]:
    across, down = end[0] - start[0], end[1] - start[1]
    return [(start[0] + across * x, start[1] + down * y) for x, y in CURVE]


class TreeDrawing:
    def __init__(self, camera: Camera, cards: Cards, layout: Layout, scale: float) -> None:
        self.camera, self.cards, self.layout, self._scale = camera, cards, layout, scale
        # By slot key: where a card is, until it gets to its slot.
        self._gliding: dict[tuple[Path, bool], Point] = {}

    def change_to(self, layout: Layout, shift: float = 0) -> None:
        """Animate cards from their old places, moved by `shift`, to the new layout."""
        before = (
            {slot.key: self._place(slot) for slot in self.layout} if len(self.layout) <= MAX_GLIDING else {}
        )
        self.layout, self._gliding = layout, {}
        if not before or len(layout) > MAX_GLIDING:
            return
        for slot in layout:
            if slot.key in before:
                start = (before[slot.key][0] + shift, before[slot.key][1])
            else:
                start = (slot.x, max(0, slot.row - 0.15))
            if start != (slot.x, slot.row):
                self._gliding[slot.key] = start

    def update(self, seconds: float) -> bool:
        if not self._gliding:
            return False
        share, still_gliding = glide_share(seconds), {}
        for slot in self.layout:
            x, row = self._place(slot)
            if abs(slot.x - x) + abs(slot.row - row) > 0.005:
                still_gliding[slot.key] = (x + (slot.x - x) * share, row + (slot.row - row) * share)
        self._gliding = still_gliding
        return True

    def zoomed(self, canvas: Canvas) -> Canvas:
        return canvas.zoomed(self.camera.pose.zoom)

    def card_rect(self, slot: Slot) -> Rect:
        x, y = self.camera.to_screen(*self._place(slot))
        width, height = (round(side * self._scale * self.camera.pose.zoom) for side in self.cards.size)
        return Rect(round(x - width / 2), round(y + ROOM_ABOVE * self._scale), width, height)

    def slot_at(self, canvas: Canvas, point: Point) -> tuple[Slot | None, bool]:
        """The card under a point, and whether it is on its badge."""
        x, row = self.camera.to_layout(point)
        if not self.camera.viewport.collidepoint(point) or not 0 <= row < len(self.layout.rows):
            return None, False
        slots = self.layout.rows[floor(row)]
        index = bisect_left(slots, x, key=x_of)
        slot = min(slots[max(0, index - 1) : index + 1], key=lambda each: abs(each.x - x))
        card = self.card_rect(slot)
        badge = self._badge(self.zoomed(canvas), card, slot)
        if badge and badge.inflate(canvas.px(10), canvas.px(6)).collidepoint(point):
            return slot, True
        return (slot if card.collidepoint(point) else None), False

    def badges_in(self, canvas: Canvas, row: int) -> list[Rect]:
        """Where the badges under a row's cards are, as far as they are in view."""
        zoomed, slots = (
            self.zoomed(canvas),
            self.layout.between(row, *self.camera.columns_in(self.camera.viewport)),
        )
        return [badge for slot in slots if (badge := badge_rect(zoomed, self.card_rect(slot), slot))]

    def cards_in(self, row: int) -> dict[Slot, Rect]:
        """What is drawn of a row's cards, as far as they are in view."""
        slots = self.layout.between(row, *self.camera.columns_in(self.camera.viewport))
        return {slot: self.cards.drawn_rect(self.card_rect(slot), slot) for slot in slots}

    def rows_in_view(self) -> range:
        top, bottom = (
            self.camera.to_layout((0, y))[1] for y in (self.camera.viewport.top, self.camera.viewport.bottom)
        )
        return range(max(0, floor(top)), min(len(self.layout.rows), ceil(bottom)))

    def draw(self, canvas: Canvas, selected: Slot, hovered: tuple[Slot | None, bool]) -> None:
        zoomed, zoom = self.zoomed(canvas), self.camera.pose.zoom
        left, right = self.camera.columns_in(self.camera.viewport)
        shown = [slot for row in self.rows_in_view() for slot in self.layout.between(row, left, right)]
        edges = self._edges_of(shown)
        card_of = cache(self.card_rect)
        for slot in sorted(edges, key=lambda slot: slot.node.on_best_line and not slot.hidden):
            above = card_of(slot.parent)
            start = (
                above.centerx,
                above.bottom + (zoomed.px(self.cards.edge_gap) if zoom >= SMALLEST_WITH_TEXT else 0),
            )
            self._draw_edge(zoomed, slot, start, card_of(slot).midtop, len(edges) <= MAX_CURVES)
            self.cards.mark_edge(zoomed, slot, start, card_of(slot).midtop)
        for slot in shown:
            card = card_of(slot)
            self.cards.draw(zoomed, card, slot, zoom, slot is selected, hovered == (slot, False))
            self.draw_tags(canvas, card, slot)
            if badge := self._badge(zoomed, card, slot):
                draw_badge(zoomed, badge, slot, hovered == (slot, True))

    def tags_height(self, canvas: Canvas, slot: Slot) -> int:
        """The pixels that a card's tags take above it. Like any text, they shrink only so far."""
        zoom = self.camera.pose.zoom
        has_tags = zoom >= SMALLEST_WITH_TEXT and not slot.hidden and tags_of(slot.node)
        return canvas.px(TAG_HEIGHT * max(1, zoom)) if has_tags else 0

    def draw_tags(self, canvas: Canvas, card: Rect, slot: Slot) -> None:
        if height := self.tags_height(canvas, slot):
            centre = card.centerx, card.top - 0.4 * height
            for label, colour in tags_of(slot.node):
                self.zoomed(canvas).pill(label, centre, 10.5, colours.PAGE, colour)

    def _place(self, slot: Slot) -> Point:
        return self._gliding.get(slot.key, (slot.x, slot.row)) if self._gliding else (slot.x, slot.row)

    def _badge(self, zoomed: Canvas, card: Rect, slot: Slot) -> Rect | None:
        return badge_rect(zoomed, card, slot) if self.camera.pose.zoom >= SMALLEST_WITH_TEXT else None

    def _edges_of(self, shown: list[Slot]) -> list[Slot]:
        """The slots whose edge from their parent touches a card in view."""
        children = (child for slot in shown for child in slot.children)
        return list(dict.fromkeys([*(slot for slot in shown if slot.parent), *children]))

    def _draw_edge(self, canvas: Canvas, slot: Slot, start: Point, end: Point, curved: bool) -> None:
        assert slot.parent is not None
        node, parent = slot.node, slot.parent.node
        nearby = curved and abs(end[0] - start[0]) < 2 * self.camera.viewport.width
        points = self.cards.edge(start, end) or curve(start, end) if nearby else (start, end)
        if slot.hidden or node.is_unsearched:
            if nearby:
                canvas.dashes(points, colours.FAINT if node.status is Status.PRUNED else colours.LINE)
            else:
                canvas.stroke(points, colours.CARD, 1)
        elif node.revealed and nearby:
            canvas.dashes(points, colours.REVEALED)
        elif node.revealed:
            canvas.stroke(points, colours.REVEALED, 1)
        else:
            colour, width = edge_style(node, parent)
            canvas.stroke(points, colour, width if nearby else 1)
