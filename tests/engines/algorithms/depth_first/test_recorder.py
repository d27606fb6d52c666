"""A recorded node is a visit, and recording never changes a result."""

from math import inf, nextafter

import pytest

from engines.algorithms.depth_first import recorder
from engines.algorithms.depth_first.bounds import MAX
from engines.algorithms.depth_first.nodes import (
    DepthFirst,
    cut,
    enter,
    expand,
    is_better,
    is_leaf,
    leaf_value,
    leave,
    play,
    play_again,
    prefer,
    role_at,
)
from engines.algorithms.depth_first.runner import DepthFirstSearch
from engines.algorithms.depth_first.statistics import stats_of
from engines.catalog import game_named, player_named
from engines.inspection.snapshot import OpenNodes, Revisit, Status
from engines.model.values import away_from_zero, toward_zero
from engines.runtime.kernels import plain_kernel
from tests.engines.helpers import (
    CONNECT4,
    assert_tree_is_true,
    oracle_for,
    random_positions,
    searched,
    whole_tree,
)


def scout(search: DepthFirst, ply: int, depth: int, alpha: float, beta: float) -> float:
    """Principal variation search: each later move gets an empty window, and a real one if it beats that."""
    enter(search, ply, alpha, beta)
    if is_leaf(search, depth):
        return leave(search, ply, leaf_value(search, ply))
    role, alpha, beta = role_at(search, ply), away_from_zero(alpha), away_from_zero(beta)
    best = -inf if role == MAX else inf
    for move in range(expand(search, ply)):
        play(search, ply, move)
        narrow = (alpha, nextafter(alpha, inf)) if role == MAX else (nextafter(beta, -inf), beta)
        value = scout(search, ply + 1, depth - 1, *(narrow if move else (alpha, beta)))
        if move and alpha < value < beta:
            play_again(search, ply)
            value = scout(search, ply + 1, depth - 1, alpha, beta)
        if is_better(role, value, best):
            best = value
            prefer(search, ply, move)
        alpha, beta = (max(alpha, best), beta) if role == MAX else (alpha, min(beta, best))
        if alpha >= beta:
            cut(search, ply, recorder.WINDOW_CLOSED)
            break
    return leave(search, ply, toward_zero(best))


class ScoutSearch(DepthFirstSearch):
    algorithm = scout
    has_window = True


def scouted(position, depth=3, steps=None):
    search = ScoutSearch(position, player_named(f"alphabeta:depth={depth}", position.game), 1, plain_kernel)
    search.run(steps)
    return search


def facts(root):
    return [
        (node.path, node.status, stats_of(node).score, node.best_visit, node.on_best_line)
        for node in root.walk()
    ]


def revisits(root):
    return [node for node in root.walk() if node.path and isinstance(node.path[-1], Revisit)]


def test_a_move_that_is_tried_twice_has_two_nodes():
    tree = game_named("tree").read_position("[[3, 4], [7, 5]]")
    first, tried, again = whole_tree(scouted(tree, 2)).children
    assert [(each.path, stats_of(each).score.text()) for each in (first, again)] == [
        ((0,), "3"),
        ((Revisit(1, 2),), "5"),
    ]
    assert (tried.path, tried.move, again.move) == ((1,), 1, 1)
    assert [each.on_best_line for each in (first, tried, again)] == [False, False, True]


def test_it_rewinds_to_what_it_knew_at_every_step():
    """A search that was stopped at a step holds nothing from after it."""
    position = CONNECT4.read_position("747413544773")
    whole = scouted(position)
    assert revisits(whole_tree(whole))
    assert_tree_is_true(whole_tree(whole), 3, oracle_for(whole))
    for step in range(1, whole.steps):
        then = whole_tree(whole, step)
        assert facts(then) == facts(whole_tree(scouted(position, steps=step)))
        statuses = [node.status for node in then.walk()]
        assert 2 * statuses.count(Status.SEARCHED) + statuses.count(Status.SEARCHING) == step


@pytest.mark.parametrize("limit", ["runner.CAPACITY", "recorder.MAX_REVISITS"])
def test_revisits_that_were_not_recorded_are_found_by_searching_again(monkeypatch, limit):
    whole = whole_tree(scouted(CONNECT4.start(), 4))
    path = max(revisits(whole), key=lambda node: len(node.path)).path
    with monkeypatch.context() as patch:
        patch.setattr(f"engines.algorithms.depth_first.{limit}", 8 if "CAPACITY" in limit else 1)
        plain_kernel.cache_clear()
        cramped = scouted(CONNECT4.start(), 4)
        assert len(revisits(cramped.snapshot(OpenNodes(line_levels=0)).root)) < len(revisits(whole))
    plain_kernel.cache_clear()
    opened = cramped.snapshot(OpenNodes(frozenset(path[:end] for end in range(len(path))))).root
    assert stats_of(opened.find(path)).score == stats_of(whole.find(path)).score


@pytest.mark.parametrize("game", ["connect4", "checkers"])
def test_a_search_goes_the_same_way_with_nothing_recorded(monkeypatch, game):
    def outcome(position):
        search = searched(position, "deepening:depth=4")
        return search.decision.line, search.decision.nodes, search.steps, search.footprint

    positions = random_positions(game_named(game), 4)
    recorded = [outcome(position) for position in positions]
    monkeypatch.setattr("engines.algorithms.depth_first.deepening.runner.DeepeningSearch.share_of_room", 0)
    for position, (*results, size) in zip(positions, recorded, strict=True):
        *unrecorded, smaller = outcome(position)
        assert unrecorded == results and smaller < size
