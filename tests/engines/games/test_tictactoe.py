from collections import Counter
from functools import cache
from itertools import product

import pytest

from engines.algorithms.depth_first.statistics import stats_of
from engines.algorithms.direct import first_that_applies
from engines.algorithms.perft import count_sequences
from engines.errors import IllegalError, InputError, UnreadableError
from engines.inspection.score import Bound
from engines.inspection.snapshot import OpenNodes
from engines.rules import DRAW, FIRST, ONGOING, SECOND
from engines.runtime.kernels import best_kernel, plain_kernel
from tests.engines.helpers import (
    ALPHABETAS,
    TICTACTOE,
    Oracle,
    all_tictactoe_positions,
    awaits_a_move,
    children_by_name,
    decisive,
    move_name,
    needs_numba,
    root_of,
    searched,
)

at = TICTACTOE.read_position
ORACLES = {side: Oracle(side, evaluate=None) for side in (FIRST, SECOND)}


def true_value(position, side):
    return ORACLES[side].value(position, 9 - sum(marks.bit_count() for marks in position.state[:2]))


def test_the_rules_give_the_known_numbers_of_positions_and_games():
    @cache
    def results(text):
        position = at(text)
        if position.is_over:
            return Counter([position.winner])
        return sum((results(position.after(move).text) for move in position.moves), Counter())

    assert len(all_tictactoe_positions()) == 5478
    assert results("start") == {FIRST: 131_184, SECOND: 77_904, DRAW: 46_080}


def test_perft_stops_at_a_win():
    assert count_sequences(TICTACTOE.start(), 6, plain_kernel)[0] == 54_720


def test_minimax_visits_and_records_every_node():
    search = searched(TICTACTOE.start(), "minimax", kernels=best_kernel)
    decision = search.decision
    assert (decision.nodes, decision.leaves, decision.depth) == (549_946, 255_168, 9)
    assert (decision.score.text(), decision.score.meaning) == ("0", "a draw")
    assert search.footprint == 549_946

    searched_last = (8, 7, 6, 5, 4, 3, 2)
    opened = frozenset(searched_last[:length] for length in range(len(searched_last)))
    root = search.snapshot(OpenNodes(opened)).root
    assert all(node.recorded for node in root.walk())
    assert stats_of(root.find(searched_last)).score.text() == "+10"
    assert root.nodes == 1 + sum(child.nodes for child in root.children) == 549_946


@needs_numba
@pytest.mark.parametrize("spec", ["minimax", *ALPHABETAS])
def test_every_position_gets_its_true_value_and_a_best_move(spec):
    positions = list(filter(awaits_a_move, all_tictactoe_positions()))
    if spec in ALPHABETAS[1:]:  # the variants of alpha-beta share them out
        positions = positions[ALPHABETAS.index(spec) % 5 :: 5]
    for seed, position in enumerate(positions):
        decision, side = searched(position, spec, seed, best_kernel).decision, position.to_move
        value, after_move = true_value(position, side), true_value(position.after(decision.move), side)
        assert (decision.score.value, decision.score.bound) == (value, Bound.EXACT), position
        assert after_move - decisive(after_move) == value, position


def endings(side, moves_of):
    """How games can end when `side` plays any of `moves_of(position)`, and its opponent anything."""

    @cache
    def after(text):
        position = at(text)
        if position.is_over:
            return {position.winner}
        moves = moves_of(position) if position.to_move == side else position.moves
        assert moves
        return set().union(*(after(position.after(move).text) for move in moves))

    return after("start")


@pytest.mark.parametrize("side", [FIRST, SECOND])
def test_no_move_that_a_rule_of_perfect_suggests_ever_loses(side):
    def suggested(position):
        return first_that_applies(TICTACTOE.strategy, position).suggest(position)

    assert endings(side, suggested) == {side, DRAW}


@pytest.mark.parametrize("side", [FIRST, SECOND])
@pytest.mark.parametrize("spec", ["perfect", "minimax", "negamax", "negamax:book=off"])
def test_never_loses_against_any_line(spec, side):
    def chosen(position):
        if spec == "negamax" and (rule := first_that_applies(TICTACTOE.book, position)):
            return rule.suggest(position)
        kernels = best_kernel if spec == "minimax" else plain_kernel
        return [searched(position, spec, kernels=kernels).decision.move]

    assert endings(side, chosen) == {side, DRAW}


