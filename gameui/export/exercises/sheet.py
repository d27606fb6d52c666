"""An exercise on paper: a self-contained HTML page that fits A4 and Letter, and then a solution's steps."""

from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

from engines.system.files import check_replaceable, write_atomically
from engines.system.shell import shell_line
from engines.teaching.exercises.answer import Answer
from engines.teaching.exercises.exercise import Exercise
from engines.teaching.exercises.registry import settings_of
from engines.teaching.exercises.spec import BRANCHING, DEPTH, EQUALITY, FAIL, ExerciseSpec, Setting
from gameui.export.exercises.picture import picture
from gameui.outputs import EXERCISE_SHEET

# In points. With its text, the tree fills 255 × 186 mm: Letter's width and A4's height, less margins.
WIDTH, HEIGHT = 722, 330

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
section { break-before: page }
h2 { font-size: 12pt; margin: 12pt 0 4pt }
ol { columns: 2; column-gap: 28pt; margin: 0; padding-left: 20pt; font-size: 9pt }
ol li { margin-bottom: 3pt }
code { overflow-wrap: anywhere }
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
<footer>To check your answer, open Exercises in Plyscope with $source and the same settings.
This sheet is made by<br><code>$command</code></footer>
$steps
</body>
</html>
""")


def _stated_settings(spec: ExerciseSpec) -> dict[Setting, str]:
    """The size and the conventions, and any other setting that is not the usual one."""
    values = {each: getattr(spec, each.name) for each in settings_of(spec)}
    return {
        each: str(value)
        for each, value in values.items()
        if each in (DEPTH, BRANCHING, EQUALITY, FAIL) or value != getattr(ExerciseSpec, each.name)
    }


def command_for(spec: ExerciseSpec) -> str:
    flags = [word for each, value in _stated_settings(spec).items() for word in (f"--{each.name}", value)]
    source = ["--position", spec.tree] if spec.tree else ["--seed", str(spec.seed)]
    return shell_line(
        ["plyscope", "exercise", "--algorithm", spec.algorithm, *flags, *source, "--out", "sheets"]
    )


def file_name(spec: ExerciseSpec, solved: bool) -> str:
    """It stands for the whole spec, so a sheet can only replace one of the same exercise."""
    options = [
        value if each in (EQUALITY, FAIL) else f"{each.name}_{value}"
        for each, value in _stated_settings(spec).items()
        if each not in (DEPTH, BRANCHING)
    ]
    generated = f"d{spec.depth}-b{spec.branching}-seed{spec.seed}"
    source = f"tree{sha256(spec.tree.encode()).hexdigest()[:8]}" if spec.tree else generated
    return "-".join([spec.algorithm, *options, source, "solved" if solved else "blank"]) + ".html"


def check_target(file: Path) -> None:
    check_replaceable(file, EXERCISE_SHEET)


def save_sheet(exercise: Exercise, solved: bool, file: Path) -> None:
    check_target(file)
    write_atomically(file, sheet(exercise, solved).encode())


def sheet(exercise: Exercise, solved: bool) -> str:
    spec = exercise.spec
    kind = f"“{exercise.title}”" if exercise.title.endswith("?") else exercise.title
    title = f"{kind} exercise" + ("" if spec.tree else f", seed {spec.seed}")
    questions = " &emsp; ".join(f"{escape(each)} ________" for each in exercise.closing_questions)
    steps = "".join(f"<li>{escape(step.text)}</li>" for step in exercise.steps) if solved else ""
    return PAGE.substitute(
        title=title + (": solution" if solved else ""),
        corner="" if solved else "Name " + "_" * 36,
        task=escape(exercise.task),
        conventions="".join(f"<li>{escape(line)}</li>" for line in exercise.conventions),
        text=escape(exercise.tree.text),
        tree="\n".join(picture(exercise, exercise.solution if solved else Answer(), WIDTH, HEIGHT)),
        result=f"<p><b>{escape(exercise.outcome)}</b></p>" if solved else f"<p>{questions}</p>",
        steps=f"<section><h2>Step by step</h2><ol>{steps}</ol></section>" if solved else "",
        source="this tree" if spec.tree else f"seed {spec.seed}",
        command=escape(command_for(spec)),
        width=WIDTH,
        height=HEIGHT,
    )
