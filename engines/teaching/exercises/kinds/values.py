"""Carry out a depth-first search by hand: write what each node returns, and cross out what is pruned."""

from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar

from engines.games.tree.nodes import TreeNode
from engines.inspection.score import BOUND_SIGNS, PLAIN_BOUND_WORDS
from engines.inspection.snapshot import Line
from engines.teaching.exercises import generating, reasons
from engines.teaching.exercises.answer import Answer, Blank, Field
from engines.teaching.exercises.exercise import Exercise, Fault, Marking, Mistake, Step
from engines.teaching.exercises.numbers import number, read_value
from engines.teaching.exercises.slips import fitting_signs, likeliest_slip
from engines.teaching.exercises.spec import (
    BRANCHING,
    DEPTH,
    EQUALITY,
    FAIL,
    SHAPE,
    WINDOW,
    ExerciseSpec,
    Setting,
)
from engines.teaching.exercises.trace import Trace
from engines.teaching.exercises.tree import CHANCE_ROLE, Feature

EXAMPLES = "Write a number like 4, −4, 3.5, 7/2 or inf."
LIMITS = {Field.ALPHA: "MAX", Field.BETA: "MIN"}  # and whose each is
PRUNING_SETTINGS = (EQUALITY, FAIL, WINDOW)


