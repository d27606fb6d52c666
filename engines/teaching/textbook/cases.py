"""For which x? The ranges of a tree's unknown leaf in which a search goes the same way.

A search does nothing with values but compare them and take means. So it can change course only where a
value that depends on x meets one that does not. Those points are worked out in exact fractions. The real
search is then run at each of them and between each two, and neighbours that agree are joined.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor, isinf
from typing import Any

from engines.algorithms.base import Player, Search
from engines.errors import InputError
from engines.games.tree.nodes import LARGEST_LEAF, MAX_LEVELS, NodePath, TreeNode
from engines.games.tree.rules import node_of, state_at
from engines.games.tree.writing import write_number
from engines.inspection.snapshot import OpenNodes, Status, moves_along
from engines.inspection.words import count_of
from engines.model.game import Position
from engines.rules import FIRST
from engines.runtime.kernels import plain_kernel
from engines.system.background import CancelToken
from engines.teaching.textbook.values import depth_below, stops_at, value_at_stop

MOST_WORK = 150_000  # points to try, times nodes in the tree
Exact = Fraction | float  # a float only if it is infinite


@dataclass(frozen=True)
class Outcome:
    """How one search went."""

    move: str  # empty if chance decides at the root
    leaves: frozenset[NodePath]  # that it read
    pruned: tuple[tuple[str, ...], ...]  # the moves to the top of each branch that it cut


@dataclass(frozen=True)
class Case:
    low: Fraction | None  # None is infinite
    high: Fraction | None
    has_low: bool  # whether that end is part of the range
    has_high: bool
    outcome: Outcome

    def __contains__(self, x: float) -> bool:
        is_above = self.low is None or x > float(self.low) or (self.has_low and x == float(self.low))
        is_below = self.high is None or x < float(self.high) or (self.has_high and x == float(self.high))
        return is_above and is_below

    @property
    def example(self) -> float:
        """A value inside the range, and a whole one if there is one."""
        if self.low is None or self.high is None:
            x = floor(self.low) + 1 if self.low is not None else ceil(self.high or 0) - 1
            return float(min(max(x, -LARGEST_LEAF), LARGEST_LEAF))
        middle = (self.low + self.high) / 2
        return float(round(middle) if self.low < round(middle) < self.high else middle)

    @property
    def condition(self) -> str:
        """Such as "3 < x ≤ 5"."""
        low, high = (_written(end) for end in (self.low, self.high))
        if low == high:
            return f"x = {low}" if low else "any x"
        if not high:
            return f"x {'≥' if self.has_low else '>'} {low}"
        above = f"{low} {'≤' if self.has_low else '<'} " if low else ""
        return f"{above}x {'≤' if self.has_high else '<'} {high}"

    @property
    def summary(self) -> str:
        outcome = self.outcome
        cut = count_of(len(outcome.pruned), "branch", "branches") if outcome.pruned else "nothing"
        move = f"move {outcome.move}, " if outcome.move else ""
        return f"{move}{count_of(len(outcome.leaves), 'leaf', 'leaves')} read, {cut} cut"

    def as_json(self) -> dict[str, Any]:
        return {
            "from": _as_number(self.low),
            "to": _as_number(self.high),
            "from_included": self.has_low,
            "to_included": self.has_high,
            "condition": self.condition,
            "move": self.outcome.move or None,
            "leaves": len(self.outcome.leaves),
            "pruned": [list(moves) for moves in self.outcome.pruned],
        }


def unknown_in(position: Position) -> NodePath | None:
    """The path to x, if this is a textbook tree that has one."""
    return node_of(position.state).unknown if position.game.textbook_style else None


def with_x(position: Position, x: float) -> Position:
    root = node_of(position.state)
    assert root.unknown is not None
    return Position(position.game, state_at(root.with_leaf(root.unknown, x)))


def cases_of(position: Position, player: Player, seed: int, token: CancelToken | None = None) -> list[Case]:
    """From the lowest x to the highest. Raises InputError if the question has no answer here."""
    if "depth" not in player.settings:
        raise InputError(f"ranges of x are for searches that back up values, and not for {player.title}")
    points = _turning_points(player.search(position, seed, plain_kernel))
    ranges: list[tuple[Fraction | None, Fraction | None]] = []
    for low, high in pairwise([None, *points, None]):
        ranges += [(low, high)] if high is None else [(low, high), (high, high)]
    cases: list[Case] = []
    for low, high in ranges:
        if token and token.is_cancelled():
            return []
        is_point = low is not None and low == high
        case = Case(low, high, is_point, is_point, Outcome("", frozenset(), ()))
        outcome = _outcome(player.search(with_x(position, case.example), seed, plain_kernel))
        if cases and cases[-1].outcome == outcome:
            cases[-1] = replace(cases[-1], high=high, has_high=is_point)
        else:
            cases.append(replace(case, outcome=outcome))
    return cases


def _outcome(search: Search) -> Outcome:
    move, position = search.run().move, search.position
    snapshot = search.snapshot(OpenNodes(whole_levels=MAX_LEVELS))
    assert snapshot is not None
    nodes = list(snapshot.root.walk())
    leaves = [node for node in nodes if node.status is Status.SEARCHED and not node.children]
    cuts = sorted(moves_along(node.path) for node in nodes if node.is_unsearched)
    return Outcome(
        position.after(move).last_move_name,
        frozenset(moves_along(node.path) for node in leaves),
        tuple(tuple(position.name_line(path)) for path in cuts),
    )


def _turning_points(search: Search) -> list[Fraction]:
    """Every x at which the search may change course, and some at which it does not."""
    position, depth = search.position, search.player.settings["depth"]
    root = node_of(position.state)
    paths = [path for path, _ in root.walk()]
    depths = range(1, min(depth, max(map(len, paths))) + 1) if search.starts_small else [depth]

    def is_mean(node: TreeNode) -> bool:
        state: tuple[Any, ...] = (node, *position.state[1:])
        return search.role_at(Position(position.game, state)) == "chance"

    models = [_ExactValues(root, each, is_mean) for each in depths]
    points: set[Fraction] = set()
    assert root.unknown is not None
    # Between one mean and the next, values are only passed up, so just one of them depends on x.
    varying = root.unknown
    for length in reversed(range(len(root.unknown))):
        path = root.unknown[:length]
        if is_mean(root.at(path)):
            varying = path
        elif not path or is_mean(root.at(path[:-1])):
            rivals = {value for model in models for value in model.constants_below(path)}
            corners = sorted(points) or [Fraction(0)]
            points |= {x for model in models for x in model.where_equal(varying, rivals, corners)}
            if len(points) * len(paths) > MOST_WORK:
                raise InputError("this tree is too large to try every range of x; make it smaller")
    return sorted(x for x in points if abs(x) <= LARGEST_LEAF)


class _ExactValues:
    """The values of a tree's nodes in a search of one depth, as fractions."""

    def __init__(self, root: TreeNode, depth: int, is_mean: Callable[[TreeNode], bool]) -> None:
        self._root, self._is_mean = root, is_mean
        self._unknown = root.unknown or ()
        self._depths: dict[NodePath, int] = {(): depth}  # left at each node that the search can reach
        for path, node in root.walk():
            if path in self._depths and not stops_at(node, self._depths[path]):
                below = depth_below(node, self._depths[path])
                self._depths |= {(*path, move): below for move in range(len(node.children))}
        self._constants: dict[NodePath, Exact] = {}

    def _varies(self, path: NodePath) -> bool:
        return path == self._unknown[: len(path)] and self._unknown in self._depths

    def _value(self, path: NodePath, x: Fraction = Fraction(0)) -> Exact:
        if path in self._constants:
            return self._constants[path]
        node = self._root.at(path)
        if stops_at(node, self._depths[path]):
            value = x if node.is_unknown else _exact(value_at_stop(node))
        else:
            values = [self._value((*path, move), x) for move in range(len(node.children))]
            if self._is_mean(node):
                odds = [*map(_exact, node.probabilities)] or [Fraction(1, len(values))] * len(values)
                value = sum((p * each for p, each in zip(odds, values, strict=True)), Fraction(0))
            else:
                value = max(values) if node.turn == FIRST else min(values)
        if not self._varies(path):
            self._constants[path] = value
        return value

    def constants_below(self, path: NodePath) -> Iterator[Exact]:
        """The values that are compared below this node, down to the next means, and do not depend on x."""
        if path not in self._depths:
            return
        node = self._root.at(path)
        if node.static is not None:  # moves may be ordered by it
            yield _exact(node.static)
        if not (stops_at(node, self._depths[path]) or self._is_mean(node)):
            for move in range(len(node.children)):
                yield from self.constants_below((*path, move))
        elif not self._varies(path):
            yield self._value(path)

    def where_equal(self, path: NodePath, rivals: set[Exact], corners: list[Fraction]) -> Iterator[Fraction]:
        """The x at which this node's value is one of `rivals`. It is a straight line between `corners`."""
        if not self._varies(path):
            return
        graph = [(x, self._value(path, x)) for x in (corners[0] - 1, *corners, corners[-1] + 1)]
        for (left, low), (right, high) in pairwise(graph):
            for rival in rivals if low != high else ():
                if not isinf(rival):
                    x = left + (right - left) * Fraction(rival - low) / Fraction(high - low)
                    if (x >= left or left < corners[0]) and (x <= right or right > corners[-1]):
                        yield x


def _exact(number: float) -> Exact:
    """The number as it is written: 0.1 is a tenth, and not the float nearest to that."""
    return number if isinf(number) else Fraction(write_number(number))


def _written(end: Fraction | None) -> str:
    if end is None:
        return ""
    decimal = write_number(float(end))
    return (decimal if Fraction(decimal) == end else str(end)).replace("-", "−")


def _as_number(end: Fraction | None) -> float | None:
    return None if end is None else int(end) if end.denominator == 1 else float(end)
