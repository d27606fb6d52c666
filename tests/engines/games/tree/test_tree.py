"""The textbook tree: its text, its generator, and every search of it against a plain recursion."""

import json
from math import ceil, floor, inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.algorithms.depth_first.statistics import stats_of
from engines.algorithms.sampling import tally_at
from engines.catalog import game_named, player_named
from engines.errors import InputError
from engines.games.tree.generating import random_tree
from engines.games.tree.nodes import LARGEST_LEAF, MAX_LEVELS
from engines.inspection.score import Bound, plain_number
from engines.inspection.snapshot import OpenNodes, Status, with_unvisited
from engines.runtime.kernels import best_kernel, plain_kernel
from engines.runtime.warm_up.background_compiler import BackgroundCompiler
from gameui.launch import main

TREE = game_named("tree")
WHOLE = OpenNodes(whole_levels=MAX_LEVELS)
SWITCHES = [
    f"alphabeta:order={order},equality={equality},fail={fail}"
    for order in ("natural", "best", "random")
    for equality in ("prune", "keep")
    for fail in ("soft", "hard")
]

leaves = st.integers(-4, 4) | st.sampled_from([0.5, -2.25, LARGEST_LEAF, -LARGEST_LEAF])
branches = st.recursive(
    leaves,
    lambda inner: (
        st.lists(inner, min_size=1, max_size=3)
        | st.builds(lambda one, other: {"chance": [[0.25, one], [0.75, other]]}, inner, inner)
    ),
    max_leaves=10,
)
trees = st.lists(branches, min_size=1, max_size=3)


def searched(tree, spec="alphabeta", seed=1):
    position = TREE.read_position(tree if isinstance(tree, str) else json.dumps(tree))
    search = player_named(spec, TREE).search(position, seed, plain_kernel)
    return search.run(), search.snapshot(WHOLE)


def true_value(tree, maximizing=True):
    if isinstance(tree, dict):
        return sum(odds * true_value(each, maximizing) for odds, each in tree["chance"])
    if isinstance(tree, list):
        return (max if maximizing else min)(true_value(each, not maximizing) for each in tree)
    return tree


def true_value_at(tree, path, maximizing):
    for move in path:
        if isinstance(tree, dict):
            tree = tree["chance"][move][1]
        else:
            tree, maximizing = tree[move], not maximizing
    return true_value(tree, maximizing)


def leaves_read(tree, cuts_ties, read, path=(), maximizing=True, alpha=-inf, beta=inf):
    """Alpha-beta as a textbook prints it, noting the way to each leaf in `read`."""
    if isinstance(tree, dict):
        return sum(
            odds * leaves_read(each, cuts_ties, read, (*path, move), maximizing)
            for move, (odds, each) in enumerate(tree["chance"])
        )
    if not isinstance(tree, list):
        read.append(path)
        return tree
    values = []
    for move, each in enumerate(tree):
        values.append(leaves_read(each, cuts_ties, read, (*path, move), not maximizing, alpha, beta))
        alpha, beta = (max(alpha, *values), beta) if maximizing else (alpha, min(beta, *values))
        if alpha > beta or (cuts_ties and alpha == beta):
            break
    return max(values) if maximizing else min(values)