class NodeValues(Exercise):
    """The part that these kinds share. They differ in the search that `trace` runs."""

    search: ClassVar[str]  # the name of the algorithm
    order: ClassVar[str] = "from left to right"

    @cached_property
    def trace(self) -> Trace:
        return Trace(self.tree, self.search, self.spec)

    @property
    def task(self) -> str:
        if self.trace.prunes:
            return (
                "Write in each node the value that alpha-beta returns from it, and cross out each edge "
                "that it never follows. Leave pruned nodes empty."
            )
        return f"Write in each node its {self.title.lower()} value."

    @property
    def conventions(self) -> list[str]:
        if self.trace.prunes:
            moment = {"leaving": "leaves", "entering": "enters"}.get(self.spec.window)
            window = f" α and β are optional: write them as the search {moment} the node." if moment else ""
            return [
                *reasons.cutting_conventions(self.tree, self.spec, self.order, asks_values=True),
                f"A bound may have its sign (≤ 4) or not (4).{window}",
            ]
        if Feature.CHANCE in self.tree.features:
            return [reasons.PLAYERS, reasons.CHANCE, reasons.ROUNDING]
        return [reasons.PLAYERS, "Every node is searched; nothing is pruned."]

    @property
    def marking(self) -> Marking | None:
        return Marking.CUT if self.trace.prunes else None

    @property
    def closing_questions(self) -> list[str]:
        role = self.trace.role(())
        move = [] if role == CHANCE_ROLE else [f"{role} moves to"]
        return ["The root is worth", *move, *(["Leaves read"] if self.trace.prunes else [])]

    @cached_property
    def blanks(self) -> list[Blank]:
        inner = (path for path in self.tree.finishing_order if not self.tree.is_leaf(path))
        return [
            Blank(path, field)
            for path in inner
            if path in self.trace.in_reach
            for field in (*self._limits_at(path), Field.VALUE)
        ]

    def is_working(self, blank: Blank) -> bool:
        return blank.field is not Field.VALUE

    def _limits_at(self, path: Line, moment: str = "") -> dict[Field, str]:
        """Those of α and β that are written at this node, at this moment or at any."""
        trace, window = self.trace, self.spec.window
        is_asked = trace.prunes and window != "off" and moment in ("", window)
        return LIMITS if is_asked and not trace.stops_at(path) and trace.role(path) != CHANCE_ROLE else {}

    def _window(self, trace: Trace, path: Line) -> dict[Field, float]:
        returned = len(trace.seen(path)) if self.spec.window == "leaving" else 0
        return dict(zip(LIMITS, trace.window(path, returned), strict=True))

    # The solution

    def solve(self) -> Iterator[Step]:
        answer = Answer()
        for change in self._changes(()):
            answer = answer.with_texts(change.answer.texts).with_marks(change.answer.marks)
            yield Step(change.path, change.text, answer)

    def _changes(self, path: Line) -> Iterator[Step]:
        """The solution's steps below a node. Each holds only what it adds to the answer."""
        trace, name = self.trace, self.tree.name(path)
        if not trace.stops_at(path):
            yield from self.steps_on_entry(path)
            for child in trace.searched(path):
                yield from self._changes(child)
            if pruned := trace.pruned_at(path):
                yield Step(path, reasons.why_pruned(trace, pruned[0]), Answer().with_marks(pruned))
        if not self.tree.is_leaf(path):
            score, text = trace.score(path), reasons.why_value(trace, path)
            written = {Blank(path): BOUND_SIGNS[score.bound] + number(score.value)}
            if self._limits_at(path, "leaving"):
                written |= self._window_texts(path)
                text += f" The search leaves {name} with {self._window_words(self._window(trace, path))}."
            yield Step(path, text, Answer(written))

    def steps_on_entry(self, path: Line) -> Iterator[Step]:
        if self._limits_at(path):
            window = dict(zip(LIMITS, self.trace.window(path), strict=True))
            why = (reasons.why_limit(self.trace, path, LIMITS[each], window[each]) for each in LIMITS)
            written = {Blank(path, field): number(limit) for field, limit in window.items()}
            yield Step(path, f"The search enters {self.tree.name(path)}. {' '.join(why)}", Answer(written))

    def _window_texts(self, path: Line) -> dict[Blank, str]:
        return {Blank(path, field): number(limit) for field, limit in self._window(self.trace, path).items()}

    @staticmethod
    def _window_words(window: dict[Field, float]) -> str:
        return " and ".join(f"{field.label} = {number(limit)}" for field, limit in window.items())

    @property
    def outcome(self) -> str:
        return self.praise(Answer())

    def praise(self, answer: Answer) -> str:
        trace = self.trace_for(answer)
        return f"{reasons.why_move(trace)} {reasons.work_done(trace)}"

    def explain(self, path: Line) -> str:
        trace = self.trace
        if path not in trace.in_reach:
            return f"{self.tree.name(path)} lies below the depth limit, so the search never sees it."
        if path not in trace.visited:
            return reasons.why_pruned(trace, path)
        if self.tree.is_leaf(path):
            return reasons.why_searched(trace, path)
        if not trace.prunes:
            return reasons.why_value(trace, path)
        window = dict(zip(LIMITS, trace.window(path), strict=True))
        return f"{reasons.why_value(trace, path)} It was entered with {self._window_words(window)}."

    # The checker

    def trace_for(self, answer: Answer) -> Trace:
        """The search that this answer is checked against."""
        return self.trace

    def mistakes(self, answer: Answer) -> Iterator[Mistake]:
        return self._mistakes(self.trace_for(answer), answer, ())

    def _mistakes(self, trace: Trace, answer: Answer, path: Line) -> Iterator[Mistake]:
        if not trace.stops_at(path):
            yield from self.mistakes_on_entry(trace, answer, path)
            for child in trace.children(path):
                if child not in trace.visited:
                    yield from self._mistakes_in_pruned(trace, answer, child)
                elif child in answer.marks:
                    test = reasons.cut_test(trace, child)
                    why = reasons.why_searched(trace, child)
                    yield Mistake(Fault.EXTRA_CUT, child, why, test.setter if test else None)
                else:
                    yield from self._mistakes(trace, answer, child)
            yield from self._mistakes_in_window(trace, answer, path, "leaving")
        if answer.text(path):
            yield from self._mistakes_in_value(trace, answer, path)
        elif not trace.stops_at(path):  # a static value need not be copied
            yield self.unfinished(answer, Blank(path))

    def mistakes_on_entry(self, trace: Trace, answer: Answer, path: Line) -> Iterator[Mistake]:
        return self._mistakes_in_window(trace, answer, path, "entering")

    def _mistakes_in_pruned(self, trace: Trace, answer: Answer, top: Line) -> Iterator[Mistake]:
        test, why = reasons.cut_test(trace, top), reasons.why_pruned(trace, top)
        assert test is not None
        branch = [path for path in trace.in_reach if path[: len(top)] == top]
        # Crossing out the top edge, every edge, or just every leaf all say the same.
        if not all(answer.is_cut_off(path) for path in branch if trace.stops_at(path)):
            reached = [blank.path for blank in answer.texts if blank.field is Field.VALUE] + list(
                answer.marks
            )
            if any(trace.finishing_order(path) >= trace.turns(top) for path in reached):
                yield Mistake(Fault.MISSED_CUT, top, why, test.setter)
            else:  # the student has not come this far, and would not want it given away
                yield self.unfinished(answer, Blank(top[:-1]))
        for blank in (Blank(path, field) for path in branch for field in (Field.VALUE, *LIMITS)):
            if answer.text(*blank):
                text = f"{self.tree.name(blank.path)} has no {blank.field.label}, so leave it empty. {why}"
                yield Mistake(Fault.VALUE_IN_PRUNED, blank, text, test.setter)

    def _mistakes_in_window(self, trace: Trace, answer: Answer, path: Line, moment: str) -> Iterator[Mistake]:
        for field, role in self._limits_at(path, moment).items():
            if not answer.text(path, field):
                continue
            if (written := read_value(answer.text(path, field))) is None:
                yield self.unreadable(answer, Blank(path, field), EXAMPLES)
                continue
            window = self._window(trace, path)
            accepted = [window[field]]
            if moment == "leaving" and window[Field.ALPHA] >= window[Field.BETA]:
                # Some books test for the cut before they update α or β.
                accepted.append(trace.window(path, len(trace.seen(path)) - 1)[field is Field.BETA])
            if not any(map(written.means, accepted)):
                holder, own = reasons.holder_of(trace, path, role, window[field]), trace.role(path)
                unchanged = f" A {own} node never changes {field.label}." if own != role else ""
                why = (
                    f"You wrote {field.label} = {number(written.number)} at {self.tree.name(path)}. "
                    f"On {moment} it, {reasons.why_limit(trace, path, role, window[field])}{unchanged}"
                )
                yield Mistake(Fault.WRONG_WINDOW, Blank(path, field), why, holder)

    def _mistakes_in_value(self, trace: Trace, answer: Answer, path: Line) -> Iterator[Mistake]:
        name, blank, score = self.tree.name(path), Blank(path), trace.score(path)
        if (written := read_value(answer.text(path))) is None:
            yield self.unreadable(answer, blank, EXAMPLES)
        elif not written.means(score.value):
            slip = likeliest_slip(trace, path, written)
            why = (
                f"You wrote {number(written.number)} at {name}{slip.clause}. {reasons.why_value(trace, path)}"
            )
            yield Mistake(slip.fault, blank, why, slip.source)
        elif written.bound not in fitting_signs(trace, path):
            truth = (PLAIN_BOUND_WORDS[score.bound] or "exactly ") + number(score.value)
            why = (
                f"The number at {name} is right, but not the {BOUND_SIGNS[written.bound].strip()}. "
                f"The search shows that {name} is worth {truth}."
            )
            yield Mistake(Fault.WRONG_SIGN, blank, why)


