"""A student at work on exercises: which one is open, what is written on it, and what the checker said.

Each exercise's answer is stored in a file of its own, so that two windows do not disturb each other.
"""

import json
import pathlib
from contextlib import suppress
from dataclasses import asdict, astuple, dataclass, replace
from typing import Any

from engines.errors import InputError
from engines.inspection.snapshot import Path
from engines.system.files import FileKind, check_replaceable, home, write_atomically
from engines.teaching.exercises import words as words
from engines.teaching.exercises.answer import Answer, solution_of
from engines.teaching.exercises.checker import Fault, Mistake, first_mistake
from engines.teaching.exercises.exercise import (
    DEPTH_WITH_CHANCE,
    SEEDS,
    Exercise,
    ExerciseSpec,
    finishing_order,
    fresh_seed,
)
from gameui.controller.play.notices import as_sentence

VALUE_CHARACTERS = frozenset("0123456789+-−.,/<>=≤≥")
LONGEST_VALUE = 8
FORMAT, VERSION = "plyscope-answer", 1
ANSWER = FileKind.starting_with(
    "an answer", rb'\{"format": "%b", "version": %d,' % (FORMAT.encode(), VERSION)
)
UNREADABLE = (OSError, ValueError, TypeError, LookupError, InputError)


@dataclass(frozen=True)
class Feedback:
    headline: str
    text: str
    is_right: bool = False
    mistake: Mistake | None = None


class Practice:
    def __init__(self, spec: ExerciseSpec | None = None) -> None:
        # Every version of every answer, so that neither Clear nor a change of settings loses work.
        self._histories: dict[ExerciseSpec, list[Answer]] = {}
        self._sizes = {
            True: (DEPTH_WITH_CHANCE, ExerciseSpec.branching),
            False: (ExerciseSpec.depth, ExerciseSpec.branching),
        }
        self.seed_text: str | None = None  # while a seed is being typed
        self.failure = ""  # why the latest answer is not on disk
        self._open(spec or last_answered() or ExerciseSpec(fresh_seed()))

    def _open(self, spec: ExerciseSpec) -> None:
        self.exercise = Exercise(spec)
        self._solution = solution_of(self.exercise)
        self._history = self._histories.setdefault(spec, [stored_answer(self.exercise)])
        self._sizes[spec.has_chance] = spec.depth, spec.branching
        self.shows_solution = False
        self._verdict: Feedback | None = None
        self.select(self.exercise.blanks[0])

    @property
    def spec(self) -> ExerciseSpec:
        return self.exercise.spec

    @property
    def answer(self) -> Answer:
        return self._history[-1]

    @property
    def shown(self) -> Answer:
        return self._solution if self.shows_solution else self.answer

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1 and not self.shows_solution

    @property
    def can_clear(self) -> bool:
        return self.answer != Answer() and not self.shows_solution

    @property
    def feedback(self) -> Feedback:
        exercise = self.exercise
        if self.seed_text is not None:
            return Feedback("Seed", "Type the seed of a printed sheet, or any number, and press Enter.")
        if self.shows_solution:
            headline = f"Solution: {words.name_of(exercise, self.selected)}"
            return Feedback(
                headline, f"{words.explain(exercise, self.selected)} Select any node for its reason."
            )
        cutting = " Click an edge to cut it, or press X on the node below it." if self.spec.prunes else ""
        how = f"Click a node and type. Tab goes on in the order of the search; arrows walk.{cutting}"
        return self._verdict or Feedback("Your task", f"{words.task(self.spec)} {how}")

    # Choosing an exercise

    def change(self, setting: str, value: Any) -> None:
        """Any other setting gives way if the tree would be too large."""
        spec = replace(self.spec, **{setting: value})
        if spec.has_chance != self.spec.has_chance:
            depth, branching = self._sizes[spec.has_chance]
            spec = replace(spec, depth=depth, branching=branching)
        if spec != self.spec:
            self._open(spec.fitted(keeping=[setting]))

    def new(self) -> None:
        self.change("seed", fresh_seed())

    def begin_seed(self) -> None:
        self.seed_text = ""

    def cancel_seed(self) -> None:
        self.seed_text = None

    def finish_seed(self) -> None:
        text, self.seed_text = self.seed_text, None
        if text:
            self.change("seed", int(text))

    # Moving about

    def select(self, path: Path) -> None:
        self.selected = path
        self._is_typing = False  # the first character replaces what is there

    def go_on(self, by: int) -> None:
        """To the next node to fill in, or the one before, passing over what has been cut off."""
        stops = [path for path in self.exercise.blanks if not self.shown.is_cut_off(path)]
        stops = sorted({*stops, self.selected}, key=finishing_order)
        self.select(stops[(stops.index(self.selected) + by) % len(stops)])

    def go_sideways(self, by: int) -> None:
        row = [path for path in self.exercise.nodes if len(path) == len(self.selected)]
        self.select(row[min(max(row.index(self.selected) + by, 0), len(row) - 1)])

    def go_up(self) -> None:
        self.select(self.selected[:-1])

    def go_down(self) -> None:
        self.select(next(iter(self.exercise.children(self.selected)), self.selected))

    # Writing

    def type(self, character: str) -> None:
        if self.seed_text is not None:
            if character.isdecimal() and len(self.seed_text) < len(str(SEEDS - 1)):
                self.seed_text += character
        else:
            before = self.answer.values.get(self.selected, "") if self._is_typing else ""
            self._write((before + character).replace("<=", "≤").replace(">=", "≥").replace("-", "−"))

    def backspace(self) -> None:
        if self.seed_text is not None:
            self.seed_text = self.seed_text[:-1]
        else:
            self._write(self.answer.values.get(self.selected, "")[:-1])

    def erase(self) -> None:
        self._write("")

    def _write(self, text: str) -> None:
        if self.shows_solution or self.exercise.is_leaf(self.selected) or len(text) > LONGEST_VALUE:
            return
        if self._is_typing:
            self._history.pop()  # a value is undone as a whole
        self._record(self.answer.with_value(self.selected, text))
        self._is_typing = True

    def toggle_cut(self, path: Path) -> None:
        if path and self.spec.prunes and not self.shows_solution:
            self._record(self.answer.with_cut_toggled(path))

    def clear(self) -> None:
        if self.can_clear:
            self._record(Answer())
            self.select(self.exercise.blanks[0])

    def undo(self) -> None:
        if self.can_undo:
            self._history.pop()
            self._after_change()

    def _record(self, answer: Answer) -> None:
        self._history.append(answer)
        self._after_change()

    def _after_change(self) -> None:
        self._verdict, self._is_typing, self.failure = None, False, ""
        try:
            store_answer(self.spec, self.answer)
        except InputError as error:
            self.failure = as_sentence(f"Your answer is not being saved: {error}")

    # Asking

    def check(self) -> None:
        self.shows_solution = False
        mistake = first_mistake(self.exercise, self.answer)
        if mistake is None:
            self._verdict = Feedback("All correct", words.outcome(self.exercise), is_right=True)
            self.select(self.selected)
        else:
            blamed = None if mistake.fault is Fault.UNFINISHED else mistake
            self._verdict = Feedback(mistake.fault.value, mistake.why, mistake=blamed)
            self.select(mistake.path)

    def toggle_solution(self) -> None:
        self.shows_solution = not self.shows_solution


