"""Draws an exercise's tree with what is written on it, and finds what is under the mouse."""

from functools import partial
from math import ceil

from pygame import Rect

from engines.inspection.snapshot import Path
from engines.teaching.exercises.answer import Answer, number
from engines.teaching.exercises.checker import Fault, Mistake
from engines.teaching.exercises.exercise import Exercise
from gameui.desktop.toolkit.cached_surface import CachedSurface
from gameui.layout.exercise import Box, Place, letter_centre, place_nodes, symbol_shape
from gameui.render import art, colours
from gameui.render.canvas import Canvas, Point

LABEL_WIDTH = 58
EDGE_REACH = 12  # how near a click must be, in points
FAULTS_OF_EDGES = (Fault.MISSED_CUT, Fault.EXTRA_CUT)


def rect_of(box: Box) -> Rect:
    return Rect(round(box.left), round(box.top), round(box.width), round(box.height))


def colour_of(role: str) -> str:
    return {"MAX": colours.RED, "MIN": colours.YELLOW, "chance": colours.TABLE}[role]


class TreeDrawing:
    def __init__(self, canvas: Canvas, rect: Rect, exercise: Exercise) -> None:
        self._canvas, self._rect, self.exercise = canvas, rect, exercise
        left, margin = rect.left + canvas.px(LABEL_WIDTH), canvas.px(12)
        width = rect.right - margin - left
        area = Box(left + width / 2, rect.top + margin, width, rect.height - 2 * margin)
        self.places = place_nodes(exercise, area, canvas.scale)
        self._cache = CachedSurface(canvas, rect)

    def node_at(self, point: Point) -> Path | None:
        under = (
            path
            for path, place in self.places.items()
            if place.box.holds(point) or (place.symbol and place.symbol.holds(point))
        )
        return next(under, None)

    def edge_at(self, point: Point) -> Path | None:
        """The node below the edge."""
        if not self._rect.collidepoint(point) or self.node_at(point) is not None:
            return None
        distance, path = min((place.distance_to_edge(point), path) for path, place in self.places.items())
        return path if distance <= self._canvas.px(EDGE_REACH) else None

    def draw(self, answer: Answer, mistake: Mistake | None, is_right: bool) -> None:
        self._cache.draw(partial(self._paint, answer, mistake, is_right), answer, mistake, is_right)

    def _paint(self, answer: Answer, mistake: Mistake | None, is_right: bool) -> None:
        self._canvas.box(self._rect, colours.PANEL, 12)
        self._draw_row_labels()
        for path, place in self.places.items():
            if path:
                self._draw_edge(path, place, answer)
        for path, place in self.places.items():
            self._draw_node(path, place, answer, colours.BEST if is_right else colours.TEXT)
        if mistake:
            self._draw_mistake(mistake)

    def outline(self, path: Path, colour: str, width: float) -> None:
        box = rect_of(self.places[path].box).inflate(self._canvas.px(4), self._canvas.px(4))
        line, radius = width * self._canvas.scale, 6 * self._canvas.scale
        shape = (
            f'<rect x="{line / 2}" y="{line / 2}" width="{box.width - line}" height="{box.height - line}" '
            f'rx="{min(radius, box.width / 4)}" fill="none" stroke="{colour}" stroke-width="{line}"/>'
        )
        self._canvas.put(art.sprite(shape, *box.size, box.size), box.topleft, "topleft")

    def draw_cut(self, path: Path, colour: str) -> None:
        place = self.places[path]
        for stroke in place.cut_strokes(min(self._canvas.px(10), 0.32 * place.box.width)):
            self._canvas.stroke(stroke, colour, 2.2)

    def _draw_row_labels(self) -> None:
        rows = {len(path): (path, place.symbol) for path, place in self.places.items() if place.symbol}
        for path, symbol in rows.values():
            role, at = self.exercise.roles[path], (self._rect.left + self._canvas.px(12), symbol.centre[1])
            self._canvas.text(role, at, 12, colour_of(role), "midleft", bold=True)

    def _draw_edge(self, path: Path, place: Place, answer: Answer) -> None:
        if answer.is_cut_off(path):
            self._canvas.dashes(place.edge, colours.FAINT)
        else:
            self._canvas.stroke(place.edge, colours.MUTED, 1)
        if path in answer.cuts:
            self.draw_cut(path, colours.TEXT)
        if (probability := self.exercise.nodes[path].probability) is not None:
            self._canvas.pill(number(probability), place.along_edge(0.6), 12, colours.TABLE, colours.PANEL)

    def _draw_node(self, path: Path, place: Place, answer: Answer, colour: str) -> None:
        canvas, box, pruned = self._canvas, rect_of(place.box), answer.is_cut_off(path)
        radius = min(5, box.width / canvas.scale / 5)
        if place.symbol:
            self._draw_symbol(path, place.symbol, pruned)
            canvas.box(box, colours.PANEL if pruned else colours.PAGE, radius, colours.LINE)
            text = answer.values.get(path, "")
        else:
            canvas.box(
                box, colours.PANEL if pruned else colours.HOVER, radius, colours.LINE if pruned else None
            )
            text, colour = number(self.exercise.true_value(path)), colours.FAINT if pruned else colours.TEXT
        if text:
            bold, size = place.symbol is not None, 0.62 * box.height / canvas.scale
            size = canvas.fitting_size(text, min(size, 19), box.width - canvas.px(2), bold)
            canvas.text(text, box.center, size, colour, bold=bold)

    def _draw_symbol(self, path: Path, symbol: Box, pruned: bool) -> None:
        canvas, role, letter = self._canvas, self.exercise.roles[path], self.exercise.letters[path]
        colour = colours.FAINT if pruned else colour_of(role)
        fill, side = colours.PANEL if pruned else colour, 2 * ceil(symbol.width / 2 + 2 * canvas.scale)
        within = Box(side / 2, (side - symbol.height) / 2, symbol.width, symbol.height)
        shape = symbol_shape(
            within, role, f'fill="{fill}" stroke="{colour}" stroke-width="{1.5 * canvas.scale}"'
        )
        canvas.put(art.sprite(shape, side, box=(side, side)), symbol.centre)
        size = symbol.width / canvas.scale * (0.4 if len(letter) == 1 else 0.3)
        canvas.text(letter, letter_centre(symbol, role), size, colour if pruned else colours.PAGE, bold=True)

    def _draw_mistake(self, mistake: Mistake) -> None:
        canvas, place = self._canvas, self.places[mistake.path]
        if mistake.cause is not None:
            self.outline(mistake.cause, colours.YELLOW, 2)
        if mistake.fault in FAULTS_OF_EDGES:
            canvas.stroke(place.edge, colours.ERROR, 2.5)
            at = place.along_edge(0.3)
        else:
            at = (place.box.left + place.box.width + canvas.px(4), place.box.top - canvas.px(6))
        canvas.put(art.circle(colours.ERROR, canvas.px(17)), at)
        canvas.text("!", at, 13, colours.PAGE, bold=True)
