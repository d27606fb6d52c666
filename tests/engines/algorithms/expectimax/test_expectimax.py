"""Expectimax, against a recomputation that shares no code with it."""

import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from engines.algorithms.depth_first.statistics import score_of
from engines.catalog import game_named
from engines.inspection.snapshot import OpenNodes
from engines.rules import CHANCE, DRAW, FIRST
from engines.runtime.kernels import best_kernel
from engines.teaching.comparison import presets_for
from tests.engines.helpers import (
    CONNECT4,
    TICTACTOE,
    children_by_name,
    late_position,
    move_name,
    needs_numba,
    random_positions,
    root_of,
    searched,
    whole_tree,
)

TREE = game_named("tree")
TRAP = ".X./.../.OX"
lists = st.lists(
    st.recursive(st.integers(-9, 9), lambda tree: st.lists(tree, min_size=1, max_size=3), max_leaves=8),
    min_size=1,
    max_size=3,
)


def on_paper(tree, choose, chooses=True):
    if isinstance(tree, int):
        return Fraction(tree)
    values = [on_paper(child, choose, not chooses) for child in tree]
    return choose(values) if chooses else sum(values) / len(values)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(lists, st.sampled_from([max, min]))
def test_a_textbook_tree_gets_the_value_and_move_worked_out_on_paper(tree, choose):
    search = searched(TREE.read_position(f"{'MIN ' if choose is min else ''}{tree}"), "expectimax")
    values = [on_paper(child, choose, False) for child in tree]
    assert [score_of(each).value for each in root_of(search).children] == approx(list(map(float, values)))
    assert search.decision.move == values.index(choose(values))
    assert all(score_of(node).is_exact for node in whole_tree(search).walk())


def expected(position, side, evaluation, depth):
    if position.is_over:
        return {DRAW: 0, side: 1}.get(position.winner, -1)
    if depth == 0:
        value = evaluation.function(position.state) * (1 if side == FIRST else -1)
        return value / (abs(value) + evaluation.half) if evaluation.half else value
    is_roll = position.to_move == CHANCE
    values = [
        expected(position.after(move), side, evaluation, depth - (not is_roll)) for move in position.moves
    ]
    if is_roll:
        return sum(
            position.probability(roll) * value for roll, value in zip(position.moves, values, strict=True)
        )
    return max(values) if position.to_move == side else sum(values) / len(values)


def positions_to_check():
    yield from ((each, 4) for each in random_positions(TICTACTOE, 4))
    yield from ((each, 3) for each in (*random_positions(CONNECT4, 2), late_position("connect4", 1)))
    yield game_named("backgammon").read_position("/38AAABEAAAAAA 21"), 2


@pytest.mark.parametrize(("position", "depth"), list(positions_to_check()))
def test_in_a_real_game_no_mean_is_shown_or_explained_as_a_proof(position, depth):
    search = searched(position, f"expectimax:depth={depth}")
    for move in root_of(search).children:
        value = expected(move.position, position.to_move, search.player.evaluation, depth - 1)
        assert min(max(score_of(move).value, -1), 1) == approx(value)
    snapshot = search.snapshot(OpenNodes(whole_levels=2))
    for node in snapshot.root.walk():
        score, text = score_of(node), search.describe(snapshot, node).text
        if node.child_count and search.role_at(node.position) == "chance":
            assert score.estimated and score.win_in is None and abs(score.card) < 1
            assert "mean" in text and not re.search("a win|a loss|a draw|best move", text)
    if not position.after(search.decision.move).is_over:
        assert not re.search("whatever|wins within|loses|leads to a draw", search.reason())


def test_every_step_is_told_and_lights_a_line():
    search = searched(TREE.read_position("[[1, [2, 3]], [4, 5]]"), "expectimax")
    for step in range(1, search.steps + 1):
        snapshot = search.snapshot(OpenNodes(follows_search=True), step)
        assert "MIN takes" not in search.narrate(snapshot).text
        assert (
            search.pseudocode(snapshot, snapshot.root.find(snapshot.now.path), snapshot.now).lit is not None
        )


def test_it_sets_a_trap_that_minimax_knows_to_lose():
    (preset,) = (each for each in presets_for(TICTACTOE) if each.name == "Traps")
    careful, hopeful = (searched(TICTACTOE.read_position(TRAP), spec) for spec in preset.specs)
    assert (move_name(careful), move_name(hopeful)) == ("a1", "b2")
    assert careful.decision.score.meaning == "a draw"
    assert score_of(children_by_name(root_of(careful))["b2"]).win_in < 0
    scores = {name: score_of(node).value for name, node in children_by_name(root_of(hopeful)).items()}
    assert (scores["b2"], scores["c1"], scores["a1"]) == approx((8 / 15, 2 / 5, 2 / 15))
    replies = children_by_name(root_of(searched(hopeful.position.after_typed("b2"), "minimax")))
    assert [name for name, node in replies.items() if score_of(node).value > 0] == ["c1"]


@needs_numba
def test_compiled_it_grows_the_same_tree():
    position = CONNECT4.play_moves(CONNECT4.start(), "4 4 3 3")
    plain, compiled = (
        searched(position, "expectimax:depth=3", **how) for how in ({}, {"kernels": best_kernel})
    )
    assert compiled.decision.compiled
    values = [[score_of(node).value for node in whole_tree(each).walk()] for each in (plain, compiled)]
    assert values[0] == values[1]
