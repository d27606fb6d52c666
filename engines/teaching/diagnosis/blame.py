"""Follows a bad move down the tree, to the first node whose own work explains it.

A value that is too high or too low came either from a child, which is then wrong in the same direction, or
from the node itself. Values and outcomes here are for the side to move at the root.
"""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property
from math import inf
from typing import NamedTuple

from engines.teaching.diagnosis.attempt import UNFINISHED, Attempt
from engines.teaching.diagnosis.positions import LOSS, WIN
from engines.teaching.diagnosis.scores import Scores

TOO_HIGH, TOO_LOW = 1, -1


class Cause(Enum):
    IRREGULAR_BOARD = auto()
    NO_VALUE = auto()
    END_NOT_NOTICED = auto()
    END_MISSCORED = auto()
    FALSE_LEAF = auto()  # a value with no search behind it, above the depth limit
    WRONG_VALUE = auto()  # not the best of its children's
    MOVES_UNSEARCHED = auto()
    NARROW_WINDOW = auto()
    CACHED_BOUND = auto()
    BOUND_AS_TIE = auto()
    WRONG_MOVE = auto()
    SHORTCUT = auto()
    FAILURE = auto()
    EVALUATION = auto()  # no fault: an estimate outscored a finished game
    BOUND = auto()  # no fault: a cut that alpha-beta allows


class Finding(NamedTuple):
    cause: Cause
    node: int
    other: int = 0  # the node that was cut, or the move that was missed


