"""One trial of MCTS by hand: which node is selected, and what the counts become."""

from collections.abc import Iterator
from functools import cached_property
from math import log, sqrt

from engines.games.tree import rules
from engines.games.tree.nodes import Counts, TreeNode
from engines.inspection.snapshot import Line
from engines.inspection.words import listed
from engines.rules import FIRST
from engines.teaching.exercises import generating
from engines.teaching.exercises.answer import Answer, Blank, Field
from engines.teaching.exercises.exercise import Exercise, Fault, Marking, Mistake, Step
from engines.teaching.exercises.numbers import counts_text, is_same, number, read_counts, read_value
from engines.teaching.exercises.spec import BRANCHING, DEPTH, C, ExerciseSpec, Setting
from engines.teaching.exercises.tree import ExerciseTree, Feature

UCT_TOLERANCE = 0.0125  # the mean and the bonus may each be rounded, and √2 may stand for 1.41
CLEAR_LEAD = 0.04  # in a generated tree, so that rounding decides nothing


class Trial:
    """A trial's choices, from the counts in the tree.

    Where the search would choose at random, it lists all.
    """

    def __init__(self, tree: ExerciseTree, c: float) -> None:
        self.tree, self.c = tree, c
        self.counts = {path: node.total_counts(self.mover(path)) for path, node in tree.nodes.items()}

    def mover(self, path: Line) -> int:
        """Whose wins a node counts: the side that made the last move that was not a roll."""
        choices = [
            node.turn
            for level in range(len(path))
            if not (node := self.tree.nodes[path[:level]]).probabilities
        ]
        return choices[-1] if choices else 1 - self.tree.root.turn

    def mean(self, path: Line) -> float:
        return self.counts[path].wins / self.counts[path].visits

    def bonus(self, path: Line) -> float:
        return self.c * sqrt(log(self.counts[path[:-1]].visits) / self.counts[path].visits)

    def uct(self, path: Line) -> float:
        return self.mean(path) + self.bonus(path)

    def untried(self, path: Line) -> list[Line]:
        return [child for child in self.tree.children(path) if not self.counts[child].visits]

    def uses_uct(self, path: Line) -> bool:
        return not (self.tree.is_leaf(path) or self.tree.nodes[path].probabilities or self.untried(path))

    def options(self, path: Line) -> list[Line]:
        """The children that the trial may go on to. None at a leaf, or at the node that it has just added."""
        children = self.tree.children(path)
        if not children or (path and not self.counts[path].visits):
            return []
        if self.tree.nodes[path].probabilities:
            return [max(children, key=lambda child: self.tree.probability(child) or 0)]
        if not self.uses_uct(path):
            return self.untried(path)
        best = max(map(self.uct, children))
        return [child for child in children if is_same(self.uct(child), best)]

    def last_node(self) -> Line:
        """The node at which the trial leaves the tree, with each tie broken to the left."""
        path: Line = ()
        while options := self.options(path):
            path = options[0]
        return path

    def final_leaf(self, last: Line) -> Line:
        return next(leaf for leaf in self.tree.leaves if leaf[: len(last)] == last)

    def gain(self, path: Line, last: Line) -> float:
        """What the trial that ends at `last` adds to the wins of a node on its way."""
        state = list(rules.state_at(self.tree.root))
        for move in self.final_leaf(last):
            rules.play(state, move)
        share = rules.payoff_share(state)
        return share if self.mover(path) == FIRST else 1 - share

    def counts_after(self, path: Line, last: Line) -> Counts:
        wins, visits = self.counts[path]
        return (
            Counts(wins + self.gain(path, last), visits + 1)
            if last[: len(path)] == path
            else self.counts[path]
        )


