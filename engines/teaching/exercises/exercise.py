"""What every kind of question provides: a tree, places to write, a solution in steps, and a checker."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import ClassVar

from engines.errors import InputError, quoted
from engines.games.tree.nodes import TreeNode
from engines.games.tree.parsing import parse_tree
from engines.inspection.snapshot import Line
from engines.teaching.exercises.answer import Answer, Blank
from engines.teaching.exercises.spec import BRANCHING, DEPTH, ExerciseSpec, Setting
from engines.teaching.exercises.tree import ExerciseTree, Feature

MAX_LEAVES, MAX_LEVELS = 81, 8  # what fits a page


class Fault(Enum):
    """A kind of mistake. The values are the headlines that the student sees."""

    UNFINISHED = "Not finished"
    UNREADABLE = "Cannot be read"
    WRONG_VALUE = "Wrong value"
    WRONG_CHILD = "Wrong child taken"
    WRONG_PLAYER = "Players mixed up"
    UNWEIGHTED = "The probabilities are left out"
    USED_PRUNED = "A pruned leaf was used"
    PAST_LIMIT = "Searched past the depth limit"
    WRONG_FAIL = "Fail-soft and fail-hard mixed up"
    WRONG_SIGN = "Wrong sign on a bound"
    WRONG_WINDOW = "Wrong α or β"
    MISSED_CUT = "Missed cut"
    EXTRA_CUT = "Extra cut"
    VALUE_IN_PRUNED = "A value in a pruned node"
    WRONG_ORDER = "Wrong order"
    WRONG_RANGE = "Wrong range of x"
    WRONG_UCT = "Wrong UCT value"
    WRONG_SELECTION = "Wrong child selected"
    WRONG_COUNTS = "Wrong counts"


@dataclass(frozen=True)
class Mistake:
    fault: Fault
    at: Blank | Line  # a blank, or the node below an edge
    why: str
    cause: Line | None = None  # the ancestor that set the bound, or the node that a wrong value is from


@dataclass(frozen=True)
class Step:
    """One step of a solution."""

    path: Line
    text: str
    answer: Answer  # all that is written by then


class Marking(Enum):
    """What it means to mark an edge."""

    CUT = "Click an edge to cut it, or press X on the node below it."
    ROUTE = "Click an edge to take it, or press X on the node below it."


class Exercise(ABC):
    """A subclass is a kind of question. Raises InputError if the spec's tree does not suit that kind."""

    name: ClassVar[str]
    title: ClassVar[str]
    about: ClassVar[str]  # a few words, for a menu
    usual_size: ClassVar[tuple[int, int]] = (3, 3)  # depth and branching
    least_depth: ClassVar[int] = 1
    most_leaves: ClassVar[int] = MAX_LEAVES
    needs: ClassVar[frozenset[Feature]] = frozenset()
    refuses: ClassVar[frozenset[Feature]] = frozenset({Feature.PAYOFFS, Feature.UNKNOWN})

    def __init__(self, spec: ExerciseSpec) -> None:
        self.spec = spec
        if not spec.tree and spec.depth < self.least_depth:
            raise InputError(f"“{self.title}” needs a depth of {self.least_depth} or more")
        if not spec.tree and (leaves := self.leaves_in(spec)) > self.most_leaves:
            with_chance = " with the chance nodes" if leaves > spec.branching**spec.depth else ""
            raise InputError(
                f"depth {spec.depth} with branching {spec.branching} makes {leaves:,} leaves"
                f"{with_chance}, and at most {self.most_leaves} fit a page"
            )
        self.tree = ExerciseTree(parse_tree(spec.tree) if spec.tree else self.generate(spec))
        if spec.tree:
            self.check_tree()

    # Making one

    @classmethod
    def settings(cls, spec: ExerciseSpec) -> tuple[Setting, ...]:
        """The settings that make a difference to this kind."""
        return DEPTH, BRANCHING

    @classmethod
    def leaves_in(cls, spec: ExerciseSpec) -> int:
        """The most leaves that a generated tree can have."""
        return int(spec.branching**spec.depth)

    @classmethod
    @abstractmethod
    def generate(cls, spec: ExerciseSpec) -> TreeNode:
        """The tree of the spec's seed, which must never change: it may be on a printed sheet."""

    def check_tree(self) -> None:
        """Raises InputError if this question cannot be asked of the typed tree."""
        tree = self.tree
        if tree.is_leaf(()):
            raise InputError("a single leaf leaves nothing to work out; put several inside [ and ]")
        for feature in Feature:
            if feature in self.needs - tree.features:
                raise InputError(f"“{self.title}” needs a tree with {feature.value}")
            if feature in self.refuses & tree.features:
                raise InputError(f"“{self.title}” cannot be set on a tree with {feature.value}")
        for count, most, what in (
            (len(tree.leaves), MAX_LEAVES, "leaves"),
            (max(map(len, tree.leaves)), MAX_LEVELS, "levels below its root"),
        ):
            if count > most:
                raise InputError(f"this tree has {count:,} {what}, and at most {most} fit a page")
        if not self.blanks or not self.steps:  # which runs the search, and that may refuse the tree too
            raise InputError(f"“{self.title}” has nothing to ask about this tree")

    # The question

    @property
    @abstractmethod
    def task(self) -> str: ...

    @property
    @abstractmethod
    def conventions(self) -> list[str]:
        """The rules that a student needs in order to reach this solution and no other."""

    @property
    @abstractmethod
    def blanks(self) -> list[Blank]:
        """The places to write, in the best order to fill them in. They must not give the solution away."""

    @property
    def marking(self) -> Marking | None:
        """None if the student marks no edges."""
        return None

    @property
    def closing_questions(self) -> list[str]:
        """For the foot of a sheet. `outcome` answers them."""
        return []

    def is_working(self, blank: Blank) -> bool:
        """Whether the blank is for optional working, which is checked only if it is filled in."""
        return False

    def note(self, path: Line) -> str:
        """What is given about a node beside its name and payoff, such as its static value."""
        return ""

    def question(self, blank: Blank) -> str:
        """The words before a blank that stands under the tree."""
        return ""

    def is_faded(self, answer: Answer, path: Line) -> bool:
        return self.marking is not Marking.ROUTE and answer.is_cut_off(path)

    # The solution

    @abstractmethod
    def solve(self) -> Iterator[Step]:
        """In the order of the search. The last step has the whole solution."""

    @property
    @abstractmethod
    def outcome(self) -> str: ...

    @abstractmethod
    def explain(self, path: Line) -> str:
        """Why the solution has what it has at this node."""

    @cached_property
    def steps(self) -> list[Step]:
        return list(self.solve())

    @property
    def solution(self) -> Answer:
        return self.steps[-1].answer

    # The checker

    @abstractmethod
    def mistakes(self, answer: Answer) -> Iterator[Mistake]:
        """In the order of the search. Only the first is read, since later ones often follow from it."""

    def first_mistake(self, answer: Answer) -> Mistake | None:
        return next(self.mistakes(answer), None)

    def praise(self, answer: Answer) -> str:
        """The outcome of a right answer, which differs from the solution's if it broke a tie another way."""
        return self.outcome

    def unfinished(self, answer: Answer, blank: Blank) -> Mistake:
        start = "Start with" if answer == Answer() else "All is right so far. Next comes"
        text = f"{start} {self.tree.name(blank.path)}, which has no {blank.field.label} yet."
        return Mistake(Fault.UNFINISHED, blank, text)

    def unreadable(self, answer: Answer, blank: Blank, examples: str) -> Mistake:
        place = f"the {blank.field.label} of {self.tree.name(blank.path)}"
        return Mistake(
            Fault.UNREADABLE, blank, f"You wrote {quoted(answer.text(*blank))} as {place}. {examples}"
        )