def store_answer(spec: ExerciseSpec, answer: Answer) -> None:
    """Raises InputError with the cause."""
    document = {
        "format": FORMAT,
        "version": VERSION,
        "exercise": asdict(spec),
        "values": sorted(answer.values.items()),
        "cuts": sorted(answer.cuts),
    }
    file = _file_of(spec)
    with suppress(OSError):  # the check says what is wrong
        file.parent.mkdir(parents=True, exist_ok=True)
    check_replaceable(file, ANSWER)
    write_atomically(file, json.dumps(document).encode() + b"\n")


def stored_answer(exercise: Exercise) -> Answer:
    with suppress(*UNREADABLE):
        document = json.loads(_file_of(exercise.spec).read_bytes())
        values = {tuple(path): str(text) for path, text in document["values"]}
        cuts = frozenset(map(tuple, document["cuts"]))
        if document["version"] == VERSION and exercise.nodes.keys() >= {*values, *cuts}:
            return Answer(values, cuts)
    return Answer()


def last_answered() -> ExerciseSpec | None:
    with suppress(*UNREADABLE):
        file = max((home() / "exercises").glob("*.json"), key=lambda each: each.stat().st_mtime_ns)
        spec = ExerciseSpec(**json.loads(file.read_bytes())["exercise"])
        if _file_of(spec) == file and spec.fits:
            return spec
    return None


def _file_of(spec: ExerciseSpec) -> pathlib.Path:
    return home() / "exercises" / f"{'-'.join(map(str, astuple(spec)))}.json"
