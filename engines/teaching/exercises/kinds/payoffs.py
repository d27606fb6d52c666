"""Max-n by hand: each player takes the child that is best for itself."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from engines.games.tree.nodes import TreeNode
from engines.inspection.snapshot import Line, moves_along
from engines.inspection.words import listed
from engines.teaching.exercises import generating, reasons
from engines.teaching.exercises.answer import Answer, Blank
from engines.teaching.exercises.exercise import Exercise, Fault, Mistake, Step
from engines.teaching.exercises.numbers import Written, is_same, number, payoffs_text, read_values
from engines.teaching.exercises.spec import BRANCHING, DEPTH, PLAYERS, ExerciseSpec, Setting
from engines.teaching.exercises.tree import Feature, player_for, search_of

Payoffs = tuple[float, ...]
Values = Mapping[Line, Payoffs]


class MaxN(Exercise):
    name = "maxn"
    title = "Max-n"
    about = "A payoff for each player"
    usual_size = (3, 2)
    most_leaves = 32
    needs = frozenset({Feature.PAYOFFS})
    refuses = frozenset({Feature.UNKNOWN})

    @classmethod
    def settings(cls, spec: ExerciseSpec) -> tuple[Setting, ...]:
        return DEPTH, BRANCHING, PLAYERS

    @classmethod
    def generate(cls, spec: ExerciseSpec) -> TreeNode:
        return generating.tree_with_payoffs(spec)

    @property
    def task(self) -> str:
        return f"Write in each node the payoffs that max-n backs up to it, as in {self._example}."

    @property
    def _example(self) -> str:
        return payoffs_text(range(1, self.tree.root.players + 1))

    @property
    def conventions(self) -> list[str]:
        players = listed(map(self.tree.player, range(self.tree.root.players)))
        chance = [reasons.CHANCE, reasons.ROUNDING] if Feature.CHANCE in self.tree.features else []
        return [
            f"A leaf gives the payoffs of {players}, in that order.",
            "A player takes the child that pays it most, and with it all of that child's payoffs.",
            "A tie may go either way.",
            *chance,
        ]

    @property
    def closing_questions(self) -> list[str]:
        return [
            "The root is worth",
            *([] if self.tree.root.probabilities else [f"{self.tree.role(())} moves to"]),
        ]

    @cached_property
    def blanks(self) -> list[Blank]:
        return [Blank(path) for path in self.tree.finishing_order if not self.tree.is_leaf(path)]

    def _leaf_values(self) -> dict[Line, Payoffs]:
        return {path: self.tree.nodes[path].payoffs for path in self.tree.leaves}

    def _mean(self, values: Values, path: Line) -> Payoffs:
        odds = self.tree.nodes[path].probabilities
        columns = zip(*(values[child] for child in self.tree.children(path)), strict=True)
        return tuple(sum(p * payoff for p, payoff in zip(odds, column, strict=True)) for column in columns)

    def _best_children(self, values: Values, path: Line, player: int) -> list[Line]:
        best = max(values[child][player] for child in self.tree.children(path))
        return [child for child in self.tree.children(path) if is_same(values[child][player], best)]

    @cached_property
    def values(self) -> Values:
        """Each node's payoffs, with ties broken as the real search breaks them."""
        root, values = search_of(self.tree.root, player_for(self.name, self.spec)), self._leaf_values()
        choices = {moves_along(node.path[len(root.path) :]): node.best_move for node in root.walk()}
        for path, _ in self.blanks:
            move = None if self.tree.nodes[path].probabilities else choices[path]
            values[path] = self._mean(values, path) if move is None else values[(*path, move)]
        return values

    def _why(self, values: Values, path: Line) -> str:
        tree, node = self.tree, self.tree.nodes[path]
        if node.probabilities:
            terms = (
                f"{number(tree.probability(each) or 0)} × ({payoffs_text(values[each])})"
                for each in tree.children(path)
            )
            mean = f"{' + '.join(terms)} = ({payoffs_text(self._mean(values, path))})"
            return f"{tree.name(path)} is a chance node, and takes each player's weighted mean: {mean}."
        own = listed(number(values[child][node.turn]) for child in tree.children(path))
        first, *equals = self._best_children(values, path, node.turn)
        tie = f" {listed(map(tree.name, equals), 'or')} is as good for {tree.role(path)}." if equals else ""
        source = (
            tree.name(first) if tree.is_leaf(first) else f"{tree.name(first)} ({payoffs_text(values[first])})"
        )
        return (
            f"At {tree.name(path)}, {tree.role(path)} compares its own payoffs, {own}, "
            f"and takes {source}.{tie}"
        )

    def solve(self) -> Iterator[Step]:
        answer = Answer()
        for blank in self.blanks:
            answer = answer.with_text(blank, payoffs_text(self.values[blank.path]))
            yield Step(blank.path, self._why(self.values, blank.path), answer)

    def explain(self, path: Line) -> str:
        return self._why(self.values, path[:-1] if self.tree.is_leaf(path) else path)

    def _outcome_of(self, values: Values) -> str:
        text = f"The root is worth ({payoffs_text(values[()])})"
        if self.tree.root.probabilities:
            return f"{text}."
        move = next(child for child in self.tree.children(()) if values[child] == values[()])
        return f"{text}, and {self.tree.role(())} moves to {self.tree.name(move)}."

    @property
    def outcome(self) -> str:
        return self._outcome_of(self.values)

    def praise(self, answer: Answer) -> str:
        values = self._leaf_values()
        next(self._follow(answer, values), None)
        return self._outcome_of(values)

    def mistakes(self, answer: Answer) -> Iterator[Mistake]:
        return self._follow(answer, self._leaf_values())

    def _follow(self, answer: Answer, values: dict[Line, Payoffs]) -> Iterator[Mistake]:
        """Check the answer from the leaves up, filling in `values`.

        A tie is broken as the student broke it.
        """
        for blank in self.blanks:
            path, node = blank.path, self.tree.nodes[blank.path]
            if not answer.text(path):
                yield self.unfinished(answer, blank)
                return
            if (written := read_values(answer.text(path), node.players)) is None:
                yield self.unreadable(
                    answer, blank, f"Write a payoff for each player, as in {self._example}."
                )
                return
            if node.probabilities:
                options = [self._mean(values, path)]
            else:
                options = [values[child] for child in self._best_children(values, path, node.turn)]
            if not (right := [each for each in options if _means(written, each)]):
                yield self._wrong(values, path, written)
                return
            values[path] = right[0]

    def _wrong(self, values: Values, path: Line, written: list[Written]) -> Mistake:
        tree, fault, clause = self.tree, Fault.WRONG_VALUE, ""
        source = next((child for child in tree.children(path) if _means(written, values[child])), None)
        if source:
            fault, clause = Fault.WRONG_CHILD, f", which comes from {tree.name(source)}"
            players = range(0 if tree.nodes[path].probabilities else tree.root.players)
            if takers := [
                tree.player(each) for each in players if source in self._best_children(values, path, each)
            ]:
                fault, clause = Fault.WRONG_PLAYER, f", which is what {listed(takers, 'or')} would take"
        text = payoffs_text(each.number for each in written)
        why = f"You wrote ({text}) at {tree.name(path)}{clause}. {self._why(values, path)}"
        return Mistake(fault, Blank(path), why, source)


def _means(written: list[Written], payoffs: Payoffs) -> bool:
    return all(map(Written.means, written, payoffs))
