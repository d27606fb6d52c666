"""For which x is a move chosen, or a branch pruned? Each answer is checked by a real search at that x."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby
from math import isinf

from engines.games.tree.nodes import LARGEST_LEAF, TreeNode
from engines.inspection.snapshot import Line
from engines.inspection.words import listed
from engines.teaching.exercises import generating, reasons
from engines.teaching.exercises.answer import Answer, Blank, Field
from engines.teaching.exercises.exercise import Exercise, Fault, Mistake, Step
from engines.teaching.exercises.numbers import number
from engines.teaching.exercises.ranges import (
    Piece,
    Ranges,
    pieces_between,
    read_ranges,
    write_range,
    write_ranges,
)
from engines.teaching.exercises.spec import BRANCHING, DEPTH, EQUALITY, ExerciseSpec, Setting
from engines.teaching.exercises.trace import Trace
from engines.teaching.exercises.tree import CHANCE_ROLE, ExerciseTree, Feature, player_for
from engines.teaching.textbook.cases import cases_of
from engines.teaching.textbook.chance_root import position_of

MOST_QUESTIONS = 4
EXAMPLES = "Write “x < 3”, “2 <= x < 5”, “x < 2 or x > 5”, “(2, 5]”, “all” or “none”."
NEAR = 0.001


class ForWhichX(Exercise):
    name = "unknown"
    title = "For which x?"
    about = "One leaf is unknown"
    usual_size = (2, 3)
    least_depth = 2
    most_leaves = 36
    needs = frozenset({Feature.UNKNOWN})
    refuses = frozenset({Feature.PAYOFFS})

    def __init__(self, spec: ExerciseSpec) -> None:
        self._traces: dict[float, Trace] = {}
        super().__init__(spec)

    @classmethod
    def settings(cls, spec: ExerciseSpec) -> tuple[Setting, ...]:
        return DEPTH, BRANCHING, EQUALITY

    @classmethod
    def generate(cls, spec: ExerciseSpec) -> TreeNode:
        def with_unknown(below: generating.Below) -> TreeNode:
            root = generating.plain_tree(spec, below)
            path = [below(spec.branching) for _ in range(spec.depth)]
            return root.with_node(path, replace(root.at(path), value=0.0, is_unknown=True))

        def x_decides_move_and_cuts(root: TreeNode) -> bool:
            cases = cases_of(position_of(root), player_for("alphabeta", ExerciseSpec()), 0)
            return (
                len({case.outcome.move for case in cases}) > 1
                and len({case.outcome.pruned for case in cases}) > 1
            )

        return generating.first_instructive(
            generating.candidates(spec, with_unknown), x_decides_move_and_cuts
        )

    @property
    def unknown(self) -> Line:
        assert self.tree.root.unknown is not None
        return self.tree.root.unknown

    def trace_at(self, x: float) -> Trace:
        if x not in self._traces:
            tree = ExerciseTree(self.tree.root.with_leaf(self.unknown, float(x)))
            self._traces[x] = Trace(tree, "alphabeta", self.spec)
        return self._traces[x]

    @cached_property
    def boundaries(self) -> list[float]:
        cases = cases_of(position_of(self.tree.root), player_for("alphabeta", self.spec), 0)
        return [float(case.high) for case in cases if case.high is not None]

    @cached_property
    def pieces(self) -> list[Piece]:
        return pieces_between(self.boundaries)

    def _holds(self, blank: Blank, piece: Piece) -> bool:
        trace = self.trace_at(piece.sample)
        return trace.move == blank.path if blank.field is Field.IS_BEST else blank.path not in trace.visited

    def _ranges(self, blank: Blank) -> str:
        return write_ranges(self.pieces, partial(self._holds, blank))

    @property
    def task(self) -> str:
        return f"Alpha-beta searches this tree. Answer each question with the values of x. {EXAMPLES}"

    @property
    def conventions(self) -> list[str]:
        tie = "Where two moves are equally good, either may count as the best."
        return [*reasons.cutting_conventions(self.tree, self.spec), f"x may be any number. {tie}"]

    @cached_property
    def blanks(self) -> list[Blank]:
        """The move that leads to x, and one branch for each different way in which x decides a cut."""
        move = [] if self.tree.role(()) == CHANCE_ROLE else [Blank(self.unknown[:1], Field.IS_BEST)]
        tops = sorted({top for piece in self.pieces for top in self.trace_at(piece.sample).cuts})
        cuts: dict[str, Blank] = {}
        for blank in (Blank(top, Field.IS_PRUNED) for top in tops):
            if not all(self._holds(blank, piece) for piece in self.pieces):
                cuts.setdefault(self._ranges(blank), blank)
        return [*move, *cuts.values()][:MOST_QUESTIONS]

    def _claim(self, blank: Blank, verb: str = "is") -> str:
        what = "the best move" if blank.field is Field.IS_BEST else "pruned"
        return " ".join(filter(None, (self.tree.name(blank.path), verb, what)))

    def question(self, blank: Blank) -> str:
        return f"For which x is {self._claim(blank, verb='')}?"

    # The solution

    def _move_and_cuts(self, piece: Piece) -> tuple[Line | None, list[Line]]:
        trace = self.trace_at(piece.sample)
        return None if trace.role(()) == CHANCE_ROLE else trace.move, trace.cuts

    def solve(self) -> Iterator[Step]:
        for (move, cuts), pieces in groupby(self.pieces, self._move_and_cuts):
            run, pruned = list(pieces), listed(map(self.tree.name, cuts)) if cuts else "nothing"
            x = run[len(run) // 2].sample
            trace = self.trace_at(x)
            moves = f"{trace.role(())} moves to {self.tree.name(move)}, and " if move else ""
            text = (
                f"For {write_range(run)}, {moves}the search prunes {pruned}. "
                f"At x = {number(x)}, {self._why_root(trace)}"
            )
            yield Step(self.unknown, text, Answer(marks=frozenset(cuts)))
        answer = Answer()
        for blank in self.blanks:
            answer = answer.with_text(blank, self._ranges(blank))
            yield Step(blank.path, f"So {self._claim(blank)} for {self._ranges(blank)}.", answer)

    def _why_root(self, trace: Trace) -> str:
        values = (
            f"{self.tree.name(each)} is worth {number(trace.true_value(each))}" for each in trace.children(())
        )
        return f"{listed(values)}."

    def explain(self, path: Line) -> str:
        pruned = f"{self.tree.name(path)} is pruned for {self._ranges(Blank(path, Field.IS_PRUNED))}."
        return f"{pruned} {self.outcome}" if path else self.outcome

    @property
    def outcome(self) -> str:
        return " ".join(f"{self._claim(blank)} for {self._ranges(blank)}." for blank in self.blanks)

    # The checker

    def mistakes(self, answer: Answer) -> Iterator[Mistake]:
        for blank in self.blanks:
            if not answer.text(*blank):
                start = "Start with" if answer == Answer() else "All is right so far. Next comes"
                yield Mistake(Fault.UNFINISHED, blank, f"{start}: {self.question(blank)}")
            elif (ranges := read_ranges(answer.text(*blank))) is None:
                why = f"“{answer.text(*blank)}” is not a range of x. {EXAMPLES}"
                yield Mistake(Fault.UNREADABLE, blank, why)
            else:
                yield from self._counterexamples(blank, ranges)

    def _values_to_try(self, ranges: Ranges) -> Iterator[float]:
        """An x from each interval in which neither the search nor the answer changes, and then their ends."""
        own = (limit.number for limit in ranges.limits if not any(map(limit.means, self.boundaries)))
        leaves = (
            value for path, value in self.tree.root.leaves() if path != self.unknown and not isinf(value)
        )
        pieces = pieces_between([*self.boundaries, *own, *leaves])
        yield from (piece.sample for piece in pieces if not piece.is_point)
        yield from (piece.sample for piece in pieces if piece.is_point)
        if Feature.CHANCE in self.tree.features:  # a tie between means may begin anywhere
            yield from (
                limit.number + by for limit in ranges.limits if limit.decimals < 2 for by in (-NEAR, NEAR)
            )

    def _counterexamples(self, blank: Blank, ranges: Ranges) -> Iterator[Mistake]:
        for x in self._values_to_try(ranges):
            is_claimed = ranges.holds(x, self.boundaries)
            if abs(x) > LARGEST_LEAF or is_claimed == self._holds(blank, self._piece_of(x)):
                continue
            trace = self.trace_at(x)
            if blank.field is Field.IS_PRUNED:
                why = (
                    reasons.why_searched(trace, blank.path)
                    if is_claimed
                    else reasons.why_pruned(trace, blank.path)
                )
            elif blank.path in trace.best_moves and len(trace.best_moves) > 1:
                continue
            else:
                why = f"{self._why_root(trace)} So {trace.role(())} moves to {self.tree.name(trace.move)}."
            verb = "includes" if is_claimed else "leaves out"
            yield Mistake(
                Fault.WRONG_RANGE, blank, f"Your answer {verb} x = {number(x)}. Try it: {why}", blank.path
            )

    def _piece_of(self, x: float) -> Piece:
        return next(
            piece for piece in self.pieces if piece.low < x < piece.high or piece.low == x == piece.high
        )
