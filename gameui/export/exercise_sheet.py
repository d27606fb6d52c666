"""An exercise on paper: one self-contained HTML page, in black on white, that fits A4 and Letter."""

from html import escape
from string import Template

from engines.inspection.snapshot import Path
from engines.teaching.exercises import words as words
from engines.teaching.exercises.answer import Answer, number, solution_of
from engines.teaching.exercises.exercise import ALGORITHMS, Exercise, ExerciseSpec
from gameui.layout.exercise import Box, Place, Point, letter_centre, place_nodes, symbol_shape

# In points. With its text, the tree fills 255 × 186 mm: Letter's width and A4's height, less margins.
WIDTH, HEIGHT, LABELS = 722, 330, 40
BLACK, GREY = "#000", "#777"

PAGE = Template("""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>$title</title>
<style>
@page { size: landscape; margin: 12mm }
body { width: ${width}pt; margin: auto; color: #000; background: #fff;
  font: 10pt/1.3 Inter, Helvetica, Arial, sans-serif }
@media screen { body { padding: 12mm } }
header { display: flex; justify-content: space-between; align-items: baseline; border-bottom: 1pt solid }
h1 { font-size: 16pt; margin: 0 0 3pt }
p { margin: 5pt 0 }
ul { columns: 2; margin: 0; padding: 0; list-style: none; font-size: 9pt }
li { break-inside: avoid }
svg { display: block; width: ${width}pt; height: ${height}pt; margin: 6pt 0; text-anchor: middle }
.cuts { font-size: 8pt }
.cuts span { display: inline-block; margin-right: 9pt }
footer { border-top: 0.5pt solid; padding-top: 3pt; font-size: 8pt }
</style>
</head>
<body>
<header><h1>$title</h1><span>$corner</span></header>
<p>$task</p>
<ul>$conventions</ul>
<svg viewBox="0 0 $width $height" role="img" aria-label="The tree $text">
$tree
</svg>
$result
<footer>To check your answer, open Exercises in Plyscope with seed $seed and the same settings.
This sheet is made by<br><code>$command</code></footer>
</body>
</html>
""")


def command_for(spec: ExerciseSpec) -> str:
    conventions = f" --equality {spec.equality} --fail {spec.fail}" if spec.prunes else ""
    return (
        f"plyscope exercise --algorithm {spec.algorithm} --depth {spec.depth} "
        f"--branching {spec.branching}{conventions} --seed {spec.seed} --out sheets"
    )


def file_name(spec: ExerciseSpec, solved: bool) -> str:
    """It holds the whole spec, so a sheet can only replace one of the same exercise."""
    conventions = f"-{spec.equality}-{spec.fail}" if spec.prunes else ""
    size, version = f"d{spec.depth}-b{spec.branching}", "solved" if solved else "blank"
    return f"{spec.algorithm}{conventions}-{size}-seed{spec.seed}-{version}.html"


def sheet(exercise: Exercise, solved: bool) -> str:
    spec = exercise.spec
    questions = "The root is worth ________ &emsp; MAX moves to ________"
    if spec.prunes:
        questions += " &emsp; Leaves read ________"
    return PAGE.substitute(
        title=f"{ALGORITHMS[spec.algorithm]} exercise, seed {spec.seed}" + (": solution" if solved else ""),
        corner="" if solved else "Name " + "_" * 36,
        task=escape(words.task(spec)),
        conventions="".join(f"<li>{escape(line)}</li>" for line in words.conventions(spec)),
        text=escape(exercise.text),
        tree=_tree(exercise, solution_of(exercise) if solved else Answer()),
        result=_result(exercise) if solved else f"<p>{questions}</p>",
        seed=spec.seed,
        command=escape(command_for(spec)),
        width=WIDTH,
        height=HEIGHT,
    )


def _result(exercise: Exercise) -> str:
    tests = {top[:-1]: words.cut_test(exercise, top) for top in exercise.cuts}
    reasons = " ".join(
        f"<span><b>{exercise.letters[path]}</b>: {escape(test.text)}, set by {exercise.letters[test.setter]}"
        "</span>"
        for path, test in tests.items()
        if test.setter is not None
    )
    cuts = f'<p class="cuts"><span>Why each node stops:</span> {reasons}</p>' if reasons else ""
    return f"<p><b>{escape(words.outcome(exercise))}</b></p>{cuts}"


def _tree(exercise: Exercise, answer: Answer) -> str:
    places = place_nodes(exercise, Box((WIDTH + LABELS) / 2, 2, WIDTH - LABELS, HEIGHT - 4))
    rows = {len(path): (exercise.roles[path], place.symbol) for path, place in places.items() if place.symbol}
    labels = [_text(role, (LABELS / 2 - 4, symbol.centre[1]), 8, BLACK) for role, symbol in rows.values()]
    edges = [_edge(answer, path, place) for path, place in places.items() if path]
    return "\n".join([*labels, *edges, *(_node(exercise, answer, *each) for each in places.items())])


def _edge(answer: Answer, path: Path, place: Place) -> str:
    style = f'stroke="{GREY}" stroke-dasharray="2.5 2"' if answer.is_cut_off(path) else f'stroke="{BLACK}"'
    strokes = place.cut_strokes(min(7, 0.28 * place.box.width)) if path in answer.cuts else []
    cut = "".join(_line(each, f'class="cut" stroke="{BLACK}" stroke-width="1.3"') for each in strokes)
    return _line(place.edge, f'{style} stroke-width="0.7"') + cut


def _node(exercise: Exercise, answer: Answer, path: Path, place: Place) -> str:
    box, pruned = place.box, answer.is_cut_off(path)
    colour = GREY if pruned else BLACK
    style = f'fill="#fff" stroke="{colour}" stroke-width="0.8"'
    if pruned:
        style += ' stroke-dasharray="2.5 2"'
    parts = [_rectangle(box, style)]
    if symbol := place.symbol:
        role, letter = exercise.roles[path], exercise.letters[path]
        size = symbol.width * (0.36 if len(letter) == 1 else 0.28)
        parts += [symbol_shape(symbol, role, style), _text(letter, letter_centre(symbol, role), size, colour)]
    value = answer.values.get(path, "") if symbol else number(exercise.true_value(path))
    if value:
        size = min(0.62 * box.height, 1.5 * box.width / len(value))
        parts.append(_text(value, box.centre, size, colour, bold=symbol is not None))
    if (probability := exercise.nodes[path].probability) is not None:
        label, (x, y) = number(probability), place.along_edge(0.62)
        parts += [
            _rectangle(Box(x, y - 5, 4.6 * len(label), 10), 'fill="#fff"'),
            _text(label, (x, y), 8, colour),
        ]
    return "".join(parts)


def _line(points: tuple[Point, ...], style: str) -> str:
    return f'<polyline points="{" ".join(f"{x:.1f},{y:.1f}" for x, y in points)}" fill="none" {style}/>'


def _rectangle(box: Box, style: str) -> str:
    size = f'width="{box.width:.1f}" height="{box.height:.1f}"'
    return f'<rect x="{box.left:.1f}" y="{box.top:.1f}" {size} rx="2" {style}/>'


def _text(text: str, centre: Point, size: float, colour: str, bold: bool = False) -> str:
    style = f'font-size="{size:.1f}" fill="{colour}"'
    if bold:
        style += ' font-weight="bold"'
    return f'<text x="{centre[0]:.1f}" y="{centre[1] + 0.36 * size:.1f}" {style}>{escape(text)}</text>'