def test_the_classic_tree_from_the_command_line(capsys):
    assert (
        main(["analyse", "tree", "--position", "[[3,12,8],[2,4,6],[14,5,2]]", "-p", "alphabeta", "--json"])
        == 0
    )
    report = json.loads(capsys.readouterr().out)
    assert [report[key] for key in ("move", "score", "value", "win_in", "leaves")] == ["1", 3, 3, None, 7]
    assert main(["moves", "tree", "--moves", "1 2", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "position": "12",
        "result": "payoff",
        "payoff": 12,
        "moves": [],
    }


@pytest.mark.parametrize("spec", SWITCHES)
def test_a_bound_is_not_taken_for_a_tie(spec):
    assert {searched([[4, 6], [4, 1]], spec, seed)[0].move for seed in range(4)} == {0}


def test_a_cut_value_shows_as_a_bound():
    score = stats_of(searched([[4, 6], [4, 1]])[1].root.children[1]).score
    assert (score.text(), score.meaning, score.plain) == ("≤ 4", "worth at most 4", True)


def test_the_root_remembers_alpha():
    decision, _ = searched([[5, 7], [2, 9]])
    assert (decision.score.value, decision.leaves) == (5, 3)


@pytest.mark.parametrize("spec", ["minimax", "negamax", "alphabeta", "deepening"])
def test_chance_is_averaged_once(spec):
    decision, _ = searched('[6, {"chance": [[0.5,10],[0.5,8]]}]', spec)
    assert (decision.move, decision.score.text()) == (1, "9")


@pytest.mark.parametrize(("branching", "depth"), [(2, 1), (2, 6), (3, 3), (3, 4), (5, 3)])
def test_perfect_order_reads_knuth_and_moores_count(branching, depth):
    decision, _ = searched(random_tree(7, depth, branching), "alphabeta:order=best")
    assert decision.leaves == branching ** ceil(depth / 2) + branching ** floor(depth / 2) - 1


@settings(max_examples=120)
@given(trees, st.sampled_from(["minimax", "negamax", *SWITCHES]), st.integers(0, 9))
def test_every_value_and_bound_is_true(tree, spec, seed):
    decision, snapshot = searched(tree, spec, seed)
    assert decision.score.value == true_value(tree) == true_value_at(tree, (decision.move,), True)
    for node in snapshot.root.walk():
        if stats_of(node).score:
            truth, value = true_value_at(tree, node.path, True), stats_of(node).score.value
            holds = {Bound.EXACT: truth == value, Bound.UPPER: truth <= value, Bound.LOWER: truth >= value}
            assert holds[stats_of(node).score.bound]


@settings(max_examples=60)
@given(trees, st.sampled_from(["prune", "keep"]), st.sampled_from(["soft", "hard"]))
def test_alpha_beta_reads_the_textbooks_leaves_and_shows_the_rest_as_pruned(tree, equality, fail):
    read = []
    leaves_read(tree, equality == "prune", read)
    _, snapshot = searched(tree, f"alphabeta:equality={equality},fail={fail}")
    shown = [node for node in with_unvisited(snapshot, WHOLE).root.walk() if node.position.is_over]
    assert [node.path for node in shown] == [path for path, _ in snapshot.root.position.state[0].leaves()]
    assert [node.path for node in shown if node.status is not Status.PRUNED] == read


@given(trees)
@settings(max_examples=60)
def test_text_round_trips_at_every_node_however_it_is_typed(tree):
    position = TREE.read_position(json.dumps(tree))
    assert json.loads(position.text) == tree
    pasted = json.dumps(tree, indent=2).upper().replace("\n", "\r\n").replace("]", ",)").replace("[", "(")
    assert TREE.read_position(pasted.replace("-", "−").replace('"', "'")).state == position.state
    while position.moves:
        position = position.after(position.moves[-1])
        again = TREE.read_position(position.text)
        assert (again.text, again.to_move, again.key) == (position.text, position.to_move, position.key)


@given(st.text("[](){},:-/.%019e \"'", max_size=14) | st.text(max_size=8))
def test_any_text_is_a_tree_or_is_refused_in_a_line(text):
    try:
        written = TREE.read_position(text).text
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert TREE.read_position(written).text == written


def test_fractions_percentages_and_missing_commas_are_read():
    typed = "min: [ {Chance: [(1/3, 1), (2 / 3, [2 3])]}; {“chance”: [[25%, - 4], [.75, 1e2]]} ]"
    assert TREE.read_position(typed).text == (
        'MIN [{"chance":[[1/3,1],[2/3,[2,3]]]},{"chance":[[0.25,-4],[0.75,100]]}]'
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[1,2],[3,4]", r"\[ is never closed \(at character 1\)"),
        ("[[1,2],\n [3,y]]", r"not 'y'.* \(at line 2, column 5\)"),
        ("[1,2]]", "closes nothing"),
        ("[1,2],[3]", "more follows"),
        ("[1,2)", "expected ]"),
        ("[1,,2]", "missing"),
        ("[1,[]]", "empty"),
        ("[3-4]", "finite number"),
        ("[1,000]", "write 1000"),
        ("[NaN]", "finite number"),
        ("[1/0]", "divides by zero"),
        ("[1e999]", "limit is ±999,000,000"),
        ('[{"chance": [[0.5,1],[0.4,2]]}]', r"sum to 0.9, not 1 \(at character 2\)"),
        ('[{"chance": [[1.5,1],[-0.5,2]]}]', "from 0 to 1"),
        ('[{"chance": [1,2]}]', "pair"),
        ('[{"dice": []}]', "is written"),
        pytest.param("[" * 100_000, "limit of 60 levels", id="deep"),
        pytest.param(str([1] * 51), "limit of 50 branches", id="wide"),
        pytest.param(str([[[1] * 30] * 30] * 30), "limit of 20,000 nodes", id="large"),
    ],
)
def test_a_bad_tree_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        TREE.read_position(text)


def test_the_deepest_tree_is_searched_to_its_leaf():
    assert searched("[" * MAX_LEVELS + "7" + "]" * MAX_LEVELS)[0].score.value == 7


@pytest.mark.parametrize("number", ["0", "10", "−9", "0.0001", "2.5", "−123456.789", "999000000"])
def test_numbers_are_shown_unchanged(number):
    score = searched(f"[[[{number}]]]", "negamax")[0].score
    assert (score.text(), score.text(raw=True), score.win_in) == (number, number, None)
    assert score.card == float(number.replace("−", "-"))


def test_a_mean_is_shown_without_its_rounding_error():
    assert [plain_number(each) for each in (0.1 * 3, 10 / 3, -0.0)] == ["0.3", "3.333", "0"]


def test_a_tree_is_never_compiled(monkeypatch):
    monkeypatch.delenv("PLYSCOPE_COMPILE", raising=False)
    source, compiler = player_named("alphabeta", TREE).source, BackgroundCompiler()
    assert not (best_kernel(source).compiled or compiler.kernel(source).compiled or compiler.busy)


def test_a_seed_always_gives_the_same_tree():
    assert random_tree(1, 3, 3) == (
        "[[[9,9,16],[3,10,1],[11,5,10]],[[8,20,9],[1,18,19],[18,11,7]],[[18,10,11],[4,11,14],[1,1,20]]]"
    )


@pytest.mark.parametrize("chance", [False, True])
@pytest.mark.parametrize("uneven", [False, True])
def test_generated_trees_differ_and_have_cuts(chance, uneven):
    texts = {random_tree(seed, 3, 3, chance, uneven) for seed in range(5)}
    assert len(texts) == 5
    for text in texts:
        assert ("chance" in text) == chance
        assert any(node.status is Status.PRUNED for node in searched(text)[1].root.walk())


@pytest.mark.parametrize(("depth", "branching"), [(0, 3), (3, 1), (10, 3), (10**9, 10**9)])
def test_the_generator_refuses_a_size_out_of_range(depth, branching):
    with pytest.raises(InputError):
        random_tree(1, depth, branching)


@settings(max_examples=40)
@given(trees, st.sampled_from(["minimax", "negamax", "alphabeta:order=best", "deepening:depth=64"]))
def test_values_stay_maxs_when_min_is_to_move(tree, spec):
    decision, _ = searched(f"MIN {json.dumps(tree)}", spec)
    assert decision.score.value == true_value(tree, False) == true_value_at(tree, (decision.move,), False)
    assert not decision.score.estimated


def test_mcts_scales_the_leaves_between_the_lowest_and_the_highest():
    decision, snapshot = searched([-10, 30, 0], "mcts:trials=50")
    assert (decision.move, [tally_at(child).mean for child in snapshot.root.children]) == (1, [0, 1, 0.25])
    assert searched("MIN [-10, 30, 0]", "mcts:trials=50")[0].move == 0
    assert searched('[6, {"chance": [[0.9, [10, 9]], [0.1, 0]]}]', "mcts:trials=300")[0].move == 1
