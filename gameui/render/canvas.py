"""Smooth drawing on a surface.

Places are in pixels. Text sizes, radii and line widths are in points, which `scale` turns into
pixels, so that the window is sharp at any size and on any screen.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from math import hypot

import pygame
from pygame import Rect, Surface, Vector2

from gameui.render import art, colours, fonts

Point = tuple[float, float]
LINE_SPACING = 1.42
SMALLEST_TEXT = 11
LONGEST_ALERT = 6  # lines
SMALL_BOX = 14_000  # square points; up to this size a stored picture is quicker than drawing


class Canvas:
    def __init__(self, surface: Surface, scale: float, least_text: float = 0) -> None:
        self.surface = surface
        self.scale = scale
        self.least_text = least_text  # words that are asked for at a smaller size get this one

    def on(self, surface: Surface) -> "Canvas":
        """A canvas that draws at the same sizes on another surface."""
        return Canvas(surface, self.scale, self.least_text)

    def zoomed(self, times: float) -> "Canvas":
        """A canvas that draws larger or smaller. Its smallest text has as many pixels as this one's."""
        return Canvas(self.surface, self.scale * times, self.least_text / times)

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
        colour: str = "",
        anchor: str = "center",
        bold: bool = False,
        width: int | None = None,
    ) -> Rect:
        size = max(size, self.least_text)
        if width is not None:
            text = fonts.shortened(text, self.px(size), width, bold)
        return self._write(text, at, self.px(size), colour or colours.TEXT, anchor, bold)

    def _write(self, text: str, at: Point, pixels: int, colour: str, anchor: str, bold: bool) -> Rect:
        return self.put(fonts.rendered(text, pixels, colour, bold), at, anchor)

    def width_of(self, text: str, size: float, bold: bool = False) -> int:
        return fonts.width_of(text, self.px(max(size, self.least_text)), bold)

    def fitting_size(self, text: str, size: float, width: int, bold: bool = False) -> float:
        """`size`, or a smaller one if that is what it takes for the text to fit."""
        size = max(size, self.least_text)
        return max(self.least_text, size * min(1, 0.96 * width / max(1, self.width_of(text, size, bold))))

    def paragraph(self, text: str, rect: Rect, size: float, colour: str = "") -> int:
        """Wrap text into `rect`, as far as it fits. Returns the y below its last line."""
        pitch, size = self.px(size * LINE_SPACING), max(size, self.least_text)
        lines, room = fonts.wrapped(text, self.px(size), rect.width), max(0, rect.height // pitch)
        for index, line in enumerate(lines[:room]):
            rest = " ".join(lines[index:]) if index == room - 1 else line
            self.text(rest, (rect.x, rect.y + index * pitch), size, colour, "topleft", width=rect.width)
        return rect.y + min(len(lines), room) * pitch

    def centred_paragraph(self, text: str, rect: Rect, size: float, colour: str = "") -> None:
        size = max(size, self.least_text)
        pitch, lines = self.px(size * LINE_SPACING), fonts.wrapped(text, self.px(size), max(1, rect.width))
        for index, line in enumerate(lines):
            y = rect.centery + pitch * (2 * index + 1 - len(lines)) // 2
            self.text(line, (rect.centerx, y), size, colour)

    def alert(self, text: str, place: Rect) -> None:
        """An error, in a box that hangs from the top of `place` and is as tall as it needs to be."""
        width, pitch = place.width - self.px(20), self.px(13 * LINE_SPACING)
        lines = min(LONGEST_ALERT, len(fonts.wrapped(text, self.px(13), width)))
        box = Rect(place.topleft, (place.width, lines * pitch + self.px(14)))
        self.box(box, colours.PAGE, 8, colours.ERROR)
        words = Rect(box.left + self.px(10), box.top + self.px(8), width, lines * pitch)
        self.paragraph(text, words, 13, colours.ERROR)

    def height_of(self, text: str, size: float, width: int) -> int:
        """Of a whole paragraph, in pixels."""
        lines = fonts.wrapped(text, self.px(max(size, self.least_text)), width)
        return len(lines) * self.px(size * LINE_SPACING)

    def size_to_hold(self, text: str, rect: Rect, largest: float, spare_lines: int = 0) -> float:
        """The largest size at which a paragraph fits, with lines to spare; or else the smallest legible."""
        size = largest
        while size > SMALLEST_TEXT:
            spare = spare_lines * self.px(size * LINE_SPACING)
            if self.height_of(text, size, rect.width) + spare <= rect.height:
                break
            size -= 0.5
        return size

    def frame(self, rect: Rect, colour: str, radius: float, width: float) -> None:
        """The outline of a rounded rectangle, which leaves what is inside it alone."""
        self.surface.blit(_frame(rect.size, colour, self.px(radius), width * self.scale), rect)

    def fill(self, rect: Rect, colour: str) -> None:
        _fill(self.surface, rect, colour)

    def box(
        self, rect: Rect, colour: str, radius: float, border: str | None = None, width: float = 1
    ) -> None:
        """A rounded rectangle. pygame's own has jagged corners."""
        corner, thickness = self.px(radius), max(1, self.px(width)) if border else 0
        if rect.width * rect.height <= SMALL_BOX * self.scale**2:
            self.surface.blit(_small_box(rect.size, colour, corner, border, thickness), rect)
        else:
            _draw_box(self.surface, rect, colour, corner, border, thickness)

    def pill(
        self, text: str, centre: Point, size: float, colour: str, background: str, bold: bool = False
    ) -> Rect:
        size = max(size, self.least_text)
        rect = Rect(0, 0, self.width_of(text, size, bold) + self.px(size * 1.2), self.px(size * 1.6))
        rect.center = (round(centre[0]), round(centre[1]))
        self.box(rect, background, size)
        self.text(text, rect.center, size, colour, bold=bold)
        return rect

    def scroll_bar(self, area: Rect, share: float) -> None:
        """At the right edge of `area`, scrolled from 0 at the top to 1 at the bottom."""
        thumb = Rect(area.right - self.px(4), area.top, self.px(4), area.height // 3)
        self.box(thumb.move(0, (area.height - thumb.height) * share), colours.LINE, 2)

    def stroke(self, points: Sequence[Point], colour: str, width: float, round_ends: bool = False) -> None:
        """A smooth line through the points."""
        half = round((width * self.scale - 1) * 4) / 8  # the smooth outline adds a pixel
        if half < 0.15 and len(points) == 2:  # given only two, aalines varies its ends from call to call
            pygame.draw.aaline(self.surface, colour, points[0], points[1])
            return
        if half < 0.15:
            pygame.draw.aalines(self.surface, colour, False, points)
            return
        outline = _outline(points, half)
        if half > 0.5:
            pygame.draw.polygon(self.surface, colour, [(round(x), round(y)) for x, y in outline])
        pygame.draw.aalines(self.surface, colour, True, outline)
        if round_ends:
            for end in (points[0], points[-1]):
                pygame.draw.aacircle(self.surface, colour, (round(end[0]), round(end[1])), half + 0.5)

    def dashes(self, points: Sequence[Point], colour: str) -> None:
        parsed = pygame.Color(colour)
        for start, end in _dashes(points, max(2, self.px(4))):
            pygame.draw.aaline(self.surface, parsed, start, end)


# Most of what a frame draws was in the frame before, so these pictures are made once.


@lru_cache(maxsize=128)
def _small_box(
    size: tuple[int, int], colour: str, corner: int, border: str | None, thickness: int
) -> Surface:
    picture = Surface((max(0, size[0]), max(0, size[1])), pygame.SRCALPHA)
    _draw_box(picture, picture.get_rect(), colour, corner, border, thickness)
    return picture


@lru_cache(maxsize=32)
def _frame(size: tuple[int, int], colour: str, corner: int, thickness: float) -> Surface:
    fine = Surface((3 * size[0], 3 * size[1]), pygame.SRCALPHA)
    fine.fill((*pygame.Color(colour)[:3], 0))
    pygame.draw.rect(fine, colour, fine.get_rect(), round(3 * thickness), 3 * corner)
    return pygame.transform.smoothscale(fine, size)


def _draw_box(
    surface: Surface, rect: Rect, colour: str, corner: int, border: str | None, thickness: int
) -> None:
    if border:
        _draw_box(surface, rect, border, corner, None, 0)
        rect, corner = rect.inflate(-2 * thickness, -2 * thickness), corner - thickness
    corner = max(0, min(corner, rect.width // 2, rect.height // 2))
    if corner:
        disc = art.circle(colour, 2 * corner)
        for x, from_x in ((rect.left, 0), (rect.right - corner, corner)):
            for y, from_y in ((rect.top, 0), (rect.bottom - corner, corner)):
                surface.blit(disc, (x, y), (from_x, from_y, corner, corner))
        for y in (rect.top, rect.bottom - corner):
            _fill(surface, Rect(rect.left + corner, y, rect.width - 2 * corner, corner), colour)
    _fill(surface, rect.inflate(0, -2 * corner), colour)


def _fill(surface: Surface, rect: Rect, colour: str) -> None:
    # Surface.fill misplaces a rectangle that starts off the surface.
    surface.fill(colour, rect.clip(surface.get_clip()))


# Lines are not cached: thousands of stored points would make every garbage collection cost a frame.


def _outline(points: Sequence[Point], half_width: float) -> list[Point]:
    """The edge of a thick line."""
    left, right = [], []
    for index, (x, y) in enumerate(points):
        (x0, y0), (x1, y1) = points[max(0, index - 1)], points[min(index + 1, len(points) - 1)]
        reach = half_width / (hypot(x1 - x0, y1 - y0) or 1)
        left.append((x + (y1 - y0) * reach, y - (x1 - x0) * reach))
        right.append((x - (y1 - y0) * reach, y + (x1 - x0) * reach))
    return left + right[::-1]


def _dashes(points: Sequence[Point], dash: int) -> Iterator[tuple[Vector2, Vector2]]:
    travelled = 0.0
    for start, end in pairwise(map(Vector2, points)):
        length = start.distance_to(end)
        at = -(travelled % (2 * dash))
        while at < length:
            if at + dash > 0:
                yield start.move_towards(end, at) if at > 0 else start, start.move_towards(end, at + dash)
            at += 2 * dash
        travelled += length
