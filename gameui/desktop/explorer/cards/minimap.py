"""The whole tree in a corner, with a frame round the part in view. A click goes there."""

import pygame
from pygame import Rect, Surface

from gameui.desktop.explorer.cards.camera import Camera
from gameui.layout.tree import Layout
from gameui.render import colours
from gameui.render.canvas import Canvas, Point


class Minimap:
    def __init__(self, canvas: Canvas, corner: Rect, camera: Camera) -> None:
        self._canvas, self._camera = canvas, camera
        self.rect = Rect(0, 0, canvas.px(132), canvas.px(64))
        self._room = corner.inflate(-canvas.px(8), -canvas.px(8))
        self.rect.topright = self._room.topright
        self._drawn: tuple[Layout, Surface] | None = None

    @property
    def _inner(self) -> Rect:
        return self.rect.inflate(-self._canvas.px(12), -self._canvas.px(12))

    def keep_clear_of(self, card: Rect) -> None:
        """Take the first corner that leaves this card in sight."""
        corners = ("topright", "bottomright", "bottomleft")
        places = [self.rect.move_to(**{each: getattr(self._room, each)}) for each in corners]
        self.rect = next((place for place in places if not place.colliderect(card)), places[0])

    def go_to(self, layout: Layout, point: Point) -> None:
        across = (point[0] - self._inner.left) / self._inner.width
        down = (point[1] - self._inner.top) / self._inner.height
        self._camera.centre_on(
            layout.left - 0.5 + across * (layout.right - layout.left + 1), down * len(layout.rows)
        )

    def draw(self, layout: Layout) -> None:
        canvas, viewport = self._canvas, self._camera.viewport
        canvas.box(self.rect, colours.PAGE, 6, colours.LINE)
        if self._drawn is None or self._drawn[0] is not layout:
            self._drawn = (layout, self._picture(layout))
        canvas.put(self._drawn[1], self._inner.center)
        (left, top), (right, bottom) = (
            self._to_map(layout, *self._camera.to_layout(corner))
            for corner in (viewport.topleft, viewport.bottomright)
        )
        frame = Rect(left, top, max(3, right - left), bottom - top).move(self._inner.topleft)
        pygame.draw.rect(
            canvas.surface, colours.SELECTION, frame.clip(self.rect.inflate(-4, -4)), max(1, canvas.px(1))
        )

    def _to_map(self, layout: Layout, x: float, row: float) -> Point:
        across = (x - layout.left + 0.5) / (layout.right - layout.left + 1)
        return across * self._inner.width, row / len(layout.rows) * self._inner.height

    def _picture(self, layout: Layout) -> Surface:
        picture, dot = Surface(self._inner.size, pygame.SRCALPHA), max(2, self._canvas.px(2.5))
        for row in layout.rows:
            for slot in row[:: 1 + len(row) // (2 * self._inner.width)]:
                x, y = self._to_map(layout, slot.x, slot.row + 0.5)
                colour = colours.BEST if slot.node.on_best_line and not slot.hidden else colours.FAINT
                picture.fill(colour, (x - dot // 2, y - dot // 2, dot, dot))
        return picture
