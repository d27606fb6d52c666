"""Draws an exercise's tree with what is written on it, and finds what is under the mouse."""

import re
from functools import partial
from math import ceil

from pygame import Rect

from engines.inspection.snapshot import Line
from engines.teaching.exercises.answer import Answer, Blank, Spot
from engines.teaching.exercises.exercise import Exercise, Marking, Mistake
from engines.teaching.exercises.numbers import number
from engines.teaching.exercises.tree import CHANCE_ROLE
from gameui.desktop.toolkit.cached_surface import CachedSurface
from gameui.layout.exercises.places import Box, ExerciseLayout, letter_centre, symbol_shape
from gameui.render import art, colours
from gameui.render.canvas import Canvas, Point

LABEL_WIDTH = 58
EDGE_REACH = 12  # how near a click must be, in points
LARGEST_TEXT = 19


def rect_of(box: Box) -> Rect:
    return Rect(round(box.left), round(box.top), round(box.width), round(box.height))


class TreeDrawing:
    def __init__(self, canvas: Canvas, rect: Rect, exercise: Exercise) -> None:
        self._canvas, self._rect, self.exercise = canvas, rect, exercise
        left, margin = rect.left + canvas.px(LABEL_WIDTH), canvas.px(12)
        width = rect.right - margin - left
        area = Box(left + width / 2, rect.top + margin, width, rect.height - 2 * margin)
        self._layout = ExerciseLayout(exercise, area, canvas.scale)
        self.places, self.blanks = self._layout.places, self._layout.blanks
        self._cache = CachedSurface(canvas, rect)

    def target_at(self, point: Point) -> Blank | Line | None:
        """A blank, or a node."""
        blank = next((blank for blank, box in self.blanks.items() if box.holds(point)), None)
        return blank or next((path for path, place in self.places.items() if place.shape.holds(point)), None)

    def edge_at(self, point: Point) -> Line | None:
        """The node below the edge."""
        if not self._rect.collidepoint(point) or self.target_at(point) is not None:
            return None
        distance, path = min((place.distance_to_edge(point), path) for path, place in self.places.items())
        return path if distance <= self._canvas.px(EDGE_REACH) else None

    def draw(self, answer: Answer, mistake: Mistake | None, is_right: bool) -> None:
        self._cache.draw(partial(self._paint, answer, mistake, is_right), answer, mistake, is_right)

    def _paint(self, answer: Answer, mistake: Mistake | None, is_right: bool) -> None:
        canvas = self._canvas
        canvas.box(self._rect, colours.PANEL, 12)
        for role, y in self._layout.row_labels():
            at = (self._rect.left + canvas.px(12), y)
            canvas.text(role, at, 12, colours.readable(self._paint_of(role)), "midleft", bold=True)
        for path in filter(None, self.places):
            self._draw_edge(path, answer)
        if mistake and not isinstance(mistake.at, Blank):
            canvas.stroke(self.places[mistake.at].edge, colours.ERROR, 2.5)
        for path in self.places:
            self._draw_node(path, self.exercise.is_faded(answer, path))
        for blank in self.blanks:
            self._draw_blank(blank, answer, colours.BEST if is_right else colours.TEXT)
        if mistake:
            self._draw_mistake(mistake)

    def _paint_of(self, role: str) -> str:
        """The same in every theme, as a piece's is: a yellow that is darkened turns brown."""
        if role == CHANCE_ROLE:
            return colours.FIXED.TABLE
        tree = self.exercise.tree
        return colours.SIDES[[*map(tree.player, range(tree.root.players))].index(role)]

    def outline(self, target: Blank | Line, colour: str, width: float) -> None:
        box = self.blanks[target] if isinstance(target, Blank) else self.places[target].shape
        rect = rect_of(box).inflate(self._canvas.px(4), self._canvas.px(4))
        self._canvas.frame(rect, colour, min(6, rect.width / self._canvas.scale / 4), width)

    def draw_mark(self, path: Line, colour: str) -> None:
        place = self.places[path]
        if self.exercise.marking is Marking.ROUTE:
            self._canvas.stroke(place.edge, colour, 4)
            return
        for stroke in place.cut_strokes(min(self._canvas.px(10), 0.32 * place.shape.width)):
            self._canvas.stroke(stroke, colour, 2.2)

    def _draw_edge(self, path: Line, answer: Answer) -> None:
        place = self.places[path]
        if self.exercise.is_faded(answer, path):
            self._canvas.dashes(place.edge, colours.FAINT)
        else:
            self._canvas.stroke(place.edge, colours.MUTED, 1)
        if path in answer.marks:
            self.draw_mark(path, colours.TEXT)
        if (probability := self.exercise.tree.probability(path)) is not None:
            self._canvas.pill(number(probability), place.along_edge(0.6), 12, colours.TABLE, colours.PANEL)

    def _draw_node(self, path: Line, is_faded: bool) -> None:
        place, tree = self.places[path], self.exercise.tree
        if tree.is_leaf(path):
            self._draw_box(
                place.shape, colours.PANEL if is_faded else colours.HOVER, colours.LINE if is_faded else None
            )
            is_unknown = tree.nodes[path].is_unknown
            colour = colours.FAINT if is_faded else colours.SELECTION if is_unknown else colours.TEXT
            self._write(tree.leaf_text(path), place.shape, colour, bold=is_unknown)
        else:
            self._draw_symbol(path, is_faded)
        self._write(place.note, place.note_box, colours.FAINT if is_faded else colours.TEXT, share=0.72)

    def _draw_symbol(self, path: Line, is_faded: bool) -> None:
        canvas, role = self._canvas, self.exercise.tree.role(path)
        symbol, letter, paint = self.places[path].shape, self.places[path].letter, self._paint_of(role)
        fill, line = (
            (colours.PANEL, colours.FAINT) if is_faded else (paint, colours.readable(paint, colours.VISIBLE))
        )
        side = 2 * ceil(symbol.width / 2 + 2 * canvas.scale)
        within = Box(side / 2, (side - symbol.height) / 2, symbol.width, symbol.height)
        shape = symbol_shape(
            within, role, f'fill="{fill}" stroke="{line}" stroke-width="{1.5 * canvas.scale}"'
        )
        canvas.put(art.sprite(shape, side, box=(side, side)), symbol.centre)
        if letter:
            size = symbol.width / canvas.scale * (0.4 if len(letter) == 1 else 0.3)
            canvas.text(
                letter,
                letter_centre(symbol, role),
                size,
                line if is_faded else colours.text_on(paint),
                bold=True,
            )

    def _draw_blank(self, blank: Blank, answer: Answer, colour: str) -> None:
        box, spot = self.blanks[blank], blank.field.spot
        is_faded = spot is not Spot.QUESTION and self.exercise.is_faded(answer, blank.path)
        self._draw_box(box, colours.PANEL if is_faded else colours.PAGE, colours.LINE)
        if question := self.exercise.question(blank):
            at = (box.left - self._canvas.px(10), box.centre[1])
            self._canvas.text(question, at, 15, anchor="midright", width=round(at[0]) - self._rect.left)
        if spot is Spot.SMALL:
            label, box = box.split(0.34)
            self._write(blank.field.label, label, colours.FAINT if is_faded else colours.MUTED, share=0.7)
        if spot is Spot.EDGE and not answer.text(*blank) and box.width > 1.5 * box.height:
            self._write(blank.field.label, box, colours.FAINT, share=0.5)
        text = re.sub("inf(inity)?", "∞", answer.text(*blank))
        self._write(text, box, colour, bold=True, share=0.7 if spot is Spot.SMALL else 0.62)

    def _draw_box(self, box: Box, fill: str, border: str | None) -> None:
        self._canvas.box(rect_of(box), fill, min(5, box.width / self._canvas.scale / 5), border)

    def _write(self, text: str, box: Box, colour: str, bold: bool = False, share: float = 0.62) -> None:
        """`share`: of the box's height, for the size of the text."""
        if text:
            canvas, room = self._canvas, round(box.width) - self._canvas.px(2)
            size = canvas.fitting_size(text, min(share * box.height / canvas.scale, LARGEST_TEXT), room, bold)
            canvas.text(text, box.centre, max(size, 5), colour, bold=bold, width=room + canvas.px(4))

    def _draw_mistake(self, mistake: Mistake) -> None:
        canvas = self._canvas
        if mistake.cause is not None:
            self.outline(mistake.cause, colours.CITED, 2)
        if isinstance(mistake.at, Blank):
            box = self.blanks[mistake.at]
            at = (box.left + box.width + canvas.px(4), box.top - canvas.px(6))
        else:
            at = self.places[mistake.at].along_edge(0.3)
        canvas.put(art.circle(colours.ERROR, canvas.px(17)), at)
        canvas.text("!", at, 13, colours.PAGE, bold=True)
