"""The ranges of x against plain searches, and the best and worst order against every order there is."""

import json
from fractions import Fraction
from itertools import pairwise, permutations, product
from math import factorial, inf, prod
from random import Random

import pytest

from engines.catalog import player_named
from engines.errors import InputError
from engines.teaching.textbook.cases import cases_of
from engines.teaching.textbook.orders import orders_of
from gameui.launch import main
from tests.engines.games.tree.random_trees import TREE, Inner, alphabeta, grow, run, text_of, value_of

KINDS = ("MAX", "MIN", "CHANCE")


def with_unknown(random, tree):
    node = tree
    while isinstance(child := node.children[move := random.randrange(len(node.children))], Inner):
        node = child
    node.children[move] = "x"
    return tree


def cases_for(text, spec="alphabeta"):
    return cases_of(TREE.read_position(text), player_named(spec, TREE), 1)


def samples(cases):
    ends = {case.low for case in cases} - {None}
    near = {end + Fraction(side, 1000) for end in ends for side in (-1, 0, 1)}
    return near | {Fraction(each, 2) for each in range(-12, 16)} | {Fraction(-500), Fraction(500)}


@pytest.mark.parametrize("seed", range(30))
def test_cases_agree_with_a_plain_search_at_and_between_their_boundaries(seed):
    random = Random(seed)
    tree = with_unknown(random, grow(random, 4, kinds=KINDS if seed % 2 else KINDS[:2]))
    equality, fail, depth = (random.choice(each) for each in (["prune", "keep"], ["soft", "hard"], [3, 9, 9]))
    cases = cases_for(text_of(tree), f"alphabeta:equality={equality},fail={fail},depth={depth}")
    assert all(one.outcome != other.outcome for one, other in pairwise(cases))
    for x in samples(cases):
        (case,) = (each for each in cases if float(x) in each)
        read = []
        alphabeta(tree, read, depth, x, equality == "prune", fail == "hard")
        values = [value_of(child, depth - 1, x) for child in tree.children]
        assert case.outcome.leaves == set(read), x
        assert case.outcome.move == str(values.index(value_of(tree, depth, x)) + 1), x


@pytest.mark.parametrize(
    "spec",
    [
        "negamax",
        "expectimax",
        "maxn",
        "deepening",
        *(f"alphabeta:order={each}" for each in ("best", "random", "static")),
    ],
)
def test_cases_hold_for_every_search_that_backs_up_values(spec):
    for random in map(Random, range(2)):
        tree = with_unknown(random, grow(random, 3, kinds=KINDS))
        cases = cases_for(text_of(tree), spec)
        for x in samples(cases):
            (case,) = (each for each in cases if float(x) in each)
            decision = run(text_of(tree, x), spec).decision
            assert case.outcome.move == str(decision.move + 1)
            assert decision.depths or len(case.outcome.leaves) == decision.leaves


def test_a_range_may_be_one_point_and_a_boundary_is_an_exact_fraction():
    assert [case.condition for case in cases_for("[3, [x, 9]]", "alphabeta:equality=keep")] == [
        "x < 3",
        "x = 3",
        "x > 3",
    ]
    assert [case.condition for case in cases_for("[1, CHANCE [0.3: x, 0.7: 0]]")] == ["x ≤ 10/3", "x > 10/3"]
    assert [case.condition for case in cases_for("[inf, x]")] == ["any x"]
    assert cases_for("[inf, x]", "negamax")[0].outcome.pruned == (("2",),)


def test_the_command_gives_cases_and_orders(capsys):
    command = ["analyse", "tree", "--position", "[B: [3, 12], C: [x, D: 5]]", "--orders", "--json", "-p"]
    assert main([*command, "alphabeta"]) == 0
    report = json.loads(capsys.readouterr().out)
    keys = ("from", "to", "to_included", "move", "leaves", "pruned")
    assert [[case[key] for key in keys] for case in report["cases"]] == [
        [None, 3, True, "B", 3, [["C", "D"]]],
        [3, None, False, "C", 4, []],
    ]
    assert [report["orders"][name]["leaves"] for name in ("given", "best", "worst")] == [3, 3, 4]
    assert main([*command, "mcts"]) == 0
    assert "not for MCTS" in json.loads(capsys.readouterr().out)["cases_error"]


def test_too_large_a_question_is_refused():
    leaves = [[50 * row + each for each in range(50)] for row in range(20)]
    with pytest.raises(InputError, match="too large"):
        cases_for(str(leaves).replace("[0,", "[x,"))


def every_order(node):
    if not isinstance(node, Inner):
        return [node]
    return [
        Inner(node.kind, list(children), node.static)
        for chosen in product(*map(every_order, node.children))
        for children in ([chosen] if node.kind == "CHANCE" else permutations(chosen))
    ]


def order_count(node):
    is_inner = isinstance(node, Inner)
    return factorial(len(node.children)) * prod(map(order_count, node.children)) if is_inner else 1


@pytest.mark.parametrize("seed", range(60))
def test_no_order_reads_fewer_leaves_than_the_best_or_more_than_the_worst(seed):
    random = Random(seed)
    shape = [{"kinds": KINDS}, {"leaves": [-inf, 0, 1, 2, inf]}, {"leaves": range(30)}, {}][seed % 4]
    while not 40 < order_count(tree := grow(random, 4, **shape)) < 1500:
        pass
    equality, fail, depth = (random.choice(each) for each in (["prune", "keep"], ["soft", "hard"], [3, 9]))
    counts = set()
    for each in every_order(tree):
        alphabeta(each, read := [], depth, 0, equality == "prune", fail == "hard")
        counts.add(len(read))
    player = player_named(f"alphabeta:equality={equality},fail={fail},depth={depth}", TREE)
    given, best, worst = orders_of(TREE.read_position(text_of(tree)), player)
    assert (best.leaves, worst.leaves) == (min(counts), max(counts))
    assert sorted(best.position.text) == sorted(worst.position.text) == sorted(given.position.text)
