"""What is said of two searches, of a search's root moves, and of a game so far."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from engines.algorithms.depth_first.statistics import stats_of
from engines.catalog import all_games, game_named
from engines.inspection.root_moves import best_first, history, remark, result_of
from engines.inspection.score import Bound
from engines.inspection.snapshot import OpenNodes
from engines.model.game_tree import GameTree
from engines.teaching.advantage import result_value, searched_value
from engines.teaching.comparison import (
    PRESETS,
    caption,
    differences,
    effective_branching,
    presets_for,
    summary,
    technique_presets,
)
from engines.teaching.race import RaceClock, work_of
from tests.engines.helpers import CONNECT4, TICTACTOE, searched

TREE = game_named("tree")
CLASSIC = TREE.read_position("[[3,12,8],[2,4,6],[14,5,2]]")


def with_figures(search, **changes):
    search.decision = replace(search.decision, **changes)
    return search


@given(st.integers(2, 10**9), st.integers(1, 64))
def test_effective_branching_solves_its_equation(nodes, depth):
    b = effective_branching(nodes, depth)
    if nodes <= depth:
        assert b is None
    elif nodes == depth + 1:
        assert b == 1
    else:
        assert (b ** (depth + 1) - 1) / (b - 1) == approx(nodes, rel=1e-6)


def test_effective_branching_of_known_trees():
    assert effective_branching(53, 5) == approx(1.92, abs=0.005)  # 1 + 1.92 + … + 1.92⁵ is about 53
    assert effective_branching(*searched(CONNECT4.start(), "minimax:depth=3").extent()) == pytest.approx(7)
    # 1 + b + b² = 11
    assert effective_branching(*searched(CLASSIC, "alphabeta").extent()) == pytest.approx((41**0.5 - 1) / 2)


def test_a_roll_is_a_level_for_every_search():
    tree = TREE.read_position(
        '[{"chance": [[0.5, [1, 2]], [0.5, [3, 4]]]}, {"chance": [[0.5, [5, 6]], [0.5, [7, 8]]]}]'
    )
    for spec in ("minimax", "deepening:depth=2"):
        assert searched(tree, spec).extent()[1] == 3


def test_the_summary_gives_the_difference_and_never_mixes_compiled_with_uncompiled_time():
    a = with_figures(searched(CLASSIC, "minimax"), seconds=3)
    b = with_figures(searched(CLASSIC, "alphabeta"), seconds=1.5)
    assert summary(a, b) == (
        "Both choose 1, with the same score. B visits 84.6% as many nodes as A, 2 fewer. "
        "B is 2.0 times as fast (both in slow mode)."
    )
    assert summary(a, with_figures(b, compiled=True)).endswith(
        "Only A ran in slow mode, so the times cannot be compared."
    )
    assert summary(with_figures(a, stopped_early=True), b).startswith("A was stopped early")
    assert a.extent() is None
    assert summary(searched(CLASSIC, "random"), b).endswith("A did not search: a rule gave the move.")


def test_the_summary_of_three_names_the_extremes():
    specs = ("minimax", "alphabeta", "alphabeta:order=best")
    three = [with_figures(searched(CLASSIC, spec), seconds=at) for at, spec in enumerate(specs, 1)]
    assert summary(*three).startswith(
        "All choose 1, with the same score. C visits 69.2% as many nodes as A, 4 fewer. "
        "A is 3.0 times as fast as C (all in slow mode)."
    )


RACERS = ["minimax:depth=2", "alphabeta:depth=3", "deepening:depth=3", "mcts:trials=25", "random"]


@given(st.lists(st.sampled_from(RACERS), min_size=2, max_size=3))
def test_a_race_shows_every_step_and_the_least_work_finishes_first(specs):
    searches = [searched(TICTACTOE.play_moves(TICTACTOE.start(), "a1 b2 c3"), spec) for spec in specs]
    clock = RaceClock(searches)
    for index, search in enumerate(searches):
        shown = [clock.step_at(index, tick) for tick in range(1, clock.ticks + 1)]
        assert shown == sorted(shown)
        assert set(shown) == (set(range(1, search.steps + 1)) or {0})
        assert all(clock.tick_of(index, step) == shown.index(step) + 1 for step in range(2, search.steps + 1))
        assert (clock.ends[index] == min(clock.ends)) == (work_of(search) == min(map(work_of, searches)))


@pytest.mark.parametrize("game", [*all_games(), TREE], ids=lambda game: game.name)
def test_each_preset_differs_in_one_thing_only(game):
    assert presets_for(game) == list(PRESETS)
    for preset in PRESETS:
        *_, a, b = players = preset.players(game)
        apart = [name for name in a.settings if a.settings[name] != b.settings.get(name, a.settings[name])]
        assert len({caption(each, players) for each in players}) == len(players)
        assert not a.settings.get("time") and not b.settings.get("time")
        assert len(apart) == (a.algorithm is b.algorithm) or b.algorithm.name == "mcts" != a.algorithm.name


@pytest.mark.parametrize(
    "spec", ["alphabeta:depth=2", "negamax:depth=2", "deepening:depth=3", "mcts:trials=12"]
)
def test_a_moves_history_holds_only_what_was_known_and_ends_with_the_tables_figure(spec):
    search = searched(TICTACTOE.play_moves(TICTACTOE.start(), "a1 b2 c3"), spec)
    trends = search.trends()
    for step in range(1, search.steps + 1):
        snapshot = search.snapshot(OpenNodes(), step)
        hidden_future = {move: [each for each in notes if each[0] <= step] for move, notes in trends.items()}
        for move in best_first(snapshot.root):
            notes = history(snapshot, trends, move, search.stride)
            assert notes == history(snapshot, hidden_future, move, search.stride)
            assert [note.when for note in notes] == sorted({note.when for note in notes})
            if result_of(move).has_result and not snapshot.depth:
                noted, latest = notes[-1].result, result_of(move)
                assert noted == latest or noted.score == latest.score


def test_root_moves_are_ranked_and_a_bound_is_called_one():
    root = searched(CLASSIC, "alphabeta").snapshot(OpenNodes()).root
    rows = [
        (move.path, stats_of(move).score.text(), remark(move, root, final=True)) for move in best_first(root)
    ]
    assert rows == [((0,), "3", "chosen"), ((2,), "2", ""), ((1,), "≤ 2", "not fully checked")]


@pytest.mark.parametrize("spec", ["alphabeta", "mcts:trials=200"])
@pytest.mark.parametrize(("moves", "winner"), [("a1 b1 a2 b2", 1), ("a1 b1 a2 b2 c3", -1)])
def test_a_verdict_is_from_the_first_players_side(spec, moves, winner):
    game_tree = GameTree(TICTACTOE.play_moves(TICTACTOE.start(), moves))
    decision = searched(game_tree.position, spec).decision
    turn = game_tree.play(decision.move)
    assert (searched_value(turn.before, decision), result_value(turn.after)) == (
        (winner, Bound.EXACT),
        winner,
    )


def test_a_search_that_saw_nothing_has_no_verdict():
    for spec in ("alphabeta:depth=1", "random"):
        game_tree = GameTree(TICTACTOE.start())
        decision = searched(game_tree.position, spec).decision
        assert searched_value(game_tree.position, decision) is None


@pytest.mark.parametrize("name", ["connect4", "backgammon", "chess"])
def test_each_technique_can_be_compared_with_its_absence(name):
    presets = technique_presets(game_named(name))
    for preset in presets:
        without, with_it = preset.players(game_named(name))
        (difference,) = differences(with_it, without)
        assert difference.endswith(" = on") and with_it.time_limit is None
    names = {preset.name for preset in presets}
    assert ("Null move" in names, "Star1" in names) == (name == "chess", name == "backgammon")
