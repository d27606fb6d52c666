"""A line chart. It is painted once for each plot, and only the read-out under the mouse is drawn afresh."""

from dataclasses import dataclass
from itertools import pairwise, repeat
from math import ceil, hypot

import pygame
from pygame import Rect, Surface

from engines.inspection.chart import Axis, Sample
from engines.inspection.score import Bound
from gameui.render import art, colours
from gameui.render.canvas import Canvas, Point

TEXT_SIZE, LABEL_PITCH, LONGEST_LABEL = 11.5, 15, 130
TICK_ROOM = (90, 36)  # the least room for a tick, across and down
GRID_STRENGTH = 0.45
ARROWS = {Bound.UPPER: "M12 20H88L50 88Z", Bound.LOWER: "M12 80H88L50 12Z"}  # towards the true value


@dataclass(frozen=True)
class Line:
    label: str  # written at its right end
    colour: str
    samples: tuple[Sample, ...]  # from left to right
    width: float = 1.8  # 0 leaves the marks unjoined
    stepped: bool = False  # each value holds until the next
    band: tuple[tuple[float, float, float], ...] = ()  # x, lowest and highest, shaded behind the line


@dataclass(frozen=True)
class Plot:
    lines: tuple[Line, ...]
    x: Axis
    y: Axis
    cursor: float | None = None  # an upright line at this x


def spread_out(places: list[float], pitch: float, last: float) -> list[float]:
    """Ascending places, moved as need be to lie `pitch` apart and no further than `last`."""
    spread: list[float] = []
    for place in places:
        spread.append(max(place, spread[-1] + pitch) if spread else place)
    return [min(place, last - (len(spread) - 1 - index) * pitch) for index, place in enumerate(spread)]


