"""Ways to run a search and read all of its tree, and a second opinion on what the tree should say."""

import os
import subprocess
import sys
from functools import cache
from itertools import product
from pathlib import Path
from random import Random

import pytest
from pytest import approx

from engines.algorithms.depth_first.statistics import stats_of
from engines.catalog import game_named, player_named
from engines.inspection.score import Bound
from engines.inspection.snapshot import OpenNodes, Status
from engines.model.values import WIN
from engines.rules import CHANCE, DRAW, FIRST
from engines.runtime.kernels import can_compile, plain_kernel
from tests.engines.fingerprint import Everything

PROJECT = Path(__file__).parents[2]
TICTACTOE, CONNECT4 = game_named("tictactoe"), game_named("connect4")
ALPHABETAS = [
    f"alphabeta:order={order},equality={equality},fail={fail}"
    for order, equality, fail in product(("natural", "best", "random"), ("prune", "keep"), ("soft", "hard"))
]
DEPTH_FIRST = ["minimax:", "negamax:book=off", *ALPHABETAS]

needs_numba = pytest.mark.skipif(not can_compile(), reason="searches are not compiled here")


def new_search(position, spec, seed=1, kernels=plain_kernel):
    return player_named(spec, position.game).search(position, seed, kernels)


def searched(position, spec, seed=1, kernels=plain_kernel, steps=None):
    search = new_search(position, spec, seed, kernels)
    search.run(steps)
    return search


def whole_tree(search, step=None):
    return search.snapshot(Everything(), step).root


def root_of(search):
    return search.snapshot(OpenNodes()).root


def children_by_name(node):
    return {child.position.last_move_name: child for child in node.children}


def move_name(search):
    return search.position.after(search.decision.move).last_move_name


def random_game(game, seed):
    """Every position of one game of random moves, from the first to the last."""
    chooser, position = Random(seed), game.start()
    while not position.is_over:
        position = position.after(chooser.choice(position.moves))
    return position.lineage()


def awaits_a_move(position):
    return not position.is_over and position.to_move != CHANCE


def random_position(game, seed):
    """One with a move to choose."""
    return Random(seed).choice(list(filter(awaits_a_move, random_game(game, seed))))


def random_positions(game, count):
    """Each is from a game of its own."""
    return [random_position(game, seed) for seed in range(count)]


@cache
def all_tictactoe_positions():
    found, pending = {}, [TICTACTOE.start()]
    while pending:
        position = pending.pop()
        if found.setdefault(position.state, position) is position:
            pending.extend(position.after(move) for move in position.moves)
    return list(found.values())


class Oracle:
    """Expectiminimax as a textbook has it, sharing no code with the searches."""

    def __init__(self, player, evaluate):
        self.player, self.evaluate = player, evaluate
        self._known = {}

    def value(self, position, depth):
        key = (position.state, depth, *position.earlier_keys())
        if key not in self._known:
            self._known[key] = self._work_out(position, depth)
        return self._known[key]

    def _work_out(self, position, depth):
        if position.is_over:
            return {DRAW: 0, self.player: WIN}.get(position.winner, -WIN)
        if depth == 0:
            return self.evaluate(position.state) * (1 if self.player == FIRST else -1)
        if position.to_move == CHANCE:
            values = {roll: self.value(position.after(roll), depth) for roll in position.moves}
            top = position.game.binding.look_up("SURE_WIN")
            return sum(
                position.probability(roll) * (top * decisive(value) or value)
                for roll, value in values.items()
            )
        choose = max if position.to_move == self.player else min
        best = choose(self.value(position.after(move), depth - 1) for move in position.moves)
        return best - decisive(best)


def decisive(value):
    """1 for a proven win, -1 for a proven loss, otherwise 0."""
    return (value > WIN / 2) - (value < -WIN / 2)


def oracle_for(search):
    return Oracle(search.position.to_move, search.evaluation.function)


def assert_score_is_true(score, truth):
    if score.bound is Bound.EXACT:
        assert score.value == approx(truth, rel=0, abs=1e-6)
    elif score.bound is Bound.UPPER:
        assert truth <= score.value + 1e-6
    else:
        assert truth >= score.value - 1e-6


def assert_tree_is_true(node, depth, oracle):
    """Every score at or below `node` is the oracle's, or a bound on it."""
    assert stats_of(node).score or node.status is not Status.SEARCHED
    if stats_of(node).score:
        assert_score_is_true(stats_of(node).score, oracle.value(node.position, depth))
    for child in node.children:
        assert_tree_is_true(child, depth - (node.position.to_move != CHANCE), oracle)


def run_python(*arguments, cwd=PROJECT, **variables):
    """A new process that must succeed. Its output is in the result."""
    result = subprocess.run(
        [sys.executable, *arguments],
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in variables.items()},
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 0, result.stderr
    return result


def late_position(name, seed):
    """With seven cells left in Connect Four, and six in tic-tac-toe."""
    game, random = game_named(name), Random(seed)
    while True:
        position = game.start()
        for _ in range(35 if name == "connect4" else 3):
            going_on = [after for after in map(position.after, position.moves) if not after.is_over]
            if not going_on:
                break
            position = random.choice(going_on)
        else:
            return position
