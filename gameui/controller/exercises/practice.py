"""A student at work on exercises: which one is open, what is written on it, and what the checker said."""

import re
from dataclasses import dataclass, replace
from typing import Any

from engines.algorithms.base import Player
from engines.errors import InputError
from engines.games.tree.nodes import TreeNode
from engines.inspection.snapshot import Line
from engines.teaching.exercises.answer import Answer, Blank, Spot
from engines.teaching.exercises.exercise import Fault, Mistake
from engines.teaching.exercises.registry import KINDS, exercise_for, fitted, kinds_for, spec_like, typed_spec
from engines.teaching.exercises.spec import SEEDS, ExerciseSpec, fresh_seed
from engines.teaching.exercises.tree import Feature, features_of
from gameui.controller.exercises.stored_answers import last_answered, store_answer, stored_answer
from gameui.controller.play.notices import as_sentence

SIGNS = frozenset("0123456789+-−.,;/<>=≤≥∞()[] ")
WORDS = ("infinity", "of", "oo", "won")  # their letters are written, and any other letter is a shortcut
AS_SHOWN = {"<=": "≤", ">=": "≥", "-": "−"}
LONGEST_TEXT = 60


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
        self._sizes: dict[tuple[int, int], tuple[int, int]] = {}  # as last chosen, by a kind's usual size
        self._seed = fresh_seed()  # of the latest generated tree
        self.typed_tree = ""  # the latest, which is offered again after a generated one
        self.seed_text: str | None = None  # while a seed is being typed
        self.failure = ""  # why the latest answer is not on disk
        self._open(spec or last_answered() or ExerciseSpec(self._seed))

    def _open(self, chosen: ExerciseSpec) -> None:
        self.exercise = exercise = exercise_for(chosen)
        self._chosen, spec = chosen, exercise.spec  # the first still has the settings of other kinds
        self._history = self._histories.setdefault(spec, [stored_answer(exercise)])
        if spec.tree:
            self.typed_tree = spec.tree
        else:
            self._seed, self._sizes[exercise.usual_size] = spec.seed, (spec.depth, spec.branching)
        self.shows_solution = False
        self.step: int | None = None  # the index of the solution's step on show; None for all of it
        self._verdict: Feedback | None = None
        self._select_first()

    @property
    def spec(self) -> ExerciseSpec:
        return self.exercise.spec

    @property
    def answer(self) -> Answer:
        return self._history[-1]

    @property
    def shown(self) -> Answer:
        if not self.shows_solution:
            return self.answer
        return self.exercise.solution if self.step is None else self.exercise.steps[self.step].answer

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1 and not self.shows_solution

    @property
    def can_clear(self) -> bool:
        return self.answer != Answer() and not self.shows_solution

    @property
    def can_mark(self) -> bool:
        return self.exercise.marking is not None and not self.shows_solution

    @property
    def feedback(self) -> Feedback:
        exercise = self.exercise
        if self.seed_text is not None:
            return Feedback("Seed", "Type the seed of a printed sheet, or any number, and press Enter.")
        if self.shows_solution and self.step is not None:
            return Feedback(f"Step {self.step + 1} of {len(exercise.steps)}", exercise.steps[self.step].text)
        if self.shows_solution:
            headline = f"Solution: {exercise.tree.name(self.node)}"
            return Feedback(headline, f"{exercise.explain(self.node)} Select any node for its reason.")
        marking = f" {exercise.marking.value}" if exercise.marking else ""
        return self._verdict or Feedback(
            "Your task", f"{exercise.task} Click a box and type; Tab goes on.{marking}"
        )

    # Choosing an exercise

    def choose_kind(self, kind: str) -> None:
        """A typed tree stays if this question can be asked of it."""
        if kind == self.spec.algorithm:
            return
        if not self.spec.tree:
            self.generate(kind)
            return
        try:
            self._open(replace(self._chosen, algorithm=kind))
        except InputError as error:
            self.generate(kind)
            self.tell("This is a generated tree, and not yours", f"{as_sentence(error)} {self.exercise.task}")

    def generate(self, kind: str, seed: int | None = None) -> None:
        """By default from the latest seed, so that work on it is found again."""
        depth, branching = self._sizes.get(KINDS[kind].usual_size, KINDS[kind].usual_size)
        spec = replace(self._chosen, algorithm=kind, seed=self._seed if seed is None else seed, tree="")
        spec = fitted(replace(spec, depth=max(depth, KINDS[kind].least_depth), branching=branching))
        self._open(spec if spec.limit < spec.depth else replace(spec, limit=0))

    def use_tree(self, root: TreeNode) -> None:
        """The kind on show stays if it suits the tree. Raises InputError if no kind does."""
        kinds = kinds_for(root)
        is_plain = features_of(root) <= {Feature.CHANCE, Feature.INFINITY}  # not written for one kind
        is_same = self.spec.algorithm in kinds and (is_plain or bool(self.exercise.needs))
        kind = self.spec.algorithm if is_same else kinds[0]
        self._open(replace(self._chosen, algorithm=kind, tree=typed_spec(root).tree, limit=0))

    def use_search(self, root: TreeNode, player: Player) -> None:
        """Asks for what this player does on the tree, if that is a question. Raises InputError if none is."""
        self._open(replace(spec_like(root, player), window=self._chosen.window))

    def change(self, setting: str, value: Any) -> None:
        """Other settings give way if the tree would be too large. Raises InputError if that is not enough."""
        if (spec := replace(self._chosen, **{setting: value})) != self._chosen:
            self._open(spec if spec.tree else fitted(spec, keeping=[setting]))

    def new(self) -> None:
        self.generate(self.spec.algorithm, fresh_seed())

    def begin_seed(self) -> None:
        self.seed_text = ""

    def cancel_seed(self) -> None:
        self.seed_text = None

    def finish_seed(self) -> None:
        text, self.seed_text = self.seed_text, None
        if text:
            self.generate(self.spec.algorithm, int(text))

    # Moving about

    def select(self, target: Blank | Line) -> None:
        """A node is selected together with its main blank, if it has one."""
        if isinstance(target, Blank):
            self.node: Line = target.path
            self.blank: Blank | None = target
        else:
            blanks = (
                each
                for each in self.exercise.blanks
                if each.path == target and each.field.spot in (Spot.NODE, Spot.EDGE)
            )
            self.node, self.blank = (
                target,
                min(blanks, key=lambda each: each.field.spot is not Spot.NODE, default=None),
            )
        self._is_typing = False  # the first character replaces what is there

    def pick(self, target: Blank | Line) -> None:
        """Selects, and leaves a step of the solution for the whole of it."""
        self.step = None
        self.select(target)

    def _select_first(self) -> None:
        blanks = self.exercise.blanks
        self.select(next((each for each in blanks if not self.exercise.is_working(each)), ()))

    def go_on(self, by: int) -> None:
        """To the next blank or the one before. Skips pruned nodes, and optional blanks if none is used."""
        exercise, blanks = self.exercise, self.exercise.blanks
        if not blanks:
            return
        shows_working = any(map(exercise.is_working, [*self.shown.texts, *filter(None, [self.blank])]))
        if (
            self.blank is None
        ):  # as if it stood just after the blanks of the nodes that are finished before it
            finished = exercise.tree.finishing_order[: exercise.tree.finishing_order.index(self.node)]
            start = sum(each.path in finished for each in blanks) - (by > 0)
        else:
            start = blanks.index(self.blank)
        for blank in (blanks[(start + by * step) % len(blanks)] for step in range(1, len(blanks) + 1)):
            if not exercise.is_faded(self.shown, blank.path) and (
                shows_working or not exercise.is_working(blank)
            ):
                self.pick(blank)
                return

    def go_sideways(self, by: int) -> None:
        row = [path for path in self.exercise.tree.nodes if len(path) == len(self.node)]
        self.pick(row[min(max(row.index(self.node) + by, 0), len(row) - 1)])

    def go_up(self) -> None:
        self.pick(self.node[:-1])

    def go_down(self) -> None:
        self.pick(next(iter(self.exercise.tree.children(self.node)), self.node))

    # Writing

    @property
    def _text_so_far(self) -> str:
        return self.answer.texts.get(self.blank, "") if self.blank and self._is_typing else ""

    @property
    def is_writing_words(self) -> bool:
        """Whether every letter goes into the answer, so that none is a shortcut."""
        return self.blank is not None and self.blank.field.spot is Spot.QUESTION and not self.shows_solution

    def takes(self, character: str) -> bool:
        """Whether this key writes something, as opposed to being a shortcut."""
        if self.seed_text is not None:
            return character.isdecimal()
        if len(character) != 1 or self.shows_solution:
            return False
        if self.is_writing_words:
            return character.isprintable()
        word = re.split("[^a-z]", self._text_so_far + character)[-1]
        return character in SIGNS or (
            character.isalpha() and bool(word) and any(each.startswith(word) for each in WORDS)
        )

    def type(self, character: str) -> None:
        if self.seed_text is not None:
            self.seed_text = (self.seed_text + character)[: len(str(SEEDS - 1))]
        elif (text := self._text_so_far + character).strip():
            for typed, shown in AS_SHOWN.items():
                text = text.replace(typed, shown)
            self._write(text)

    def backspace(self) -> None:
        if self.seed_text is not None:
            self.seed_text = self.seed_text[:-1]
        elif self.blank:
            self._write(self.answer.texts.get(self.blank, "")[:-1])

    def erase(self) -> None:
        self._write("")

    def _write(self, text: str) -> None:
        if self.shows_solution or self.blank is None or len(text) > LONGEST_TEXT:
            return
        if self._is_typing:
            self._history.pop()  # a value is undone as a whole
        self._record(self.answer.with_text(self.blank, text))
        self._is_typing = True

    def toggle_mark(self, path: Line) -> None:
        if path and self.can_mark:
            self._record(self.answer.with_mark_toggled(path))

    def clear(self) -> None:
        if self.can_clear:
            self._record(Answer())
            self._select_first()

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
        self.shows_solution, self.step, self._is_typing = False, None, False
        mistake = self.exercise.first_mistake(self.answer)
        if mistake is None:
            self._verdict = Feedback("All correct", self.exercise.praise(self.answer), is_right=True)
        else:
            blamed = None if mistake.fault is Fault.UNFINISHED else mistake
            self._verdict = Feedback(mistake.fault.value, mistake.why, mistake=blamed)
            self.select(mistake.at)

    def tell(self, headline: str, text: str) -> None:
        """Show this message in place of the task, until the answer changes."""
        self.shows_solution, self.step, self._verdict = False, None, Feedback(headline, text)

    def toggle_solution(self) -> None:
        self.shows_solution, self.step = not self.shows_solution, None

    def step_by(self, by: int) -> None:
        """Through the solution. The whole of it comes before the first step, and after the last."""
        steps = self.exercise.steps
        stops = [None, *range(len(steps))]
        self.shows_solution, self.step = True, stops[(stops.index(self.step) + by) % len(stops)]
        if self.step is not None:
            self.select(steps[self.step].path)
