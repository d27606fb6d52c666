"""Which order prunes most, and which least? The orders in which alpha-beta reads fewest and most leaves.

"Best move first" is not enough in an uneven tree, where a small branch may be the cheaper way to a cut. But
a node's order does not change what its parent does next, so the leaves read below it depend only on its own
order and on the window that it is given. So dynamic programming finds the answer.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from math import inf
from typing import Any, NamedTuple

from engines.algorithms.base import Player
from engines.algorithms.depth_first.algorithm import ALPHABETA, EQUALITY, FAIL
from engines.catalog import player_named
from engines.errors import InputError
from engines.games.tree.nodes import TreeNode
from engines.games.tree.rules import node_of, state_at
from engines.model.game import Position
from engines.model.values import without_noise
from engines.rules import FIRST
from engines.runtime.kernels import plain_kernel
from engines.system.background import CancelToken
from engines.teaching.textbook.values import depth_below, stops_at, value_at_stop

MOST_WORK = 3_000_000  # for each order: the windows tried at each node, times its branches squared


@dataclass(frozen=True)
class Order:
    position: Position  # the tree, with its branches in this order
    leaves: int  # that the real search reads in it

    def as_json(self) -> dict[str, Any]:
        return {"position": self.position.text, "leaves": self.leaves}


class Orders(NamedTuple):
    given: Order
    best: Order
    worst: Order


def left_to_right(player: Player) -> Player:
    """Alpha-beta in the order written, with this player's depth and conventions where it has them."""
    alphabeta = player_named(ALPHABETA.name, player.game)
    for name in ("depth", EQUALITY.name, FAIL.name):
        if name in player.settings:
            alphabeta = alphabeta.with_setting(name, player.settings[name])
    return alphabeta


def orders_of(position: Position, player: Player, token: CancelToken | None = None) -> Orders:
    """For `left_to_right(player)`. Raises InputError if it cannot search the tree, or that is too large."""
    player = left_to_right(player)

    def searched(root: TreeNode) -> Order:
        reordered = Position(position.game, state_at(root))
        return Order(reordered, player.search(reordered, 0, plain_kernel).run().leaves)

    root = node_of(position.state)
    if not root.children or root.probabilities:
        raise InputError("a search starts where a side has a choice")
    given = searched(root)
    best, worst = (
        searched(_Planner(player, choose, token or CancelToken()).reordered(root)) for choose in (min, max)
    )
    return Orders(given, *(given if each.leaves == given.leaves else each for each in (best, worst)))


class _Plan(NamedTuple):
    leaves: int
    children: tuple[tuple[int, "_Plan"], ...] = ()  # each move that is searched, in order, with its own plan


class _Planner:
    def __init__(self, player: Player, choose: Callable[..., Any], token: CancelToken) -> None:
        """`choose` is min for the fewest leaves, and max for the most."""
        self._choose, self._token, self._work = choose, token, 0
        self._depth: int = player.settings["depth"]
        self._cuts_ties = player.settings[EQUALITY.name] == "prune"
        self._fails_hard = player.settings[FAIL.name] == "hard"
        self._value, self._plan = cache(self._find_value), cache(self._find_plan)

    def reordered(self, root: TreeNode) -> TreeNode:
        return _arranged(root, self._plan(root, self._depth, -inf, inf))

    def _find_value(self, node: TreeNode, depth: int) -> float:
        if stops_at(node, depth):
            return value_at_stop(node)
        values = [self._value(child, depth_below(node, depth)) for child in node.children]
        if node.probabilities:
            return without_noise(sum(p * each for p, each in zip(node.probabilities, values, strict=True)))
        return max(values) if node.turn == FIRST else min(values)

    def _find_plan(self, node: TreeNode, depth: int, alpha: float, beta: float) -> _Plan:
        if stops_at(node, depth):
            return _Plan(1)
        self._work += len(node.children) ** 2
        if self._work > MOST_WORK or self._token.is_cancelled():
            raise InputError("this tree is too large to try every order; make it smaller")
        if node.probabilities:  # every outcome is searched, with an open window
            plans = [self._plan(child, depth, -inf, inf) for child in node.children]
            return _joined(_Plan(0), list(enumerate(plans)))
        return self._plan_choice(node, depth - 1, alpha, beta)

    def _plan_choice(self, node: TreeNode, depth: int, alpha: float, beta: float) -> _Plan:
        """Values are turned round for MIN, so that the side to move always raises its own bound."""
        sign = 1 if node.turn == FIRST else -1
        first_bound, limit = (alpha, beta) if sign > 0 else (-beta, -alpha)
        values = [sign * self._returned(child, depth, alpha, beta) for child in node.children]
        cutting = [
            m for m, value in enumerate(values) if value > limit or (self._cuts_ties and value == limit)
        ]
        others = [move for move in range(len(values)) if move not in cutting]

        def step(move: int, bound: float) -> tuple[int, _Plan]:
            window = (bound, beta) if sign > 0 else (alpha, -bound)
            return move, self._plan(node.children[move], depth, *window)

        # An "idle" move does not raise the bound. It costs most if it is searched as early as possible, and
        # least if it comes last, where a cut may skip it.
        def idle_now(moves: list[int], bound: float) -> list[tuple[int, _Plan]]:
            return [step(move, bound) for move in moves] if self._choose is max else []

        def finished(plan: _Plan, bound: float) -> _Plan:
            done = {move for move, _ in plan.children}
            return _joined(plan, [step(move, bound) for move in others if move not in done])

        def total(plan: _Plan) -> int:
            """With the cost of the idle moves that are left to the end."""
            if cutting or self._choose is max:
                return plan.leaves
            return finished(plan, max(first_bound, *values)).leaves

        # For each value of the bound, the chosen way to raise it that far.
        idle = [move for move in others if values[move] <= first_bound]
        ways = {first_bound: _joined(_Plan(0), idle_now(idle, first_bound))}
        for bound in sorted({values[move] for move in others} - {values[move] for move in idle}):
            options = []
            for before, plan in ways.items():
                passed = [move for move in others if before < values[move] <= bound]
                for move in (each for each in passed if values[each] == bound):
                    rest = idle_now([each for each in passed if each != move], bound)
                    options.append(_joined(plan, [step(move, before), *rest]))
            ways[bound] = self._choose(options, key=total)
        if not cutting:
            return finished(ways[max(ways)], max(ways))
        endings = (_joined(plan, [step(move, bound)]) for bound, plan in ways.items() for move in cutting)
        chosen: _Plan = self._choose(endings, key=total)
        return chosen

    def _returned(self, child: TreeNode, depth: int, alpha: float, beta: float) -> float:
        """The value that a child returns, as far as the cuts depend on it.

        Under fail-soft its true value will do, since a value outside the window is returned outside it too.
        """
        value = self._value(child, depth)
        is_clamped = self._fails_hard and not (stops_at(child, depth) or child.probabilities)
        return min(max(value, alpha), beta) if is_clamped else value


def _joined(plan: _Plan, steps: list[tuple[int, _Plan]]) -> _Plan:
    return _Plan(plan.leaves + sum(each.leaves for _, each in steps), (*plan.children, *steps))


def _arranged(node: TreeNode, plan: _Plan) -> TreeNode:
    """The branches that are cut come last, as they were."""
    searched = {move: _arranged(node.children[move], below) for move, below in plan.children}
    cut = [child for move, child in enumerate(node.children) if move not in searched]
    return replace(node, children=(*searched.values(), *cut))