class Blame:
    """Reads one attempt, to find the node at fault."""

    def __init__(self, attempt: Attempt, scores: Scores) -> None:
        self.attempt, self.trace, self.scores = attempt, attempt.trace, scores
        self.scale = scores.scale(attempt)

    def find(self) -> Finding | None:
        attempt, trace = self.attempt, self.trace
        if (node := attempt.first_irregular) is not None:
            return Finding(Cause.IRREGULAR_BOARD, node)
        if attempt.has_failed():
            is_answer_bad = trace.failure is not None and trace.failure.kind == "illegal move"
            return self._node_without_value() or (
                self._without_move() if is_answer_bad else Finding(Cause.FAILURE, 0)
            )
        if len(trace) == 1:
            return Finding(Cause.SHORTCUT, 0)
        return self._misscored_leaf() or self._at_root()

    def value(self, node: int) -> float:
        return self.scores.value(self.attempt, node) or 0

    def best_child(self, node: int) -> int:
        """The first, if several are equal."""
        mover = self.attempt.mover(node)
        return max(self.attempt.last_visits(node), key=lambda child: mover * self.value(child))

    def true_window(self, node: int) -> tuple[float, float]:
        """The correct (α, β) at a node, for the side to move, given the moves searched before it."""
        attempt, mover, low, high = self.attempt, self.attempt.mover(node), -inf, inf
        for each in attempt.ancestors(node):
            parent, move = self.trace.parent[each], self.trace.move[each]
            for sibling in self.trace.children(parent) if each else ():
                if sibling < each and self.trace.move[sibling] != move:
                    if attempt.mover(parent) == mover:
                        low = max(low, mover * self.value(sibling))
                    else:
                        high = min(high, mover * self.value(sibling))
        return low, high

    def given_window(self, node: int) -> tuple[float, float] | None:
        """The (α, β) that the file passed to a node, turned to the viewpoint of the side to move."""
        if (window := self.trace.window(node)) is None:
            return None
        return window if self.scores.is_for_mover(self.attempt, node) else (-window[1], -window[0])

    def suspects(self) -> Iterator[int]:
        """Nodes that look wrong, though the move that was chosen may be right."""
        attempt, trace = self.attempt, self.trace
        for node in attempt.state if not trace.failure else ():
            result, children = attempt.result(node), trace.children(node)
            if not node or trace.value[node] is None:
                continue
            if result is not None:
                if children or self.scale.outcome(self.value(node)) != result:
                    yield node
            elif not children and self._is_cached_bound(node):
                yield node
        if len(trace) > 1 and not trace.failure and not self.is_choice_proven():
            yield trace.children(0)[0]

    def misuses_cache(self) -> bool:
        """Whether it seems to take a cached bound for an exact value."""
        has_window = len(self.trace) > 1 and self.trace.window(1) is not None
        return (
            has_window
            and not self.is_choice_proven()
            and any(map(self._is_cached_bound, self.attempt.leaves))
        )

    def is_choice_proven(self) -> bool:
        """Whether the chosen move is best, whatever the unsearched branches hold between a loss and a win."""
        attempt, chosen = self.attempt, self.trace.chosen or 0
        true = attempt.outcomes.of_moves(attempt.position.state, attempt.plies)
        if true[chosen] == WIN or all(true[move] == LOSS for move in true if move != chosen):
            return True
        ranges = dict.fromkeys(true, (-inf, inf))
        # A deepening search may have answered from any depth that it finished.
        for child in self.trace.children(0):
            if child in self._ranges and self.trace.value[child] is not None:
                ranges[self.trace.move[child]] = self._ranges[child]
                if all(ranges[chosen][0] >= ranges[move][1] for move in ranges if move != chosen):
                    return True
        return False

    def _scored_children(self, node: int) -> list[int]:
        visits = (child for child in self.attempt.last_visits(node) if child in self.attempt.state)
        return [child for child in visits if self.trace.value[child] is not None]

    @cached_property
    def _ranges(self) -> dict[int, tuple[float, float]]:
        """The least and the most that each node is worth, given the file's leaf scores. A win counts as ∞."""
        attempt, ranges = self.attempt, dict[int, tuple[float, float]]()

        def work_out(node: int) -> tuple[float, float]:
            value = self.value(node)
            value = self.scale.outcome(value) * inf if self.scale.outcome(value) else value
            if attempt.depth[node] >= attempt.plies:  # a deeper search, as of captures, counts as evaluating
                return value, value
            below = [ranges[child] for child in self._scored_children(node)]
            if value == attempt.mover(node) * inf and attempt.outcomes.of(attempt.state[node], 1) == WIN:
                return value, value  # it may have seen the win without a call
            if below:
                if attempt.unsearched(node):  # a cache that is asked before the call leaves no node
                    known = [ranges.get(each, (-inf, inf)) for each in attempt.remembered(node).values()]
                    below += known if self._may_use_cache(node) else [(-inf, inf)]
                best = max if attempt.mover(node) > 0 else min
                return best(low for low, _ in below), best(high for _, high in below)
            earlier = attempt.earlier_searches(node)
            same = [
                ranges[each]
                for each in earlier
                if each in ranges and self.trace.value[each] == self.trace.value[node]
            ]
            return (max(low for low, _ in same), min(high for _, high in same)) if same else (value, value)

        open_nodes: list[int] = []
        for node in attempt.state:
            while open_nodes and open_nodes[-1] != self.trace.parent[node]:
                ranges[open_nodes[-1]] = work_out(open_nodes[-1])
                open_nodes.pop()
            open_nodes.append(node)
        for node in reversed(open_nodes):
            ranges[node] = work_out(node)
        return ranges

    def _may_use_cache(self, node: int) -> bool:
        return self.trace.window(node) is None and self.attempt.is_all_remembered(node)

    def _is_cached_bound(self, node: int) -> bool:
        """Whether a node's value came from a cache, and was a bound where an exact value was needed."""
        if not self.attempt.earlier_searches(node):
            return False
        mover, (low, high) = self.attempt.mover(node), self.true_window(node)
        least, most = sorted(mover * each for each in self._ranges[node])
        value = mover * self.value(node)
        claim = (
            self.scale.outcome(self.value(node)) * mover * inf
            if self.scale.outcome(self.value(node))
            else value
        )
        return (least < claim and value > low) or (most > claim and value < high)

    def _node_without_value(self) -> Finding | None:
        """The first call that returned no number, though all its own children did."""
        trace = self.trace
        returned = (node for node in self.attempt.state if node and not trace.flags[node] & UNFINISHED)
        valueless = [node for node in returned if trace.value[node] is None]
        deepest = (node for node in valueless if not set(trace.children(node)) & set(valueless))
        return next((Finding(Cause.NO_VALUE, node) for node in deepest), None)

    def _without_move(self) -> Finding | None:
        """The cause, for a search that ended but gave no legal move."""
        if not self.attempt.last_visits(0):
            return Finding(Cause.FAILURE, 0)
        under = (
            self._descend(child, TOO_LOW)
            for child in self.attempt.last_visits(0)
            if self._is_wrong(child, TOO_LOW)
        )
        found = self._misscored_leaf() or next((each for each in under if _is_fault(each)), None)
        unnoticed = (node for node in self.attempt.leaves if self.attempt.result(node) == 0)
        endless = next((node for node in unnoticed if abs(self.value(node)) == inf), None)
        return found or (Finding(Cause.END_MISSCORED, endless) if endless else Finding(Cause.WRONG_MOVE, 0))

    def _misscored_leaf(self) -> Finding | None:
        """A finished game with the wrong score. Unless win > draw > loss, no other value means anything."""
        if not (pairs := self.scale.misordered_results()):
            return None
        usual, draw = self.scale.usual, self.scale.draw
        if (WIN, LOSS) in pairs or abs(draw) <= min(abs(usual.get(each, inf)) for each in (WIN, LOSS)):
            wrong = [each for each in (WIN, LOSS) if each in usual and each * (usual[each] - draw) <= 0]
        else:
            wrong = [0]
        leaves = (node for node in self.attempt.leaves if self.attempt.result(node) in wrong)
        return next((Finding(Cause.END_MISSCORED, node) for node in leaves), None)

    def _at_root(self) -> Finding | None:
        """Compare the chosen move with the better ones, and descend into the one whose value is wrong."""
        attempt, chosen = self.attempt, self.trace.chosen
        children = {self.trace.move[child]: child for child in attempt.last_visits(0)}
        if all(self.trace.value[child] is None for child in children.values()):
            return None
        better, harmless = attempt.better_moves(), None
        for move, child in children.items():
            direction = TOO_HIGH if move == chosen else TOO_LOW
            if (move == chosen or move in better) and self._is_wrong(child, direction):
                if _is_fault(found := self._descend(child, direction)):
                    return found
                harmless = harmless or found
        if harmless and harmless.cause is Cause.EVALUATION:
            return harmless
        if chosen not in children or self.value(children[chosen]) < self.value(self.best_child(0)):
            return Finding(Cause.WRONG_MOVE, 0)
        if not set(better) & set(children):
            return Finding(Cause.MOVES_UNSEARCHED, 0, better[0])
        # A bound with no search below it came from a cache.
        if harmless and not self.trace.children(harmless.node):
            return Finding(Cause.CACHED_BOUND, harmless.node, attempt.earlier_searches(harmless.node)[-1])
        return Finding(Cause.BOUND_AS_TIE, children[chosen], harmless.node) if harmless else None

    def _is_wrong(self, node: int, direction: int) -> bool:
        """Whether a node's value is missing, or is TOO_HIGH or TOO_LOW as `direction` says."""
        if self.trace.value[node] is None:
            return True
        least, most = self.attempt.worth(self.attempt.state[node], self.attempt.depth[node])
        claim = self.scale.outcome(self.value(node))
        return claim > most if direction == TOO_HIGH else claim < least

    def _descend(self, node: int, direction: int) -> Finding | None:
        """From a node whose value is wrong in this direction, find the node where the error begins."""
        attempt, children = self.attempt, self.attempt.last_visits(node)
        if self.trace.value[node] is None:
            return Finding(Cause.NO_VALUE, node)
        if attempt.result(node) is not None:
            return Finding(Cause.END_NOT_NOTICED if children else Cause.END_MISSCORED, node)
        if not children:
            return self._at_leaf(node, direction)
        if valueless := [child for child in children if self.trace.value[child] is None]:
            return Finding(Cause.NO_VALUE, valueless[0])
        mover = attempt.mover(node)
        claim, best = mover * self.scale.outcome(self.value(node)), self.best_child(node)
        is_from_children = mover * self.scale.outcome(self.value(best)) == claim
        if not is_from_children:
            return self._not_from_children(node, direction)
        if direction == mover:  # too good for the side to move
            return self._descend(best, direction) if self._is_wrong(best, direction) else None
        good = list(self._moves_better_than(node, claim))
        for child in children:
            if self.trace.move[child] in good and self._is_wrong(child, direction):
                return self._descend(child, direction)
        if mover * self.value(node) >= self.true_window(node)[1]:
            return Finding(Cause.BOUND, node)
        return Finding(Cause.MOVES_UNSEARCHED, node, good[0]) if good else None

    def _moves_better_than(self, node: int, claim: int) -> Iterator[int]:
        mover = self.attempt.mover(node)
        for move in self.attempt.moves(node):
            if min(mover * each for each in self.attempt.worth_of_move(node, move)) > claim:
                yield move

    def _not_from_children(self, node: int, direction: int) -> Finding:
        """For a value that no child returned. A fail-hard search may rightly return its α or β."""
        mover, window = self.attempt.mover(node), self.given_window(node)
        value, best = mover * self.value(node), mover * self.value(self.best_child(node))
        low, high = self.true_window(node)
        if window and (best < value == window[0] or best > value == window[1]):
            is_allowed = value <= low if best < value else value >= high
            return Finding(Cause.BOUND if is_allowed else Cause.NARROW_WINDOW, node, int(best > value))
        return Finding(Cause.WRONG_VALUE, node)

    def _at_leaf(self, node: int, direction: int) -> Finding | None:
        """For a wrong value with no search below it: it came from a cache, or from the evaluation."""
        attempt, mover = self.attempt, self.attempt.mover(node)
        for earlier in reversed(attempt.earlier_searches(node)):
            if self.trace.value[earlier] == self.trace.value[node]:
                found = self._descend(earlier, direction)
                if not found or found.cause is not Cause.BOUND:
                    return found
                low, high = self.true_window(node)
                value = mover * self.value(node)
                is_enough = value <= low if direction == mover else value >= high
                return Finding(Cause.BOUND, node) if is_enough else Finding(Cause.CACHED_BOUND, node, earlier)
        return Finding(Cause.FALSE_LEAF if attempt.depth[node] < attempt.plies else Cause.EVALUATION, node)


def _is_fault(finding: Finding | None) -> bool:
    return finding is not None and finding.cause not in (Cause.BOUND, Cause.EVALUATION)