class MonteCarloTrial(Exercise):
    name = "mcts"
    title = "MCTS"
    about = "One trial: select by UCT, and back up"
    usual_size = (2, 3)
    most_leaves = 16
    refuses = Exercise.refuses | {Feature.INFINITY}

    @classmethod
    def settings(cls, spec: ExerciseSpec) -> tuple[Setting, ...]:
        return DEPTH, BRANCHING, C

    @classmethod
    def generate(cls, spec: ExerciseSpec) -> TreeNode:
        def is_instructive(root: TreeNode) -> bool:
            """With the usual c, the bonus decides at the root, and no choice is close."""
            trial = Trial(ExerciseTree(root), ExerciseSpec.c)
            if len({value for _, value in root.leaves()}) < 2 or not trial.uses_uct(()):
                return False
            last = trial.last_node()
            choices = (last[:level] for level in range(len(last)) if trial.uses_uct(last[:level]))
            ranked = (sorted(map(trial.uct, trial.tree.children(path))) for path in choices)
            is_clear = all(scores[-1] - scores[-2] >= CLEAR_LEAD for scores in ranked)
            return is_clear and trial.mean(last[:1]) < max(map(trial.mean, trial.tree.children(())))

        trees = generating.candidates(spec, lambda below: generating.tree_with_counts(spec, below))
        return generating.first_instructive(trees, is_instructive)

    @cached_property
    def trial(self) -> Trial:
        return Trial(self.tree, self.spec.c)

    @property
    def task(self) -> str:
        return (
            "Carry out one trial of MCTS. Mark the edges that it takes, and write the new counts, such as "
            "7/12, in each node whose counts change. The edges have room for UCT values."
        )

    @property
    def conventions(self) -> list[str]:
        _, lowest, highest = rules.state_at(self.tree.root)
        between = any(lowest < value < highest for _, value in self.tree.root.leaves())
        scale = f"{number(highest)} is a win for MAX ▲, and {number(lowest)} a win for MIN ▼"
        scale += "; others count in proportion." if between else "."
        roll = " A roll ● gives its likeliest branch." if Feature.CHANCE in self.tree.features else ""
        return [
            "w/n is wins and visits, for the side that moved to the node.",
            f"Take an untried child if there is one, or else the highest w/n + {number(self.spec.c)} · √(ln "
            "N / n), where N is the parent's n. A tie may go either way.",
            f"A playout takes the leftmost branches.{roll} A leaf's number is this trial's result: "
            + (scale if lowest < highest else "half a win for each side."),
        ]

    @property
    def marking(self) -> Marking:
        return Marking.ROUTE

    @property
    def closing_questions(self) -> list[str]:
        return ["The trial goes to", "Its result for MAX is"]

    @cached_property
    def blanks(self) -> list[Blank]:
        in_reach = [path for path in self.tree.nodes if len(path) < 2 or self.trial.counts[path[:-1]].visits]
        scores = [Blank(path, Field.UCT) for path in in_reach if path and self.trial.uses_uct(path[:-1])]
        return sorted(scores, key=lambda blank: len(blank.path)) + [
            Blank(path, Field.COUNTS) for path in in_reach
        ]

    def is_working(self, blank: Blank) -> bool:
        return blank.field is Field.UCT

    def note(self, path: Line) -> str:
        return counts_text(*self.trial.counts[path]) if Blank(path, Field.COUNTS) in self.blanks else ""

    # Reasons

    def _why_uct(self, path: Line) -> str:
        trial, (wins, visits) = self.trial, self.trial.counts[path]
        bonus = f"{number(trial.c)} · √(ln {trial.counts[path[:-1]].visits} / {visits})"
        return (
            f"{self.tree.name(path)} has {counts_text(wins, visits)} + {bonus} = "
            f"{trial.mean(path):.3f} + {trial.bonus(path):.3f} = {trial.uct(path):.3f}."
        )

    def _why_selected(self, path: Line) -> str:
        """Why the trial takes the child that it does from this node."""
        trial, name = self.trial, self.tree.name
        options = listed(map(name, trial.options(path)), "or")
        if self.tree.nodes[path].probabilities:
            return f"{name(path)} is a chance node, and the roll gives its likeliest branch, {options}."
        if not trial.uses_uct(path):
            return (
                f"{name(path)} has an untried child, so UCT is not used there: "
                f"the trial adds {options} to the tree."
            )
        scores = listed(f"{trial.uct(child):.3f}" for child in self.tree.children(path))
        return f"At {name(path)} the UCT values are {scores}, so the trial takes the highest, {options}."

    def _why_result(self, last: Line) -> str:
        leaf, name = self.trial.final_leaf(last), self.tree.name
        share = (
            self.trial.gain(leaf, last)
            if self.trial.mover(leaf) == FIRST
            else 1 - self.trial.gain(leaf, last)
        )
        result = {1.0: "a win for MAX", 0.0: "a win for MIN"}.get(share, f"{share:.3g} of a win for MAX")
        return (
            f"The trial ends at {name(leaf)}, which is {result}."
            if leaf == last
            else (f"The playout from {name(last)} ends at {name(leaf)}, which is {result}.")
        )

    def _why_counts(self, path: Line, last: Line) -> str:
        trial, name = self.trial, self.tree.name(path)
        before, after = counts_text(*trial.counts[path]), counts_text(*trial.counts_after(path, last))
        if last[: len(path)] != path:
            return (
                f"The trial does not count {name}, which is not on its way through the tree. "
                f"It keeps {before}."
            )
        side = self.tree.player(trial.mover(path))
        moved = "who moved there" if path else "who made the move before it"
        return (
            f"{name} counts the wins of {side}, {moved}. It gains a visit and "
            f"{trial.gain(path, last):.3g} in wins, so {before} becomes {after}."
        )

    # The solution

    def solve(self) -> Iterator[Step]:
        trial, answer, last = self.trial, Answer(), self.trial.last_node()
        for level in range(len(last)):
            path = last[:level]
            for child in self.tree.children(path) if trial.uses_uct(path) else ():
                answer = answer.with_text(Blank(child, Field.UCT), f"{trial.uct(child):.3f}")
                yield Step(child, f"UCT: {self._why_uct(child)}", answer)
            answer = answer.with_marks([last[: level + 1]])
            yield Step(last[: level + 1], self._why_selected(path), answer)
        yield Step(trial.final_leaf(last), self._why_result(last), answer)
        for level in range(len(last), -1, -1):
            path = last[:level]
            answer = answer.with_text(Blank(path, Field.COUNTS), counts_text(*trial.counts_after(path, last)))
            yield Step(path, self._why_counts(path, last), answer)

    def explain(self, path: Line) -> str:
        score = f"{self._why_uct(path)} " if Blank(path, Field.UCT) in self.blanks else ""
        return score + self._why_counts(path, self.trial.last_node())

    def _outcome_of(self, last: Line) -> str:
        way = " → ".join(self.tree.name(last[:level]) for level in range(len(last) + 1))
        return f"The way is {way}. {self._why_result(last)}"

    @property
    def outcome(self) -> str:
        return self._outcome_of(self.trial.last_node())

    def praise(self, answer: Answer) -> str:
        return self._outcome_of(max(self._taken(answer), key=len))

    # The checker

    def _taken(self, answer: Answer) -> set[Line]:
        """The nodes that the student's trial goes through: by its marks or, below them, by its new counts."""
        marked = {mark[:level] for mark in answer.marks for level in range(len(mark) + 1)}
        deepest = max(marked, key=len, default=())
        counted = (
            path
            for path, before in self.trial.counts.items()
            if path[: len(deepest)] == deepest
            and (written := read_counts(answer.text(path, Field.COUNTS)))
            and not written[1].means(before.visits)
        )
        return {(), *marked, *(path[:level] for path in counted for level in range(len(path) + 1))}

    def mistakes(self, answer: Answer) -> Iterator[Mistake]:
        trial, taken = self.trial, self._taken(answer)
        last: Line = ()
        while options := trial.options(last):
            yield from self._mistakes_in_uct(answer, self.tree.children(last))
            chosen = [child for child in self.tree.children(last) if child in taken]
            if not chosen:
                start = "All is right so far. Which" if answer != Answer() else "Start at the top: which"
                yield Mistake(
                    Fault.UNFINISHED,
                    Blank(last, Field.COUNTS),
                    f"{start} child of {self.tree.name(last)} does the trial take?",
                )
                return
            if wrong := [child for child in chosen if child not in options] or chosen[1:]:
                yield self._wrong_child(wrong[0])
                return
            last = chosen[0]
        for child in filter(taken.__contains__, self.tree.children(last)):
            if any(mark[: len(child)] == child for mark in answer.marks - self._playout(last)):
                why = (
                    f"A trial adds just one node to the tree, here {self.tree.name(last)}. "
                    f"{self._why_result(last)}"
                )
                yield Mistake(Fault.WRONG_SELECTION, child, why, last)
        way = [last[:level] for level in range(len(last), -1, -1)]
        for path in [*way, *(path for path in self.tree.nodes if path not in way)]:
            yield from self._mistakes_in_counts(answer, path, last)
        yield from self._mistakes_in_uct(answer, list(self.tree.nodes))

    def _playout(self, last: Line) -> set[Line]:
        """The edges of the playout, which a student may mark too."""
        leaf = self.trial.final_leaf(last)
        return {leaf[: level + 1] for level in range(len(last), len(leaf))}

    def _wrong_child(self, child: Line) -> Mistake:
        trial, parent, clause = self.trial, child[:-1], ""
        siblings = self.tree.children(parent)
        if child in trial.options(parent):
            clause = " as well, but a trial takes only one child"
        elif trial.uses_uct(parent) and is_same(trial.mean(child), max(map(trial.mean, siblings))):
            clause = ", which has the best mean, but UCT adds a bonus for being tried little"
        elif trial.uses_uct(parent) and is_same(trial.uct(child), min(map(trial.uct, siblings))):
            clause = ", which has the lowest UCT value, but both sides take the highest"
        why = f"You took {self.tree.name(child)}{clause}. {self._why_selected(parent)}"
        return Mistake(Fault.WRONG_SELECTION, child, why, trial.options(parent)[0])

    def _mistakes_in_uct(self, answer: Answer, paths: list[Line]) -> Iterator[Mistake]:
        for blank in (Blank(path, Field.UCT) for path in paths if answer.text(path, Field.UCT)):
            score = self.trial.uct(blank.path)
            if (written := read_value(answer.text(*blank))) is None:
                yield self.unreadable(answer, blank, "Write a number to two decimals or more, like 1.23.")
            elif abs(written.number - score) > UCT_TOLERANCE:
                clause = ", which is only the mean" if written.means(self.trial.mean(blank.path)) else ""
                yield Mistake(
                    Fault.WRONG_UCT,
                    blank,
                    f"You wrote {number(written.number)}{clause}. {self._why_uct(blank.path)}",
                )

    def _mistakes_in_counts(self, answer: Answer, path: Line, last: Line) -> Iterator[Mistake]:
        blank, (wins, visits) = Blank(path, Field.COUNTS), self.trial.counts_after(path, last)
        if not answer.text(*blank):
            if visits != self.trial.counts[path].visits:
                yield self.unfinished(answer, blank)
        elif (written := read_counts(answer.text(*blank))) is None:
            yield self.unreadable(answer, blank, "Write wins and visits, like 7/12 or 6.5/12.")
        elif not (written[0].means(wins) and written[1].means(visits)):
            why = f"You wrote {answer.text(*blank)}. {self._why_result(last)} {self._why_counts(path, last)}"
            yield Mistake(Fault.WRONG_COUNTS, blank, why)
