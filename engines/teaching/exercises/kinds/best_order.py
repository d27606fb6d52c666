"""Which order prunes most, or least? Any order that does as well as the solution is right."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from engines.games.tree.nodes import TreeNode
from engines.games.tree.rules import node_of
from engines.inspection.snapshot import Line
from engines.inspection.words import count_of, listed
from engines.teaching.exercises import generating, reasons
from engines.teaching.exercises.answer import Answer, Blank, Field
from engines.teaching.exercises.exercise import Exercise, Fault, Mistake, Step
from engines.teaching.exercises.numbers import number, read_turn
from engines.teaching.exercises.spec import BRANCHING, DEPTH, EQUALITY, GOAL, ExerciseSpec, Setting
from engines.teaching.exercises.trace import Order, Trace
from engines.teaching.exercises.tree import CHANCE_ROLE, player_for
from engines.teaching.textbook.chance_root import position_of
from engines.teaching.textbook.orders import orders_of


class BestOrder(Exercise):
    name = "bestorder"
    title = "Best order"
    about = "Which order prunes most, or least?"
    usual_size = (2, 3)
    least_depth = 2
    most_leaves = 27

    @classmethod
    def settings(cls, spec: ExerciseSpec) -> tuple[Setting, ...]:
        return DEPTH, BRANCHING, GOAL, EQUALITY

    @classmethod
    def generate(cls, spec: ExerciseSpec) -> TreeNode:
        def can_go_both_ways(root: TreeNode) -> bool:
            given, best, worst = orders_of(position_of(root), player_for("alphabeta", ExerciseSpec()))
            return best.leaves < given.leaves < worst.leaves

        trees = generating.candidates(spec, lambda below: generating.plain_tree(spec, below))
        return generating.first_instructive(trees, can_go_both_ways)

    def _trace(self, order: Order) -> Trace:
        return Trace(self.tree, "alphabeta", self.spec, order=order)

    @cached_property
    def order(self) -> Order:
        """The solution. Each node is given a name by which it can be found again in the reordered tree."""
        paths = {str(path): path for path in self.tree.nodes}

        def named(path: Line) -> TreeNode:
            return replace(
                self.tree.nodes[path], name=str(path), children=tuple(map(named, self.tree.children(path)))
            )

        orders = orders_of(position_of(named(())), player_for("alphabeta", self.spec))
        root = node_of((orders.best if self.spec.goal == "most" else orders.worst).position.state)
        nodes = (node for _, node in root.walk() if node.name and self._can_reorder(paths[node.name]))
        return {paths[node.name]: [paths[child.name] for child in node.children] for node in nodes}

    @cached_property
    def trace(self) -> Trace:
        return self._trace(self.order)

    def _can_reorder(self, path: Line) -> bool:
        return len(self.tree.children(path)) > 1 and self.tree.role(path) != CHANCE_ROLE

    @property
    def task(self) -> str:
        return (
            f"Make alpha-beta prune as {'much' if self.spec.goal == 'most' else 'little'} as it can. On the "
            "edges, number each node's children in the order in which it should try them: 1, 2 and so on."
        )

    @property
    def conventions(self) -> list[str]:
        return [
            *reasons.cutting_conventions(self.tree, self.spec, "in the order of your numbers"),
            "Children without a number fill the gaps from left to right.",
            f"Any order that reads the {'fewest' if self.spec.goal == 'most' else 'most'} leaves is right.",
        ]

    @property
    def closing_questions(self) -> list[str]:
        return ["The root is worth", "Leaves read"]

    @cached_property
    def blanks(self) -> list[Blank]:
        paths = (path for path in self.tree.nodes if path and self._can_reorder(path[:-1]))
        return [Blank(path, Field.TURN) for path in sorted(paths, key=len)]

    def _described(self, order: Order, path: Line) -> str:
        """Such as "C (worth 2), B (worth 3) then D (worth 5)"."""
        tree, truth = self.tree, self.trace
        names = (
            tree.leaf_text(each)
            if tree.is_leaf(each)
            else f"{tree.name(each)} (worth {number(truth.true_value(each))})"
            for each in order[path]
        )
        return listed(names, "then")

    def solve(self) -> Iterator[Step]:
        answer = Answer()
        for path in self.trace.visited:
            if path in self.order:
                turns = {
                    Blank(child, Field.TURN): str(turn) for turn, child in enumerate(self.order[path], 1)
                }
                answer = answer.with_texts(turns).with_marks(self.trace.pruned_at(path))
                yield Step(path, self.explain(path), answer)
        yield Step((), self.outcome, answer)

    def explain(self, path: Line) -> str:
        trace = self.trace
        if path not in trace.visited:
            return reasons.why_pruned(trace, path)
        if path not in self.order:
            return (
                reasons.why_searched(trace, path)
                if self.tree.is_leaf(path)
                else reasons.why_value(trace, path)
            )
        text = f"{self.tree.name(path)} ({self.tree.role(path)}) tries {self._described(self.order, path)}."
        return " ".join([text, *(reasons.why_pruned(trace, top) for top in trace.pruned_at(path)[:1])])

    @property
    def outcome(self) -> str:
        return (
            f"The root is worth {number(self.trace.value(()))}. {reasons.work_done(self.trace)} No order "
            f"reads {'fewer' if self.spec.goal == 'most' else 'more'}; left to right reads "
            f"{self._trace({}).leaves_read}."
        )

    def mistakes(self, answer: Answer) -> Iterator[Mistake]:
        yield from self._mistakes_in_numbers(answer)
        written = {path: answer.in_written_order(self.tree.children(path)) for path in self.order}
        trace = self._trace(written)
        if trace.leaves_read == self.trace.leaves_read:
            return
        # From the last node that the search enters, put the solution's order in until the count is right.
        corrected = dict(written)
        for path in sorted(written, key=trace.turns, reverse=True):
            if corrected[path] != self.order[path]:
                corrected[path] = list(self.order[path])
                if self._trace(corrected).leaves_read == self.trace.leaves_read:
                    yield self._wrong_order(answer, written, path, trace.leaves_read)
                    return

    def _mistakes_in_numbers(self, answer: Answer) -> Iterator[Mistake]:
        for path in self.order:
            children, used = self.tree.children(path), []
            for blank in (Blank(child, Field.TURN) for child in children if answer.text(child, Field.TURN)):
                turn = read_turn(answer.text(*blank))
                if turn not in range(1, len(children) + 1) or turn in used:
                    name = self.tree.name(path)
                    why = (
                        f"Number the children of {name} from 1 to {len(children)}, and use each number once."
                    )
                    yield Mistake(Fault.WRONG_ORDER, blank, why)
                used.append(turn)

    def _wrong_order(self, answer: Answer, written: Order, path: Line, leaves: int) -> Mistake:
        name, children = self.tree.name(path), self.tree.children(path)
        reads = (
            f"Your order reads {count_of(leaves, 'leaf', 'leaves')}, "
            f"and another reads {self.trace.leaves_read}."
        )
        if not any(answer.text(child, Field.TURN) for child in children):
            return Mistake(
                Fault.UNFINISHED, Blank(children[0], Field.TURN), f"{reads} Number the children of {name}."
            )
        first = next(
            yours for yours, right in zip(written[path], self.order[path], strict=True) if yours != right
        )
        why = (
            f"{reads} At {name} ({self.tree.role(path)}) you try {self._described(written, path)}; "
            f"try {self._described(self.order, path)}."
        )
        return Mistake(Fault.WRONG_ORDER, Blank(first, Field.TURN), why, path)
