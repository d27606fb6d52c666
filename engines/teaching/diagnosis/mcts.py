"""Checks a Monte Carlo search. Its moves are partly luck, so its nodes' counts are checked instead.

Where every playout from a node has the same result, the node's mean must be the file's score for that result.
And each choice of a child, with the counts at that moment, rules out some formulas and some values of c.
"""

import ast
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import inf, isclose, log, sqrt
from typing import NamedTuple

from engines.teaching.diagnosis.attempt import Attempt
from engines.teaching.diagnosis.positions import LOSS, WIN
from engines.teaching.diagnosis.result import Fault, number
from engines.traced.program import Program

CHOICES_READ = 40  # at one node
MOST_CHOICES, FEWEST_CHOICES = 1500, 150
TOLERANCE = 1e-4  # some files add a tiny number, to break ties or to avoid dividing by zero
TRIALS_FOR_EACH_MOVE = 20  # with fewer, a bad move is only bad luck
FEW_MOVES = 3
USUAL_CONSTANTS = (sqrt(2), 1.4, 1.41, 1.414, 1.0, 2.0)


class Choice(NamedTuple):
    attempt: Attempt
    node: int
    counts: list[tuple[float, int]]  # each child's total, signed so that more is better, and its visits
    chosen: int  # an index in `counts`


class Formula(NamedTuple):
    """A child's score is `fixed + c * scaled`. Both take its total, its visits and its parent's visits."""

    text: str
    fixed: Callable[[float, int, int], float]
    scaled: Callable[[float, int, int], float]
    fault: str = ""


def _mean(wins: float, visits: int, _parent: int) -> float:
    return wins / visits


def _bonus(_wins: float, visits: int, parent: int) -> float:
    return sqrt(log(parent) / visits)


def _bonus_in_denominator(constant: float, wins: float, visits: int, parent: int) -> float:
    return wins / (visits + constant * _bonus(wins, visits, parent))


BRACKET, TOTALS = "misplaced bracket in UCT", "totals in place of means"
UCT = "w/n + c·√(ln N / n)"
FORMULAS = (  # the sound ones first
    Formula(UCT, _mean, _bonus),
    Formula("w/n + c·√(ln N / (n + 1))", _mean, lambda w, n, p: _bonus(w, n + 1, p)),
    Formula(
        "w/(n + 1) + c·√(ln N / (n + 1))", lambda w, n, _: w / (n + 1), lambda w, n, p: _bonus(w, n + 1, p)
    ),
    Formula("w/n + c·√N / (n + 1)", _mean, lambda _, n, p: sqrt(p) / (n + 1)),
    Formula("w/n + c·√(N / n)", _mean, lambda _, n, p: sqrt(p / n)),
    Formula("w + c·√(ln N / n)", lambda w, _n, _p: w, _bonus, TOTALS),
    Formula("w/N + c·√(ln N / n)", lambda w, _, p: w / p, _bonus, TOTALS),
    Formula("w/n + c·√(ln N) / n", _mean, lambda _, n, p: sqrt(log(p)) / n, BRACKET),
    Formula("w/n + c·√(ln(N / n))", _mean, lambda _, n, p: sqrt(log(p / n)), BRACKET),
    Formula("w/n + c·ln N / n", _mean, lambda _, n, p: log(p) / n, BRACKET),
    Formula("(w + c·√(ln N / n)) / n", _mean, lambda w, n, p: _bonus(w, n, p) / n, BRACKET),
    Formula("(w/n + c)·√(ln N / n)", lambda w, n, p: w / n * _bonus(w, n, p), _bonus, BRACKET),
    *(
        Formula("w / (n + c·√(ln N / n))", partial(_bonus_in_denominator, c), lambda *_: 0, BRACKET)
        for c in USUAL_CONSTANTS
    ),
)

Group = tuple[int, int]  # the side to move at the root, and 1 or −1 for whether it is the one choosing


