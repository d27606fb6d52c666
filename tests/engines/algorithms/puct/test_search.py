"""The search with a network: its formula, its steps, and what it says of them."""

import re
from math import sqrt

import pytest
from pytest import approx

from engines.algorithms.mcts import runner as monte_carlo
from engines.algorithms.mcts import tree as mcts_tree
from engines.algorithms.mcts.snapshot import Phase
from engines.algorithms.puct.network import predict
from engines.catalog import game_named, player_named
from engines.errors import InputError
from engines.inspection.snapshot import OpenNodes
from engines.runtime.kernels import PlainKernel, best_kernel
from tests.engines.algorithms.puct.helpers import random_network, searched_with
from tests.engines.fingerprint import Everything
from tests.engines.helpers import (
    CONNECT4,
    TICTACTOE,
    needs_numba,
    random_positions,
    root_of,
    searched,
    whole_tree,
)

FOLLOWING = OpenNodes(line_levels=0, follows_search=True)
CASES = [
    (TICTACTOE.read_position("X../.O./..X"), "trials=20,c=2"),
    (TICTACTOE.read_position("XO./.X./..O"), "trials=20,solver=on"),
    (CONNECT4.read_position("44455"), "trials=10,c=0.3"),
]
in_each_case = pytest.mark.parametrize(("position", "options"), CASES, ids=[each for _, each in CASES])


def outline(root):
    return [(node.path, node.status, node.child_count, node.stats) for node in root.walk()]


def by_the_formula(parent, child, c):
    """As docs/algorithms/puct.md prints it."""
    if child.stats.samples:
        mean = child.stats.wins / child.stats.visits
    elif parent.stats.samples:
        mean = 1 - parent.stats.mean if parent.path else parent.stats.mean
    else:
        mean = 0.5
    return mean + c * child.stats.prior * sqrt(max(1, parent.stats.samples)) / (1 + child.stats.samples)


@pytest.mark.parametrize("game", [TICTACTOE, CONNECT4], ids=lambda game: game.name)
def test_selection_follows_the_printed_formula_in_random_trees(game):
    choices = 0
    for seed, position in enumerate(random_positions(game, 4)):
        c = 0.3 + seed
        search = searched_with(random_network(game, seed), position, f"trials=30,c={c}")
        for trial in range(30):
            node = search.snapshot(FOLLOWING, 4 * trial + 1).root
            for move in search.snapshot(FOLLOWING, 4 * trial + 2).now.path:
                scores = {child.move: by_the_formula(node, child, c) for child in node.children}
                assert move == max(scores, key=scores.get)
                node, choices = next(child for child in node.children if child.move == move), choices + 1
    assert choices > 200


@pytest.mark.parametrize("kernels", [PlainKernel, pytest.param(best_kernel, marks=needs_numba)])
def test_the_forward_pass_of_a_search_agrees_with_numpy(kernels):
    network = random_network(CONNECT4, 1)
    for position in random_positions(CONNECT4, 12):
        search = searched_with(network, position, "trials=1", kernels)
        assert search.decision.compiled == (kernels is best_kernel)
        root = root_of(search)
        assert [child.stats.prior for child in root.children] == approx(
            predict(network, position)[0], abs=1e-4
        )
        tried = root.find(search.decision.line[:1])
        assert tried.stats.prior == max(child.stats.prior for child in root.children)
        if not tried.position.is_over:
            assert tried.stats.mean == approx(1 - predict(network, tried.position)[1], abs=1e-4)


@needs_numba
@pytest.mark.parametrize("options", ["trials=150", "trials=150,solver=on,c=3"])
def test_compiled_and_uncompiled_trees_are_the_same_to_the_last_bit(options):
    position = CONNECT4.read_position("4453352")
    plain, compiled = (searched(position, f"puct:{options}", 1, each) for each in (PlainKernel, best_kernel))
    assert compiled.decision.compiled and not plain.decision.compiled
    assert outline(whole_tree(plain)) == outline(whole_tree(compiled))


def test_an_untrained_network_has_no_opinions_but_still_finds_a_win():
    search = searched(TICTACTOE.read_position("XX./OO./..."), "puct:network=none,trials=40")
    assert [child.stats.prior for child in root_of(search).children] == approx([0.2] * 5)
    assert search.decision.move == 2


