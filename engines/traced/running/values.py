"""Finishes a trace: picks the value out of what each call returned, and drops calls that were no visits."""

from collections import Counter
from collections.abc import Callable
from functools import cache, reduce
from itertools import islice
from math import isnan
from numbers import Integral, Real
from typing import Any

from engines.model.game import Position
from engines.traced.trace import Flag, Trace

SAMPLE = 3000  # nodes: enough to see which part of a tuple is backed up


class ValueFinder:
    """In a pair such as `(column, score)`, the value is the number that parents take from their children.

    What one search shows is remembered, since the next may be too small to tell.
    """

    def __init__(self) -> None:
        self._votes: Counter[tuple[int, int]] = Counter()  # by a tuple's length and a place in it
        self._negations = 0
        self.move_places: set[object] = set()  # in the tuple that the search answers with

    def finish(self, trace: Trace, root: Position, has_helper_nodes: bool) -> None:
        returned: list[Any] = trace.value
        families = _families(trace)
        self._vote(returned, families, trace.move)
        ranked = sorted(self._votes, key=lambda each: (each[1] not in self.move_places, self._votes[each]))
        places = dict(ranked)

        def value_in(result: Any) -> float | None:
            if isinstance(result, tuple):
                result = result[places[len(result)]] if len(result) in places else None
            return number_in(result)

        trace.value = values = [each if type(each) is int else value_in(each) for each in returned]
        for parent, children in families.items():
            below = [value for child in children if (value := values[child]) is not None]
            if below and parent and values[parent]:
                self._negations += (values[parent] == -min(below)) - (
                    values[parent] in (min(below), max(below))
                )
        trace.negates = self._negations > 0
        # A function that is called only at the root may have returned just a move, such as 4 or (1, 2).
        at_root = [values[child] for child in _root_children(trace)]
        if trace.function[0] not in trace.function[1:] and not _is_backed_up(values[0], at_root):
            values[0] = None
        if has_helper_nodes:
            _keep_only(trace, _is_visit(trace, root))

    def _vote(self, returned: list[Any], families: dict[int, list[int]], moves: list[int]) -> None:
        for parent, children in families.items():
            for child in children:
                if not isinstance(result := returned[child], tuple):
                    continue
                for place, part in enumerate(result):  # a leaf has a value, but often no move
                    self._votes[len(result), place] += -3 if number_in(part) is None else 0
            if isinstance(result := returned[parent], tuple) and parent:
                for place, part in enumerate(result):
                    below = [_part(returned[child], len(result), place) for child in children]
                    self._votes[len(result), place] += 2 if _is_backed_up(number_in(part), below) else -1
                    self._votes[len(result), place] -= 2 * any(number_in(part) == moves[c] for c in children)
            for length in {len(each) for child in children if isinstance(each := returned[child], tuple)}:
                for place in range(length):  # a stand-in for "no move" never varies
                    varies = len({_part(returned[child], length, place) for child in children}) > 1
                    self._votes[length, place] += varies


def number_in(value: Any) -> float | None:
    """A truth value is no number."""
    if value is None or type(value) is int:  # the usual cases, and the tests below are slow
        return value
    if isinstance(value, bool) or not isinstance(value, Real):
        return None
    if isinstance(value, Integral):
        return int(value)
    return None if isnan(value) else float(value)


def move_with_root_value(trace: Trace) -> int | None:
    """The first move with the root's value. With pruning, a later equal value may be a bound."""
    if (value := trace.value[0]) is None:
        return None
    wanted = -value if trace.negates else value
    children = [child for child in _root_children(trace) if trace.value[child] is not None]
    nearest = min(children, key=lambda child: _distance(trace.value[child] or 0, wanted), default=None)
    return None if nearest is None else trace.move[nearest]


def _distance(one: float, other: float) -> float:
    return 0 if one == other else abs(one - other)


def _root_children(trace: Trace) -> list[int]:
    return [node for node, parent in enumerate(trace.parent) if parent == 0]


def _families(trace: Trace) -> dict[int, list[int]]:
    """For the first few thousand nodes: each parent's children that the search returned from."""
    families: dict[int, list[int]] = {}
    for node in range(1, min(len(trace), SAMPLE)):
        if not trace.flags[node] & (Flag.SCORED_BY_PARENT | Flag.UNFINISHED).value:
            families.setdefault(trace.parent[node], []).append(node)
    return families


def _part(result: Any, length: int, place: int) -> float | None:
    if isinstance(result, tuple):
        return number_in(result[place]) if len(result) == length else None
    return number_in(result)


def _is_backed_up(value: float | None, below: list[float | None]) -> bool:
    numbers = [each for each in below if each is not None]
    return bool(numbers) and value in (min(numbers), max(numbers), -min(numbers))


def _is_visit(trace: Trace, root: Position) -> Callable[[int], bool]:
    """A test of which nodes to keep. A helper's call is one only if the search was not called there too."""
    by_helper = Flag.SCORED_BY_PARENT.value
    searched = [node for node in range(1, len(trace)) if not trace.flags[node] & by_helper]
    searched_moves = {(trace.parent[node], trace.move[node]) for node in searched}
    parents = {trace.parent[node] for node in searched}
    all_parents = set(trace.parent)
    leaves = (node for node in searched if node not in parents)
    searches_ends = any(trace.position(root, node).is_over for node in islice(leaves, 200))
    last_calls: dict[tuple[int, int], int] = {}
    for node in range(1, len(trace)):
        move = trace.parent[node], trace.move[node]
        if move not in searched_moves and (trace.value[node] is not None or move not in last_calls):
            last_calls[move] = node

    @cache
    def after(position: Position, move: int) -> Position:
        """Positions with one state are merged, so that the rules are asked about each only once."""
        reached = position.after(move)
        return positions.setdefault(reached.state, reached)

    positions: dict[tuple[int, ...], Position] = {}

    def is_visit(node: int) -> bool:
        if not trace.flags[node] & by_helper or node in all_parents:
            return True
        if last_calls.get((trace.parent[node], trace.move[node])) != node:
            return False
        if trace.value[node] is not None and trace.parent[node] not in parents:
            return True
        return not searches_ends and reduce(after, trace.path(node), root).is_over

    return is_visit


def _keep_only(trace: Trace, is_kept: Callable[[int], bool]) -> None:
    numbers = {-1: -1}
    for node, parent in enumerate(trace.parent):
        if parent in numbers and is_kept(node):
            numbers[node] = len(numbers) - 1
    kept = list(numbers)[1:]
    for name in Trace.NODE_COLUMNS:
        column = getattr(trace, name)
        setattr(trace, name, [column[node] for node in kept])
    trace.parent = [numbers[parent] for parent in trace.parent]
    trace.boards = {numbers[node]: text for node, text in trace.boards.items() if node in numbers}