class Minimax(NodeValues):
    name = search = "minimax"
    title = "Minimax"
    about = "Back up the values"

    @classmethod
    def settings(cls, spec: ExerciseSpec) -> tuple[Setting, ...]:
        return DEPTH, BRANCHING, SHAPE

    @classmethod
    def generate(cls, spec: ExerciseSpec) -> TreeNode:
        return generating.tree_with_a_cut(spec)


class AlphaBeta(Minimax):
    name = search = "alphabeta"
    title = "Alpha-beta"
    about = "Values, α, β and cuts"

    @classmethod
    def settings(cls, spec: ExerciseSpec) -> tuple[Setting, ...]:
        return *super().settings(spec), *PRUNING_SETTINGS


class Expectiminimax(Minimax):
    """Minimax takes the mean at a chance node."""

    name = "expectiminimax"
    title = "Expectiminimax"
    about = "With chance nodes"
    usual_size = (2, 3)

    @classmethod
    def leaves_in(cls, spec: ExerciseSpec) -> int:
        """Each line has a chance node with two outcomes."""
        return 2 * super().leaves_in(spec)

    @classmethod
    def generate(cls, spec: ExerciseSpec) -> TreeNode:
        return generating.tree_with_chance(spec)


class Expectimax(NodeValues):
    name = search = "expectimax"
    title = "Expectimax"
    about = "The other side moves at random"
    refuses = Exercise.refuses | {Feature.INFINITY}
    usual_size = (2, 3)

    @classmethod
    def generate(cls, spec: ExerciseSpec) -> TreeNode:
        return generating.tree_for_expectimax(spec)

    @property
    def conventions(self) -> list[str]:
        players = {
            "MAX": "▲ MAX takes the highest value. ▼ MIN moves at random",
            "MIN": "▼ MIN takes the lowest value. ▲ MAX moves at random",
        }[self.tree.first_player]
        chance = [reasons.CHANCE] if Feature.CHANCE in self.tree.features else []
        return [f"{players}, so its node is worth the mean of its children.", *chance, reasons.ROUNDING]