class MonteCarloCheck:
    def __init__(self, program: Program, attempts: Sequence[Attempt]) -> None:
        self._program = program
        self._attempts = sorted(attempts, key=lambda each: len(each.moves(0)))
        self._signs = self._preferences()
        self._choices = [choice for each in attempts for choice in self._choices_in(each)]
        self._choices = self._choices[:: len(self._choices) // MOST_CHOICES + 1]
        self.blunders = [each for each in self._attempts if self._is_blunder(each)]
        self.formula, self.constant = self._fitting_formula()

    def first_fault(self) -> tuple[Attempt, Fault] | None:
        # A wrong formula can make the scores look wrong too, so it is checked first.
        found = self._wrong_formula() or self._end_not_noticed()
        return (
            found or (self._wrong_scores() if self.blunders or self.formula else None) or self._wrong_move()
        )

    def doubt(self) -> str:
        """Why it cannot be called sound, if it cannot."""
        if len(self.blunders) > 1:
            first = self.blunders[0]
            return (
                "It plays badly, and the cause was not found. In "
                f"{first.position.text}: {first.consequence()}"
            )
        if self.formula is None:
            return (
                "Its moves were good, but its choice of children fits neither "
                f"UCT, {UCT}, nor a usual variant."
            )
        return ""

    def _is_blunder(self, attempt: Attempt) -> bool:
        moves = len(attempt.moves(0))
        has_had_time = attempt.trace.visits[0] >= TRIALS_FOR_EACH_MOVE * moves
        return moves <= FEW_MOVES and has_had_time and bool(attempt.better_moves())

    def _group(self, attempt: Attempt, node: int) -> Group:
        return attempt.side, attempt.mover(node)

    def _preferences(self) -> dict[Group, int]:
        """1 where the children with higher means get more visits, and −1 where those with lower means do."""
        votes: dict[Group, float] = defaultdict(float)
        for attempt in self._attempts:
            visits, wins = attempt.trace.visits, attempt.trace.wins
            for node in attempt.state:
                if len(tried := [each for each in attempt.trace.children(node) if visits[each]]) > 1:
                    most, least = max(tried, key=visits.__getitem__), min(tried, key=visits.__getitem__)
                    if visits[most] > visits[least] + 1:
                        gap = wins[most] / visits[most] - wins[least] / visits[least]
                        votes[self._group(attempt, node)] += (gap > 0) - (gap < 0)
        return {group: 1 if vote >= 0 else -1 for group, vote in votes.items()}

    # Its formula

    def _choices_in(self, attempt: Attempt) -> Iterator[Choice]:
        trace = attempt.trace
        counts, read = dict[int, tuple[float, int]](), Counter[int]()
        for node, visits, wins, _, _ in trace.updates:
            parent = trace.parent[node]
            if (
                visits > counts.get(node, (0, 0))[1] > 0
                and parent in attempt.state
                and read[parent] < CHOICES_READ
            ):
                siblings = trace.children(parent)
                if len(siblings) > 1 and all(counts.get(each, (0, 0))[1] for each in siblings):
                    read[parent] += 1
                    sign = self._signs.get(self._group(attempt, parent), 1)
                    signed = [(sign * counts[each][0], counts[each][1]) for each in siblings]
                    yield Choice(attempt, parent, signed, siblings.index(node))
            counts[node] = wins, visits

    def _fitting_formula(self) -> tuple[Formula | None, float]:
        """The first that explains every choice with one constant, and that constant."""
        for formula in FORMULAS if len(self._choices) >= FEWEST_CHOICES else ():
            for extra in ((0, 1), (1, 1), (1, 2), (0, 0), (2, 2), (2, 3)):
                low, high, _ = _constants(formula, self._choices, extra)
                if low <= high:
                    return formula, low if high == inf else (low + high) / 2
        return None, 0

    def _wrong_formula(self) -> tuple[Attempt, Fault] | None:
        if not self.formula or not self.formula.fault:
            return None
        choice = self._choices[_constants(FORMULAS[0], self._choices, (0, 1))[2]]
        counts = ", ".join(f"{number(abs(wins))} of {visits}" for wins, visits in choice.counts)
        move = choice.attempt.trace.move[choice.attempt.trace.children(choice.node)[choice.chosen]]
        message = (
            f"At this node the children's totals and visits were {counts}, and it chose "
            f"{choice.attempt.move_name(choice.node, move)}. All {len(self._choices):,} of the choices read "
            f"follow {self.formula.text}. With no constant do they follow UCT, which is {UCT}."
        )
        file, line = self._line_of_formula(self.formula.fault == TOTALS)
        return choice.attempt, Fault(self.formula.fault, message, file, line, choice.node)

    def _line_of_formula(self, of_mean: bool) -> tuple[str, int]:
        """The statement that takes a logarithm or, for the mean, one near it that reads a total."""
        for function in self._program.file.outline.functions:
            simple = [
                n for n in ast.walk(function.node) if isinstance(n, ast.stmt) and not hasattr(n, "body")
            ]
            if rooted := [
                each for each in simple if any(word in ast.unparse(each) for word in ("log(", "log2("))
            ]:
                line = max(rooted, key=lambda each: "sqrt" in ast.unparse(each)).lineno
                words = ("win", "total", "reward", "value", ".q", ".w")
                means = [each.lineno for each in simple if any(word in ast.unparse(each) for word in words)]
                near = [each for each in means if each != line and abs(each - line) < 3]
                return function.file, near[0] if of_mean and near and line not in means else line
        return self._line_of_backup(self._attempts[0], 0)

    # Its scores

    def _certain_result(self, attempt: Attempt, node: int) -> int | None:
        """The result for the side that moved into the node, if every playout from it soon ends in that."""
        outcomes, results, level = attempt.outcomes, set[int](), [attempt.state[node]]
        for ply in range(3):
            ended = [state for state in level if not outcomes.following(state)]
            results |= {outcomes.of(state, 0) * (1 if ply % 2 else -1) for state in ended}
            level = [after for state in level for after in outcomes.following(state).values()]
            if len(results) > 1 or len(level) > FEW_MOVES:
                return None
        return None if level else results.pop()

    def _wrong_scores(self) -> tuple[Attempt, Fault] | None:
        means: dict[tuple[Group, int], Counter[float]] = defaultdict(Counter)
        examples: dict[tuple[Group, int, float], tuple[Attempt, int]] = {}
        for attempt in [*self.blunders, *self._attempts]:
            trace = attempt.trace
            for node in attempt.state:
                if (
                    node
                    and trace.visits[node]
                    and (result := self._certain_result(attempt, node)) is not None
                ):
                    key = self._group(attempt, trace.parent[node]), result
                    mean = round(trace.wins[node] / trace.visits[node], 6)
                    means[key][mean] += trace.visits[node]  # a first visit may be scored otherwise
                    examples.setdefault((*key, mean), (attempt, node))
        usual = {key: seen.most_common(1)[0][0] for key, seen in means.items()}
        for high, low in ((WIN, LOSS), (WIN, 0), (0, LOSS)):
            for group in sorted(self._signs, key=lambda group: -group[1]):
                if {(group, high), (group, low)} <= set(usual):
                    better, worse, sign = usual[group, high], usual[group, low], self._signs[group]
                    is_reversed = sign * better < sign * worse
                    # With no blunder seen, only a finished game's own score is firm enough.
                    if isclose(better, worse) or (is_reversed and (self.blunders or high == WIN)):
                        attempt, node = examples[group, high, better]
                        return attempt, self._misscored(attempt, node, (high, low), (better, worse), sign)
        return None

    def _misscored(
        self, attempt: Attempt, node: int, results: tuple[int, int], means: tuple[float, float], sign: int
    ) -> Fault:
        trace, words = attempt.trace, {WIN: "a win", 0: "a draw", LOSS: "a loss"}
        chooser = attempt.side_name(trace.parent[node])
        message = (
            f"{chooser} chooses this node, and every trial through it ends in {words[results[0]]} for "
            f"{chooser}. Its total is {number(trace.wins[node])} from {trace.visits[node]} visits, a mean of "
            f"{number(means[0])}"
        )
        if isclose(*means):
            kind = "draw scored as a loss" if results[0] == 0 else "win not counted"
            message += f", the same as for {words[results[1]]}."
        else:
            kind = "results backed up for the wrong side"
            message += (
                f", and {words[results[1]]} gets {number(means[1])}. The search prefers the "
                f"{'higher' if sign > 0 else 'lower'} mean there, so {chooser} seeks the worse result."
            )
        file, line = self._line_of_backup(attempt, node)
        return Fault(kind, message, file, line, node)

    def _line_of_backup(self, attempt: Attempt, node: int) -> tuple[str, int]:
        """The statement that adds a result to a node's total."""
        trace = attempt.trace
        update = [each for each in trace.updates if each.node == node and each.visits][-1]
        function = trace.functions[update.function]
        tree = self._program.file.outline.trees[function.file]
        lines = sorted(
            (each.lineno, ast.unparse(each.target), ast.unparse(each.value))
            for each in ast.walk(tree)
            if isinstance(each, ast.AugAssign) and function.first_line <= each.lineno <= function.last_line
        )
        totals = (line for line, target, value in lines if value != "1" or "win" in target.lower())
        return function.file, next(totals, update.line)

    # Its tree and its move

    def _end_not_noticed(self) -> tuple[Attempt, Fault] | None:
        for attempt in self.blunders:
            trace = attempt.trace
            for node in attempt.state:
                if attempt.result(node) and (children := trace.children(node)):
                    end = trace.position(attempt.position, node)
                    message = f"At this node the game is over ({end.verdict}), but it was given children."
                    file = trace.functions[trace.function[children[0]]].file
                    return attempt, Fault(
                        "finished game not noticed", message, file, trace.call_line[children[0]], node
                    )
        return None

    def _wrong_move(self) -> tuple[Attempt, Fault] | None:
        """The counts favour a good move, and another is played."""
        ignored = []
        for attempt in self.blunders:
            trace = attempt.trace
            leader = max(trace.children(0), key=trace.visits.__getitem__, default=0)
            if trace.move[leader] in attempt.better_moves() and 2 * trace.visits[leader] > trace.visits[0]:
                ignored.append((attempt, leader))
        if len(ignored) < 3:
            return None
        attempt, leader = ignored[0]
        trace, names = attempt.trace, {each.name for each in attempt.trace.functions}
        message = (
            f"At the root, {attempt.move_name(0, trace.move[leader])} has {trace.visits[leader]} of "
            f"{trace.visits[0]} visits, but another move was played."
        )
        functions = self._program.file.outline.functions
        called = [each for each in functions if f"{each.name}(" in trace.call or each.name in names]
        entry = max(called, key=lambda each: f"{each.name}(" in trace.call and each.name != "__init__")
        return attempt, Fault("right counts, wrong move", message, entry.file, entry.node.body[-1].lineno)


def _constants(
    formula: Formula, choices: Sequence[Choice], extra: tuple[int, int]
) -> tuple[float, float, int]:
    """The range of c with which a formula explains the choices, and the first choice that no c explains.

    A parent has a few more visits than its children together; how many depends on the file. `extra` gives
    that number for the root, and for other nodes.
    """
    low, high = 0.0, inf
    for place, (_, node, counts, chosen) in enumerate(choices):
        parent = sum(visits for _, visits in counts) + extra[node > 0]
        parts = [(formula.fixed(*each, parent), formula.scaled(*each, parent)) for each in counts]
        for fixed, scaled in parts:
            lead, gain = parts[chosen][0] - fixed + TOLERANCE, parts[chosen][1] - scaled
            if gain > 0:
                low = max(low, -lead / gain)
            elif gain < 0:
                high = min(high, -lead / gain)
            elif lead < 0:
                high = -inf
        if low > high:
            return low, high, place
    return low, high, 0
