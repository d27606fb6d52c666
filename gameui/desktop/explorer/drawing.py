"""Draws a laid-out tree through the camera: as cards when near, and as dots when far."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from math import ceil, floor

import pygame
from pygame import Rect

from engines.snapshot import Path, Status
from gameui.desktop import art, colours
from gameui.desktop.canvas import Canvas, Point
from gameui.desktop.explorer.camera import Camera, glide_share
from gameui.desktop.explorer.cards import (
    SMALLEST_CARD,
    SMALLEST_WITH_TEXT,
    Cards,
    badge_rect,
    draw_badge,
    emphasis,
)
from gameui.tree_layout import Layout, Slot

MOST_GLIDING = 400  # in a bigger tree, cards jump to their places
MOST_CURVES = 250  # beyond this, edges are straight
ROOM_ABOVE = 8  # points, from the top of a cell to its card
DOT_HEIGHT = 0.4  # in rows, from the top of a cell
DOT_REACH = 9  # points
CURVE = [(3 * t**2 - 2 * t**3, 1.5 * t - 1.5 * t**2 + t**3) for t in (step / 16 for step in range(17))]


@lru_cache(maxsize=512)
def curve(start: Point, end: Point) -> tuple[Point, ...]:
    across, down = end[0] - start[0], end[1] - start[1]
    return tuple((start[0] + across * x, start[1] + down * y) for x, y in CURVE)


def x_of(slot: Slot) -> float:
    return slot.x


class TreeDrawing:
    def __init__(self, camera: Camera, cards: Cards, layout: Layout, scale: float) -> None:
        self.camera, self.cards, self.layout, self._scale = camera, cards, layout, scale
        self._gliding: dict[
            tuple[Path, bool], Point
        ] = {}  # by slot key: where a card is, until it gets to its slot

    def change_to(self, layout: Layout, shift: float = 0) -> None:
        """Cards set off from where they were, plus `shift`; a new card drops in from above."""
        before = (
            {slot.key: self._place(slot) for slot in self.layout} if len(self.layout) <= MOST_GLIDING else {}
        )
        self.layout, self._gliding = layout, {}
        if not before or len(layout) > MOST_GLIDING:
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

    @property
    def as_dots(self) -> bool:
        return self.camera.pose.zoom < SMALLEST_CARD

    def zoomed(self, canvas: Canvas) -> Canvas:
        return Canvas(canvas.surface, self._scale * self.camera.pose.zoom)

    def card_rect(self, slot: Slot) -> Rect:
        """For a dot, the area that a click on it may hit."""
        x, row = self._place(slot)
        if self.as_dots:
            reach = round(DOT_REACH * self._scale)
            return Rect(self.camera.to_screen(x, row + DOT_HEIGHT), (0, 0)).inflate(2 * reach, 2 * reach)
        x, y = self.camera.to_screen(x, row)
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

    def rows_in_view(self) -> range:
        top, bottom = (
            self.camera.to_layout((0, y))[1] for y in (self.camera.viewport.top, self.camera.viewport.bottom)
        )
        return range(max(0, floor(top)), min(len(self.layout.rows), ceil(bottom)))

    def draw(self, canvas: Canvas, selected: Slot, hovered: tuple[Slot | None, bool]) -> None:
        if self.as_dots:
            self._draw_dots(canvas, selected)
            return
        zoomed, zoom = self.zoomed(canvas), self.camera.pose.zoom
        shown = [slot for row in self.rows_in_view() for slot in self._slots_in_view(row)]
        edges = self._edges_of(shown)
        card_of = cache(self.card_rect)
        for slot in sorted(edges, key=lambda slot: slot.node.on_best_line and not slot.hidden):
            above = card_of(slot.parent)
            start = (
                above.centerx,
                above.bottom + (zoomed.px(self.cards.edge_gap) if zoom >= SMALLEST_WITH_TEXT else 0),
            )
            self._draw_edge(zoomed, slot, start, card_of(slot).midtop, curved=len(edges) <= MOST_CURVES)
            self.cards.mark_edge(zoomed, slot, start, card_of(slot).midtop)
        for slot in shown:
            card = card_of(slot)
            self.cards.draw(zoomed, card, slot, zoom, slot is selected, hovered == (slot, False))
            if zoom >= SMALLEST_WITH_TEXT:
                self.cards.draw_mark(zoomed, card, slot)
                if slot.node.revealed and not slot.hidden:
                    centre = (card.centerx, card.top - zoomed.px(5))
                    zoomed.pill("revealed", centre, 10.5, colours.PAGE, colours.REVEALED)
            if badge := self._badge(zoomed, card, slot):
                draw_badge(zoomed, badge, slot, hovered == (slot, True))

    def _place(self, slot: Slot) -> Point:
        return self._gliding.get(slot.key, (slot.x, slot.row)) if self._gliding else (slot.x, slot.row)

    def _badge(self, zoomed: Canvas, card: Rect, slot: Slot) -> Rect | None:
        return badge_rect(zoomed, card, slot) if self.camera.pose.zoom >= SMALLEST_WITH_TEXT else None

    def _slots_in_view(self, row: int, pixels_apart: float = 0) -> Iterator[Slot]:
        """Of slots that are closer together than `pixels_apart`, only the first."""
        slots, viewport = self.layout.rows[row], self.camera.viewport
        left, right = (self.camera.to_layout((x, 0))[0] for x in (viewport.left, viewport.right))
        stride = pixels_apart / self.camera.pitch[0]
        index = bisect_left(slots, left - 1, key=x_of)
        while index < len(slots) and slots[index].x <= right + 1:
            yield slots[index]
            if stride > 1:  # on a grid fixed to the layout, so that the same ones are picked while panning
                index = bisect_left(slots, (slots[index].x // stride + 1) * stride, index + 1, key=x_of)
            else:
                index += 1

    def _edges_of(self, shown: list[Slot]) -> list[Slot]:
        """The slots whose edge from their parent touches a card in view."""
        children = (child for slot in shown for child in slot.children)
        return list(dict.fromkeys([*(slot for slot in shown if slot.parent), *children]))

    def _draw_edge(self, canvas: Canvas, slot: Slot, start: Point, end: Point, curved: bool) -> None:
        assert slot.parent is not None
        node, parent = slot.node, slot.parent.node
        nearby = curved and abs(end[0] - start[0]) < 2 * self.camera.viewport.width
        points = self.cards.edge(start, end) or curve(start, end) if nearby else (start, end)
        if node.revealed and not (slot.hidden or node.is_ghost):
            canvas.dashes(points, colours.REVEALED) if nearby else canvas.stroke(points, colours.REVEALED, 1)
            return
        if slot.hidden or node.is_ghost:
            if nearby:
                canvas.dashes(points, colours.FAINT if node.status is Status.PRUNED else colours.LINE)
            else:
                canvas.stroke(points, colours.CARD, 1)
            return
        width = 2.5 if emphasis(node) else 1.4
        if node.tally and parent.tally:
            width = 1 + 8 * node.tally.visits / max(1, parent.tally.visits)
        canvas.stroke(points, emphasis(node) or colours.FAINT, width if nearby else 1)

    def _draw_dots(self, canvas: Canvas, selected: Slot) -> None:
        camera, rows = self.camera, self.rows_in_view()
        across, origin = camera.pitch[0], camera.to_screen(0, 0)[0]

        def centre(slot: Slot) -> Point:
            return camera.to_screen(slot.x, slot.row + DOT_HEIGHT)

        edge_colour, dots = pygame.Color(colours.LINE), []
        for row in range(rows.start, min(rows.stop + 1, len(self.layout.rows))):
            y, y_above = (camera.to_screen(0, each + DOT_HEIGHT)[1] for each in (row, row - 1))
            spacing = across * (self.layout.right - self.layout.left + 1) / len(self.layout.rows[row])
            size = round(
                min(max(min(spacing * 0.5, across * 3), canvas.px(3), spacing * 0.08), canvas.px(11))
            )
            for slot in self._slots_in_view(row, pixels_apart=canvas.px(3)):
                x = origin + slot.x * across
                if slot.parent:
                    above = (origin + slot.parent.x * across, y_above)
                    pygame.draw.aaline(canvas.surface, edge_colour, above, (x, y))
                dots.append((art.circle(self._dot_colour(slot), size), (x - size / 2, y - size / 2)))
        canvas.surface.fblits(dots)
        line = [self.layout.rows[0][0]]
        while best := next(
            (each for each in line[-1].children if each.node.on_best_line and not each.hidden), None
        ):
            canvas.stroke([centre(line[-1]), centre(best)], colours.BEST, 2)
            line.append(best)
        for slot in line:
            canvas.put(art.circle(colours.BEST, canvas.px(11)), centre(slot))
        canvas.put(art.ring(colours.SELECTION, canvas.px(20), canvas.px(2)), centre(selected))

    def _dot_colour(self, slot: Slot) -> str:
        """The colour of the side that a node's result favours."""
        node, sides = slot.node, self.cards.view.side_colours
        if slot.hidden or node.is_ghost:
            return colours.LINE
        if node.score and node.score.value:
            searcher = self.layout.rows[0][0].node.position.max_player
            return sides[searcher if node.score.value > 0 else 1 - searcher]
        if (
            node.tally
            and slot.parent
            and (mover := slot.parent.node.position.to_move) >= 0
            and node.tally.mean != 0.5
        ):
            return sides[mover if node.tally.mean > 0.5 else 1 - mover]
        return colours.MUTED