def states_forwards_and_backwards(search, monkeypatch):
    def state_at(step):
        snapshot = search.snapshot(Everything(follows_search=True), step)
        return snapshot.now, snapshot.line, outline(snapshot.root)

    steps = range(1, search.steps + 1)
    monkeypatch.setattr(monte_carlo, "SECONDS_TO_UNDO_A_TRIAL", 1e9)
    forwards = list(map(state_at, steps))
    monkeypatch.setattr(monte_carlo, "SECONDS_TO_UNDO_A_TRIAL", 0)
    monkeypatch.setattr(monte_carlo, "SECONDS_TO_COPY_A_NODE", 0)
    return forwards, list(map(state_at, reversed(steps)))[::-1]


@in_each_case
def test_a_step_reached_backwards_equals_that_step_reached_forwards(position, options, monkeypatch):
    search = searched_with(random_network(position.game, 2), position, options)
    forwards, backwards = states_forwards_and_backwards(search, monkeypatch)
    assert forwards == backwards


def test_trials_go_on_in_a_full_tree(monkeypatch):
    monkeypatch.setattr(mcts_tree, "CAPACITY", 30)
    search = searched_with(random_network(CONNECT4, 2), CONNECT4.start(), "trials=12", PlainKernel)
    assert (search.decision.trials, len(list(whole_tree(search).walk()))) == (12, 29)
    forwards, backwards = states_forwards_and_backwards(search, monkeypatch)
    assert forwards == backwards


def test_a_new_nodes_moves_and_priors_appear_when_it_is_evaluated():
    search = searched(CONNECT4.start(), "puct5")
    shots = [search.snapshot(Everything(), step) for step in range(17, 21)]
    assert [each.now.phase for each in shots] == [Phase.SELECT, Phase.EXPAND, Phase.EVALUATE, Phase.BACK_UP]
    leaves = [each.root.find(shots[-1].now.path) for each in shots]
    assert [(len(leaf.children), leaf.stats.samples) for leaf in leaves] == [(0, 0), (0, 0), (7, 0), (7, 1)]
    assert len({leaf.stats.prior for leaf in leaves}) == 1
    assert sum(child.stats.prior for child in leaves[-1].children) == approx(1)
    assert [search.pseudocode(each, each.root, each.now).lit for each in shots] == [1, 2, 3, 4]
    assert not any(each.now.playout or each.now.is_playing_out for each in shots)


@in_each_case
def test_the_words_give_each_nodes_own_numbers_and_the_move_that_is_then_taken(position, options):
    search = searched_with(random_network(position.game, 3), position, options)
    c, formulas = search.player.settings["c"], 0
    for step in range(1, search.steps + 1):
        snapshot = search.snapshot(FOLLOWING, step)
        story = search.narrate(snapshot)
        assert story.title.lower().startswith(snapshot.now.phase)
        if snapshot.now.phase is Phase.SELECT:
            (chosen,) = (bar.path for bar in story.chart.bars if bar.is_chosen)
            assert chosen == search.snapshot(FOLLOWING, step + 1).now.path
        for node in snapshot.root.walk():
            text = search.describe(snapshot, node).text
            if found := re.search(r"= (\S+) \+ (\S+)·(\S+)·√(\d+) / \(1 \+ (\d+)\) = .*? = (\S+) ", text):
                mean, shown_c, prior, total, visits, result = map(float, found.groups())
                assert (shown_c, visits) == (c, node.stats.samples)
                assert result == approx(mean + c * prior * sqrt(total) / (1 + visits), abs=1e-3)
                assert result == approx(by_the_formula(snapshot.parent_of(node), node, c), abs=1e-4)
                formulas += 1
    assert formulas > 20


def test_the_map_reads_the_same_priors():
    search = searched(CONNECT4.start(), "puct8")
    with search.columns(OpenNodes(map_root=())) as (snapshot, columns):
        moves = columns.children([columns.root]).node
        assert list(columns.priors(moves)) == [child.stats.prior for child in snapshot.root.children]


def test_a_game_without_a_network_is_refused():
    with pytest.raises(InputError, match="puct does not play chess, which has no network"):
        player_named("puct", game_named("chess"))
