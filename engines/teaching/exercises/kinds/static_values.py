"""The two uses of static values: to stop a search at a depth limit, and to put its moves in order."""

from collections.abc import Iterator
from functools import cached_property

from engines.games.tree import rules
from engines.games.tree.nodes import TreeNode
from engines.inspection.snapshot import Line
from engines.inspection.words import count_of, listed
from engines.teaching.exercises import generating, reasons
from engines.teaching.exercises.answer import Answer, Blank, Field
from engines.teaching.exercises.exercise import Fault, Mistake, Step
from engines.teaching.exercises.kinds.values import PRUNING_SETTINGS, NodeValues
from engines.teaching.exercises.numbers import number, read_turn
from engines.teaching.exercises.spec import BRANCHING, DEPTH, LIMIT, PRUNING, ExerciseSpec, Setting
from engines.teaching.exercises.trace import Order, Trace
from engines.teaching.exercises.tree import CHANCE_ROLE, Feature


class WithStaticValues(NodeValues):
    needs = frozenset({Feature.STATIC})
    least_depth = 2

    @classmethod
    def generate(cls, spec: ExerciseSpec) -> TreeNode:
        return generating.tree_with_static_values(spec)

    def note(self, path: Line) -> str:
        static = self.tree.static(path)
        return "" if static is None else f"static {number(static)}"


class DepthLimit(WithStaticValues):
    name = "depthlimit"
    title = "Depth limit"
    about = "Stop early, and use static values"

    @classmethod
    def settings(cls, spec: ExerciseSpec) -> tuple[Setting, ...]:
        return DEPTH, BRANCHING, LIMIT, PRUNING, *(PRUNING_SETTINGS if spec.pruning == "on" else ())

    def _stops(self, limit: int) -> list[Line]:
        """The inner nodes at which a search with this limit stops."""
        tree = self.tree
        inner = (path for path in tree.nodes if path and not tree.is_leaf(path))
        return [path for path in inner if tree.moves_to(path[:-1]) < limit == tree.moves_to(path)]

    def _lacking_static_values(self, limit: int) -> list[Line]:
        return [path for path in self._stops(limit) if self.tree.static(path) is None]

    @cached_property
    def limit(self) -> int:
        limits = range(max(map(len, self.tree.leaves)) - 1, 0, -1)
        usable = (each for each in limits if self._stops(each) and not self._lacking_static_values(each))
        return self.spec.limit or next(usable, 1)

    @cached_property
    def trace(self) -> Trace:
        return Trace(
            self.tree, "alphabeta" if self.spec.pruning == "on" else "minimax", self.spec, self.limit
        )

    @property
    def task(self) -> str:
        task = (
            super().task
            if self.trace.prunes
            else "Write in each node the value that minimax returns from it."
        )
        return f"The search looks only {count_of(self.limit, 'move')} ahead. {task}"

    @property
    def conventions(self) -> list[str]:
        stopping = f"The depth limit is {self.limit}. A node there returns its static value."
        if self.trace.prunes or Feature.CHANCE in self.tree.features:
            chance = " Chance uses up no move." if Feature.CHANCE in self.tree.features else ""
            return [*super().conventions, stopping + chance]
        return [reasons.PLAYERS, stopping, "Static values above the limit play no part. Nothing is pruned."]


class Ordering(WithStaticValues):
    name = "ordering"
    title = "Move ordering"
    about = "Alpha-beta, in the order of static values"
    search = "alphabeta"
    order = "the best static value first, equals in either order, and a row of leaves from the left"
    usual_size = (3, 2)

    @classmethod
    def settings(cls, spec: ExerciseSpec) -> tuple[Setting, ...]:
        return DEPTH, BRANCHING, *PRUNING_SETTINGS

    @cached_property
    def trace(self) -> Trace:
        return Trace(self.tree, self.search, self.spec, order=self._order_in(Answer()))

    def trace_for(self, answer: Answer) -> Trace:
        order = self._order_in(answer)
        return (
            self.trace if order == self.trace.order else Trace(self.tree, self.search, self.spec, order=order)
        )

    def _order_in(self, answer: Answer) -> Order:
        """Between equal static values, the student's order holds."""
        return {
            path: sorted(answer.in_written_order(each), key=self._static_rank)
            for path, each in self._by_static_value.items()
        }

    @cached_property
    def _by_static_value(self) -> Order:
        return {
            path: sorted(self.tree.children(path), key=self._static_rank)
            for path in self.tree.nodes
            if self._is_ordered(path)
        }

    def _static_rank(self, child: Line) -> int:
        """A key that sorts children as `alphabeta:order=static` does."""
        return -rules.move_priority(rules.state_at(self.tree.nodes[child[:-1]]), child[-1])

    def _is_ordered(self, path: Line) -> bool:
        children = self.tree.children(path)
        has_static = any(self.tree.static(child) is not None for child in children)
        return has_static and len(children) > 1 and self.tree.role(path) != CHANCE_ROLE

    @property
    def task(self) -> str:
        return (
            f"On the edges, number each node's children in the order in which they are tried. {super().task}"
        )

    @cached_property
    def blanks(self) -> list[Blank]:
        turns = [Blank(path, Field.TURN) for path in self.tree.nodes if path and self._is_ordered(path[:-1])]
        return sorted(turns, key=lambda blank: len(blank.path)) + super().blanks

    def is_working(self, blank: Blank) -> bool:
        return blank.field in (Field.ALPHA, Field.BETA)

    def _why_order(self, trace: Trace, path: Line) -> str:
        role, name = self.tree.role(path), self.tree.name
        children = (f"{name(each)} ({self.note(each)})".removesuffix(" ()") for each in trace.children(path))
        extreme = "highest" if role == "MAX" else "lowest"
        return (
            f"{name(path)} is a {role} node, so it tries the {extreme} static value first: "
            f"{listed(children, 'then')}."
        )

    def steps_on_entry(self, path: Line) -> Iterator[Step]:
        yield from super().steps_on_entry(path)
        if self._is_ordered(path):
            turns = {
                Blank(each, Field.TURN): str(turn) for turn, each in enumerate(self.trace.children(path), 1)
            }
            yield Step(path, self._why_order(self.trace, path), Answer(turns))

    def mistakes_on_entry(self, trace: Trace, answer: Answer, path: Line) -> Iterator[Mistake]:
        yield from super().mistakes_on_entry(trace, answer, path)
        for turn, child in enumerate(trace.children(path), 1):
            blank = Blank(child, Field.TURN)
            if (text := answer.text(*blank)) and read_turn(text) != turn:
                why = f"You gave {self.tree.name(child)} the number {text}. {self._why_order(trace, path)}"
                yield Mistake(Fault.WRONG_ORDER, blank, why, path)