class Chart:
    """Set `plot`, and call `draw` each frame."""

    def __init__(self, canvas: Canvas, rect: Rect) -> None:
        self._canvas, self.rect = canvas, rect
        self.plot: Plot | None = None
        self._painted: Plot | None = None
        self._picture = Surface((max(1, rect.width), max(1, rect.height)))
        self._area = self._picture.get_rect()  # inside the axes, on the picture
        self._places: list[tuple[Point, Line, Sample]] = []

    def place_of(self, x: float, y: float) -> Point:
        """Where in the window these values were last drawn."""
        assert self._painted is not None
        across, down = self._place(self._painted, x, y)
        return self.rect.left + across, self.rect.top + down

    def sample_at(self, pointer: Point) -> tuple[Line, Sample] | None:
        """The sample nearest to the mouse, if that is over the chart."""
        if not self._places or not self.rect.collidepoint(pointer):
            return None
        x, y = pointer[0] - self.rect.left, pointer[1] - self.rect.top
        weight = min(1, self._area.height / self._area.width) ** 2  # along a flat chart, only x is aimed at
        return min(self._places, key=lambda each: hypot(each[0][0] - x, (each[0][1] - y) * weight))[1:]

    def draw(self, pointer: Point) -> None:
        if self.plot is None:
            self._places, self._painted = [], None
            return
        if self.plot is not self._painted:
            self._paint(self.plot)
        self._canvas.surface.blit(self._picture, self.rect)
        if found := self.sample_at(pointer):
            self._draw_read_out(*found)

    def _draw_read_out(self, line: Line, sample: Sample) -> None:
        canvas, px, (x, y) = self._canvas, self._canvas.px, self.place_of(sample.x, sample.y)
        canvas.put(art.ring(colours.TEXT, px(14), px(1.5)), (x, y))
        text = sample.text or f"{line.label}: {sample.y:,.4g} at {sample.x:,.10g}"
        box = Rect(0, 0, min(canvas.width_of(text, 12) + px(18), self.rect.width), px(24))
        box.midbottom = (round(x), round(y) - px(12))
        box.left = box.clamp(self.rect).left
        canvas.box(box, colours.PAGE, 6, line.colour)
        size = canvas.fitting_size(text, 12, box.width - px(6))
        canvas.text(text, box.center, max(10, size), width=box.width - px(6))

    def _place(self, plot: Plot, x: float, y: float) -> Point:
        area = self._area
        return area.left + plot.x.share(x) * area.width, area.bottom - plot.y.share(y) * area.height

    def _paint(self, plot: Plot) -> None:
        canvas, self._painted = self._canvas.on(self._picture), plot
        self._picture.fill(colours.PANEL)
        self._paint_axes(canvas, plot)
        for line in plot.lines:
            self._paint_band(plot, line)
        self._places = []
        for line in plot.lines:
            places = [self._place(plot, each.x, each.y) for each in line.samples]
            self._places += zip(places, repeat(line), line.samples)
            if line.width:
                self._paint_line(canvas, line, places)
            self._paint_marks(canvas, line, places)
        self._paint_labels(canvas, plot)

    def _paint_axes(self, canvas: Canvas, plot: Plot) -> None:
        px, (width, height) = canvas.px, self.rect.size
        top, bottom = px(26 if plot.y.title else 7), px(7 if plot.x.ticks == () else 22)
        bottom += px(16) if plot.x.title else 0
        y_ticks = plot.y.ticks_for((height - top - bottom) // px(TICK_ROOM[1]))
        left = max([px(24), *(canvas.width_of(text, TEXT_SIZE) for _, text in y_ticks)]) + px(10)
        labels = [canvas.width_of(line.label, TEXT_SIZE) + px(14) for line in plot.lines if line.label]
        # In steps of 48 points, so that the axes keep still while labels come and go.
        right = min(px(LONGEST_LABEL + 16), ceil(max(labels, default=0) / px(48)) * px(48)) or px(12)
        self._area = area = Rect(left, top, max(1, width - left - right), max(1, height - top - bottom))

        grid = colours.mix(colours.PANEL, colours.LINE, GRID_STRENGTH)
        for value, text in y_ticks:
            y = round(self._place(plot, 0, value)[1])
            canvas.fill(Rect(area.left, y, area.width, 1), colours.LINE if value == 0 else grid)
            canvas.text(text, (area.left - px(8), y), TEXT_SIZE, colours.MUTED, "midright")
        for value, text in plot.x.ticks_for(area.width // px(TICK_ROOM[0])):
            x = round(self._place(plot, value, 0)[0])
            canvas.fill(Rect(x, area.bottom, 1, px(4)), colours.LINE)
            canvas.text(text, (x, area.bottom + px(13)), TEXT_SIZE, colours.MUTED)
        if plot.x.title:
            canvas.text(plot.x.title, (area.centerx, height - px(8)), TEXT_SIZE, colours.MUTED)
        if plot.y.title:
            canvas.text(plot.y.title, (0, px(8)), 12.5, colours.MUTED, "midleft", width=width)
        if plot.cursor is not None:
            x = round(self._place(plot, plot.cursor, 0)[0])
            canvas.fill(Rect(x, area.top, max(1, px(1)), area.height), colours.SELECTION)

    def _paint_band(self, plot: Plot, line: Line) -> None:
        if len(line.band) > 1:
            edge = [self._place(plot, x, low) for x, low, _ in line.band]
            edge += [self._place(plot, x, high) for x, _, high in reversed(line.band)]
            shade = colours.mix(colours.PANEL, line.colour, 0.18)
            pygame.draw.polygon(self._picture, shade, edge)
            pygame.draw.aalines(self._picture, shade, True, edge)

    def _paint_line(self, canvas: Canvas, line: Line, places: list[Point]) -> None:
        colour, width = pygame.Color(line.colour), max(1, canvas.px(line.width))
        for (sample, following), (start, end) in zip(pairwise(line.samples), pairwise(places), strict=True):
            points = [start, (end[0], start[1]), end] if line.stepped else [start, end]
            if sample.bound is not Bound.EXACT or not (line.stepped or following.bound is Bound.EXACT):
                canvas.dashes(points, line.colour)
                continue
            # Piece by piece, since one outline round the whole line would pinch at its sharp turns.
            for here, there in pairwise(points):
                pygame.draw.aaline(self._picture, colour, here, there, width)

    def _paint_marks(self, canvas: Canvas, line: Line, places: list[Point]) -> None:
        marked = [(each, place) for each, place in zip(line.samples, places, strict=True) if each.marked]
        size = min(max(self._area.width // max(1, len(marked)), canvas.px(5)), canvas.px(10))
        for sample, place in marked:
            canvas.put(mark(sample.bound, line.colour, size), place)

    def _paint_labels(self, canvas: Canvas, plot: Plot) -> None:
        px = canvas.px
        lines = [line for line in reversed(plot.lines) if line.label and line.samples]
        lines.sort(key=lambda line: -line.samples[-1].y)
        ends = [self._place(plot, line.samples[-1].x, line.samples[-1].y) for line in lines]
        left = max((x for x, _ in ends), default=0) + px(14)
        heights = spread_out([y for _, y in ends], px(LABEL_PITCH), self._area.bottom)
        for line, y in zip(lines, heights, strict=True):
            room = round(self.rect.width - left)
            size = max(9.5, canvas.fitting_size(line.label, TEXT_SIZE, room))
            canvas.text(line.label, (left, y), size, line.colour, "midleft", width=room)


def mark(bound: Bound, colour: str, size: int) -> Surface:
    if bound is Bound.EXACT:
        return art.sprite(f'<circle cx="50" cy="50" r="34" fill="{colour}"/>', size)
    pen = f'stroke="{colour}" stroke-width="14" stroke-linejoin="round"'
    return art.sprite(f'<path d="{ARROWS[bound]}" fill="{colours.PANEL}" {pen}/>', size)
