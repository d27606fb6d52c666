"""An exercise's tree as SVG, in black on white."""

from collections.abc import Iterator
from html import escape

from engines.inspection.snapshot import Line
from engines.teaching.exercises.answer import Answer, Blank, Spot
from engines.teaching.exercises.exercise import Exercise, Marking
from engines.teaching.exercises.numbers import number
from gameui.layout.exercises.places import Box, ExerciseLayout, Place, Point, letter_centre, symbol_shape

LABELS = 40  # points, for who chooses in each row
BLACK, GREY = "#000", "#777"
DASHES = ' stroke-dasharray="2.5 2"'


def picture(exercise: Exercise, answer: Answer, width: float, height: float) -> Iterator[str]:
    layout = ExerciseLayout(exercise, Box((width + LABELS) / 2, 2, width - LABELS, height - 4))
    yield from (_text(role, (LABELS / 2 - 4, y), 8, BLACK) for role, y in layout.row_labels())
    yield from (_edge(exercise, answer, path, place) for path, place in layout.places.items() if path)
    yield from (_node(exercise, answer, path, place) for path, place in layout.places.items())
    yield from (_blank(exercise, answer, blank, box) for blank, box in layout.blanks.items())


def _edge(exercise: Exercise, answer: Answer, path: Line, place: Place) -> str:
    if path in answer.marks and exercise.marking is Marking.ROUTE:
        return _line(place.edge, f'class="route" stroke="{BLACK}" stroke-width="2.6"')
    style = f'stroke="{GREY}"{DASHES}' if exercise.is_faded(answer, path) else f'stroke="{BLACK}"'
    strokes = place.cut_strokes(min(7, 0.28 * place.shape.width)) if path in answer.marks else []
    cut = "".join(_line(each, f'class="cut" stroke="{BLACK}" stroke-width="1.3"') for each in strokes)
    return _line(place.edge, f'{style} stroke-width="0.7"') + cut


def _paint(is_faded: bool) -> tuple[str, str]:
    """The colour of a shape's text, and the shape's attributes."""
    colour = GREY if is_faded else BLACK
    return colour, f'fill="#fff" stroke="{colour}" stroke-width="0.8"{DASHES if is_faded else ""}'


def _node(exercise: Exercise, answer: Answer, path: Line, place: Place) -> str:
    tree, shape = exercise.tree, place.shape
    colour, style = _paint(exercise.is_faded(answer, path))
    if tree.is_leaf(path):
        parts = [_rectangle(shape, style), _fitted(tree.leaf_text(path), shape, colour)]
    else:
        role, size = tree.role(path), shape.width * (0.36 if len(place.letter) == 1 else 0.28)
        parts = [
            symbol_shape(shape, role, style),
            _text(place.letter, letter_centre(shape, role), size, colour),
        ]
    parts.append(_fitted(place.note, place.note_box, colour))
    if (probability := tree.probability(path)) is not None:
        label, (x, y) = number(probability), place.along_edge(0.62)
        parts += [
            _rectangle(Box(x, y - 5, 4.6 * len(label), 10), 'fill="#fff"'),
            _text(label, (x, y), 8, colour),
        ]
    return "".join(parts)


def _blank(exercise: Exercise, answer: Answer, blank: Blank, box: Box) -> str:
    colour, style = _paint(blank.field.spot is not Spot.QUESTION and exercise.is_faded(answer, blank.path))
    parts = [_rectangle(box, style)]
    if blank.field.spot is Spot.SMALL:
        label, box = box.split(0.3)
        parts.append(_fitted(blank.field.label, label, GREY))
    if question := exercise.question(blank):
        parts.append(_text(question, (box.left - 8, box.centre[1]), 11, BLACK, ' text-anchor="end"'))
    return "".join([*parts, _fitted(answer.text(*blank), box, colour, ' font-weight="bold"')])


def _fitted(text: str, box: Box, colour: str, style: str = "") -> str:
    return (
        _text(text, box.centre, min(0.66 * box.height, 1.55 * box.width / len(text)), colour, style)
        if text
        else ""
    )


def _line(points: tuple[Point, ...], style: str) -> str:
    return f'<polyline points="{" ".join(f"{x:.1f},{y:.1f}" for x, y in points)}" fill="none" {style}/>'


def _rectangle(box: Box, style: str) -> str:
    size = f'width="{box.width:.1f}" height="{box.height:.1f}"'
    return f'<rect x="{box.left:.1f}" y="{box.top:.1f}" {size} rx="2" {style}/>'


def _text(text: str, centre: Point, size: float, colour: str, style: str = "") -> str:
    style = f'font-size="{size:.1f}" fill="{colour}"{style}'
    return f'<text x="{centre[0]:.1f}" y="{centre[1] + 0.36 * size:.1f}" {style}>{escape(text)}</text>'
