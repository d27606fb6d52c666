"""The solver as a player: its choice, its tree, and what it says of them."""

import json

import pytest

from engines.algorithms.solver import results, runner
from engines.algorithms.solver.results import exact_results
from engines.algorithms.solver.statistics import Shortcut, solver_stats
from engines.inspection.score import Bound
from engines.inspection.snapshot import OpenNodes, Revisit
from engines.model.values import WIN
from engines.runtime.kernels import best_kernel, plain_kernel
from gameui.launch import main
from tests.engines.algorithms.solver.test_results import HARD, negamax, quiet_position
from tests.engines.helpers import CONNECT4, TICTACTOE, new_search, root_of, searched, whole_tree

FORKED = TICTACTOE.read_position("X../.O./..X")
SMALL = [TICTACTOE.read_position(text) for text in ("X../.../...", "XO./.X./...", "XX./OO./...")] + [
    quiet_position(seed, 30 + seed) for seed in range(8)
]


def true_value(node, max_player):
    outcome, plies = negamax(node.position.game.rules, node.position.state)
    return outcome * (WIN - plies) * (1 if node.position.to_move == max_player else -1)


def outline(root):
    return [(node.path, node.status, node.nodes, node.stats) for node in root.walk()]


@pytest.mark.parametrize("position", SMALL, ids=repr)
def test_every_score_and_bound_in_the_tree_is_true(position):
    root = whole_tree(search := searched(position, "solver"))
    visited = [node for node in root.walk() if not node.is_unsearched]
    assert len(visited) == search.decision.nodes
    assert [child.path for child in root.children] == [(move,) for move in position.moves]
    for node in visited:
        score, truth = node.stats.score, true_value(node, position.to_move)
        assert score.is_exact or len(node.path) > 1
        assert score.bound is Bound.UPPER or truth >= score.value
        assert score.bound is Bound.LOWER or truth <= score.value


def test_compiled_it_grows_the_same_tree():
    for position in (quiet_position(3, 26), quiet_position(2, 9)):
        compiled, plain = (searched(position, "solver", kernels=each) for each in (best_kernel, plain_kernel))
        assert outline(whole_tree(compiled)) == outline(whole_tree(plain))


@pytest.mark.parametrize("position", SMALL, ids=repr)
def test_its_line_wins_fastest_and_loses_slowest_to_the_end(position):
    for move in searched(position, "solver").decision.line:
        found = exact_results(position, kernels=plain_kernel)
        assert found[move].rank == max(each.rank for each in found.values())
        position = position.after(move)
    assert position.is_over


def test_a_reply_can_be_visited_again_and_each_step_is_the_search_as_it_stood():
    search = searched(FORKED, "solver")
    assert any(isinstance(node.path[-1], Revisit) for node in whole_tree(search).walk() if node.path)
    for step in range(1, search.steps + 1, 3):
        shorter = searched(search.position, "solver", steps=step)
        assert outline(whole_tree(search, step)) == outline(whole_tree(shorter))


def test_the_best_line_goes_through_the_best_visit():
    snapshot = searched(FORKED, "solver").snapshot(OpenNodes(whole_levels=2))
    reply = snapshot.root.find(snapshot.path_along(snapshot.line[:2]))
    assert reply.on_best_line
    assert isinstance(reply.path[-1], Revisit)


def test_every_step_and_node_is_explained():
    seen = set()
    for position in (SMALL[1], SMALL[2], quiet_position(3, 26), quiet_position(2, 10), quiet_position(2, 11)):
        search = searched(position, "solver")
        for step in range(1, min(search.steps, 150) + 1):
            snapshot = search.snapshot(OpenNodes(follows_search=True), step)
            node = snapshot.root.find(snapshot.now.path)
            assert search.narrate(snapshot).sentences
            assert search.pseudocode(snapshot, node, snapshot.now).lit is not None
            assert all(search.describe(snapshot, each).sentences for each in (node, *node.children))
        snapshot = search.snapshot(OpenNodes(whole_levels=42))
        for node in snapshot.root.walk():
            assert search.describe(snapshot, node).sentences
            seen.add(solver_stats(node).shortcut)
    assert seen == {None, *Shortcut}


def test_levels_that_were_not_kept_are_searched_again(monkeypatch):
    whole = outline(whole_tree(searched(FORKED, "solver")))
    monkeypatch.setattr(runner, "CAPACITY", 20)
    monkeypatch.setattr(runner, "ROOM_PER_TOP_LEVEL", 0)
    search = searched(FORKED, "solver")
    assert search.footprint < len(whole)
    assert outline(whole_tree(search)) == whole


@pytest.mark.parametrize("position", SMALL[1:5], ids=repr)
def test_a_stopped_search_claims_only_what_it_knows(position):
    truth, total = exact_results(position, kernels=plain_kernel), searched(position, "solver").steps
    for steps in range(1, total, 1 + total // 25):
        search = searched(position, "solver", steps=steps)
        decision, root = search.decision, root_of(search)
        assert decision.stopped_early
        assert "may not be the best" in search.reason()
        if decision.score:
            assert decision.score.bound is Bound.LOWER
            assert decision.score.win_in == truth[decision.move].win_in
        if any(each.win_in == 1 for each in truth.values()):
            assert truth[decision.move].win_in == 1
        for child in root.children:
            report = search.report_on_move(child)
            expected = ("exact", truth[child.move].win_in) if child.is_finished else ("unsolved", None)
            assert (report["bound"], report["win_in"]) == expected


def test_stopped_at_once_it_still_blocks():
    search = new_search(CONNECT4.read_position("17171"), "solver")
    search.stop()
    assert (search.run().move, search.decision.score) == (0, None)


def test_uncompiled_it_says_when_it_gives_up(monkeypatch):
    monkeypatch.setattr(results, "UNCOMPILED_STEPS", 500)
    search = searched(CONNECT4.read_position(HARD), "solver")
    assert search.reason().startswith("This position is beyond the solver while it runs uncompiled")
    assert search.report(root_of(search)) == {"solved": False}


def test_analyse_counts_each_move_from_the_root(capsys):
    position = quiet_position(2, 10)
    assert main(["analyse", "connect4", "--position", position.text, "-p", "solver", "--json"]) == 0
    report, truth = json.loads(capsys.readouterr().out), exact_results(position)
    assert [(each["bound"], each["win_in"]) for each in report["children"]] == [
        ("exact", each.win_in) for each in truth.values()
    ]
    assert report["win_in"] == max(truth.values(), key=lambda each: each.rank).win_in