def test_perfect_has_a_move_even_in_positions_it_would_not_have_reached():
    for position in filter(awaits_a_move, all_tictactoe_positions()):
        assert searched(position, "perfect").decision.move in position.moves


@pytest.mark.parametrize(
    ("spec", "text", "rule", "moves"),
    [
        ("perfect", "XX./OO./...", "win", "c1"),
        ("perfect", "XX./.O./...", "block", "c1"),
        ("perfect", "XO./.X./..O", "fork", "a2 a3"),
        ("perfect", "X../.O./..X", "block a fork", "b1 a2 c2 b3"),
        ("perfect", "start", "centre", "b2"),
        ("perfect", "O../.X./...", "opposite corner", "c3"),
        ("perfect", ".../.X./...", "empty corner", "a1 c1 a3 c3"),
        ("perfect", "XOX/.X./OXO", "empty side", "a2 c2"),
        ("negamax", "start", "open in a corner", "a1 c1 a3 c3"),
        ("negamax", ".X./.../...", "reply in the centre", "b2"),
        ("negamax", ".../.X./...", "reply in a corner", "a1 c1 a3 c3"),
    ],
)
def test_says_which_rule_fired_and_lets_the_seed_pick_among_its_moves(spec, text, rule, moves):
    searches = [searched(at(text), spec, seed) for seed in range(30)]
    assert {search.rule.name for search in searches} == {rule}
    assert {move_name(search) for search in searches} == set(moves.split())


@pytest.mark.parametrize("spec", ["minimax", "negamax", *ALPHABETAS])
def test_does_not_dawdle_over_a_win(spec):
    search = searched(at("X../OX./O.."), spec)
    assert (move_name(search), search.decision.score.text()) == ("c3", "+9")
    assert stats_of(children_by_name(root_of(search))["c3"]).score.text() == "+10"


def test_slower_wins_score_less():
    children = children_by_name(root_of(searched(at("X../OX./O.."), "minimax")))
    assert [stats_of(children[name]).score.text() for name in ("b1", "c1", "b3")] == ["+8"] * 3


@pytest.mark.parametrize("spec", ["minimax", "negamax", *ALPHABETAS])
def test_plays_the_longest_defence_when_lost(spec):
    search = searched(at(".X./..X/OOX"), spec)
    assert (move_name(search), search.decision.score.win_in) == ("c1", -4)


@pytest.mark.parametrize("text", ["XX./.O./...", "OO./.X./..X"])
def test_mcts_blocks_from_either_seat(text):
    assert {move_name(searched(at(text), "mcts", seed)) for seed in range(3)} == {"c1"}


def test_exactly_the_positions_that_can_arise_are_accepted():
    accepted = set()
    for cells in product("XO.", repeat=9):
        try:
            accepted.add(at("".join(cells)).state)
        except IllegalError:
            continue
    assert accepted == {position.state for position in all_tictactoe_positions()}


@pytest.mark.parametrize(
    "text", ["x../ox./o..", "X--|OX-|O--", "X__ OX_ O__", "X..OX.O..", "'X../OX./O..'", "X . .\nO X .\nO . ."]
)
def test_positions_are_read_as_people_type_them(text):
    assert (at(text).text, at(text).winner) == ("X../OX./O..", ONGOING)


@pytest.mark.parametrize("text", ["X../OX.", "X./.OX./O..", "X../OX./O../...", "X../QX./O..", "4453"])
def test_other_shapes_are_refused(text):
    with pytest.raises(UnreadableError):
        at(text)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("b2 b2", "move 2: cell b2 is taken"),
        ("d1", "move 1: 'd1' is not a cell"),
        ("1. a1 a2 2. b1 b2 3. c1 c2", "move 6: 'c2' comes after the end"),
    ],
)
def test_a_bad_move_is_named(moves, cause):
    with pytest.raises(InputError, match=cause):
        TICTACTOE.play_moves(TICTACTOE.start(), moves)
