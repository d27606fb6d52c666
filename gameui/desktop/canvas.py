"""Smooth drawing on a surface.

Places are in pixels. Text sizes, radii and line widths are in points, which `scale` turns into
pixels, so that the window is sharp at any size and on any screen.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from math import hypot

import pygame
from pygame import Rect, Surface

from gameui.desktop import art, colours, fonts

Point = tuple[float, float]
LINE_SPACING = 1.42


class Canvas:
    def __init__(self, surface: Surface, scale: float) -> None:
        self.surface = surface
        self.scale = scale

    def px(self, points: float) -> int:
        return round(points * self.scale)

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(rect.clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def put(self, picture: Surface, at: Point, anchor: str = "center") -> Rect:
        """`anchor` names the point of the picture that goes at `at`, as `pygame.Rect` does."""
        rect = picture.get_rect(**{anchor: (round(at[0]), round(at[1]))})
        self.surface.blit(picture, rect)
        return rect

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        colour: str = colours.TEXT,
        anchor: str = "center",
        bold: bool = False,
        width: int | None = None,
    ) -> Rect:
        if width is not None:
            text = fonts.shortened(text, self.px(size), width, bold)
        return self.put(fonts.rendered(text, self.px(size), colour, bold), at, anchor)

    def width_of(self, text: str, size: float, bold: bool = False) -> int:
        return fonts.width_of(text, self.px(size), bold)

    def fitting_size(self, text: str, size: float, width: int, bold: bool = False) -> float:
        """`size`, or a smaller one if that is what it takes for the text to fit."""
        return size * min(1, 0.96 * width / max(1, self.width_of(text, size, bold)))

    def paragraph(self, text: str, rect: Rect, size: float, colour: str = colours.TEXT) -> int:
        """Wrap text into `rect`, as far as it goes, and say where it ended."""
        pitch = self.px(size * LINE_SPACING)
        lines, room = fonts.wrapped(text, self.px(size), rect.width), max(0, rect.height // pitch)
        for index, line in enumerate(lines[:room]):
            rest = " ".join(lines[index:]) if index == room - 1 else line
            self.text(rest, (rect.x, rect.y + index * pitch), size, colour, "topleft", width=rect.width)
        return rect.y + min(len(lines), room) * pitch

    def fill(self, rect: Rect, colour: str) -> None:
        # Surface.fill misplaces a rectangle that starts off the surface.
        self.surface.fill(colour, rect.clip(self.surface.get_clip()))

    def box(
        self, rect: Rect, colour: str, radius: float, border: str | None = None, width: float = 1
    ) -> None:
        """A rounded rectangle. pygame's own has jagged corners."""
        corner = self.px(radius)
        if border:
            thickness = max(1, self.px(width))
            self._rounded(rect, border, corner)
            rect, corner = rect.inflate(-2 * thickness, -2 * thickness), corner - thickness
        self._rounded(rect, colour, corner)

    def _rounded(self, rect: Rect, colour: str, radius: int) -> None:
        radius = max(0, min(radius, rect.width // 2, rect.height // 2))
        if radius:
            disc = art.circle(colour, 2 * radius)
            for x, from_x in ((rect.left, 0), (rect.right - radius, radius)):
                for y, from_y in ((rect.top, 0), (rect.bottom - radius, radius)):
                    self.surface.blit(disc, (x, y), (from_x, from_y, radius, radius))
            for y in (rect.top, rect.bottom - radius):
                self.fill(Rect(rect.left + radius, y, rect.width - 2 * radius, radius), colour)
        self.fill(rect.inflate(0, -2 * radius), colour)

    def pill(
        self, text: str, centre: Point, size: float, colour: str, ground: str, bold: bool = False
    ) -> Rect:
        rect = Rect(0, 0, self.width_of(text, size, bold) + self.px(size * 1.2), self.px(size * 1.6))
        rect.center = (round(centre[0]), round(centre[1]))
        self.box(rect, ground, size)
        self.text(text, rect.center, size, colour, bold=bold)
        return rect

    def stroke(self, points: Sequence[Point], colour: str, width: float, round_ends: bool = False) -> None:
        """A smooth line through the points."""
        half = (width * self.scale - 1) / 2  # the smooth outline adds a pixel
        if half < 0.15:
            pygame.draw.aalines(self.surface, colour, False, points)
            return
        left, right = [], []
        for index, (x, y) in enumerate(points):
            (x0, y0), (x1, y1) = points[max(0, index - 1)], points[min(index + 1, len(points) - 1)]
            reach = half / (hypot(x1 - x0, y1 - y0) or 1)
            left.append((x + (y1 - y0) * reach, y - (x1 - x0) * reach))
            right.append((x - (y1 - y0) * reach, y + (x1 - x0) * reach))
        self.polygon(left + right[::-1], colour, filled=half > 0.5)
        if round_ends:
            for end in (points[0], points[-1]):
                pygame.draw.aacircle(self.surface, colour, (round(end[0]), round(end[1])), half + 0.5)

    def polygon(self, points: Sequence[Point], colour: str, filled: bool = True) -> None:
        if filled:
            pygame.draw.polygon(self.surface, colour, [(round(x), round(y)) for x, y in points])
        pygame.draw.aalines(self.surface, colour, True, points)

    def dashes(self, points: Sequence[Point], colour: str) -> None:
        dash, travelled = self.px(4), 0.0
        for (x0, y0), (x1, y1) in pairwise(points):
            length = hypot(x1 - x0, y1 - y0) or 1
            start = -(travelled % (2 * dash))
            while start < length:
                if start + dash > 0:
                    shares = (max(0, start) / length, min(length, start + dash) / length)
                    ends = [(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share) for share in shares]
                    pygame.draw.aaline(self.surface, colour, ends[0], ends[1])
                start += 2 * dash
            travelled += length
