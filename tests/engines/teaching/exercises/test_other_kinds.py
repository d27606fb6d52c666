"""Max-n, MCTS, orders and ranges of x, each against a recomputation on random trees."""

from fractions import Fraction
from itertools import permutations, product
from math import log, sqrt
from random import Random

import pytest

from engines.catalog import player_named
from engines.games.tree.notation import GAME
from engines.inspection.snapshot import OpenNodes
from engines.runtime.kernels import plain_kernel
from engines.teaching.exercises.answer import Answer, Blank, Field
from engines.teaching.exercises.exercise import Fault
from engines.teaching.exercises.numbers import read_counts
from engines.teaching.exercises.ranges import read_ranges
from engines.teaching.exercises.registry import exercise_for, seeded_spec
from tests.engines.teaching.exercises.by_hand import Search, Tree, exercise_on, place_of, random_tree


@pytest.mark.parametrize("seed", range(12))
def test_maxn_with_ties_broken_at_random(seed):
    random, players = Random(seed), 2 + seed % 3
    tree, values = random_tree(random, roles=("",)), {}
    for path, node in reversed(list(tree.walk())):
        if node.children:
            options, turn = [values[(*path, move)] for move in range(len(node.children))], len(path) % players
            best = max(each[turn] for each in options)
            values[path] = random.choice([each for each in options if each[turn] == best])
        else:
            values[path] = tuple(random.randrange(3) for _ in range(players))
            node.value = f"<{str(values[path])[1:-1]}>"
    exercise = exercise_on(tree, "maxn")
    right = Answer({Blank(path): str(values[path]) for path, node in tree.walk() if node.children})
    assert exercise.first_mistake(right) is None
    assert exercise.first_mistake(exercise.solution) is None
    assert f"worth {values[()]}" in exercise.praise(right)
    for blank in right.texts:
        turn = len(blank.path) % players
        for child in exercise.tree.children(blank.path):
            if values[child][turn] < values[blank.path][turn]:
                assert exercise.first_mistake(right.with_text(blank, str(values[child]))).at == blank


def test_maxn_names_the_player_whose_choice_was_written():
    exercise = exercise_on("[[<3,8>,<9,1>],<2,2>]", "maxn")
    assert (
        "what P1 would take. At B, P2 compares its own payoffs, 8 and 1"
        in exercise.first_mistake(Answer({Blank((0,)): "9 1"})).why
    )


def tree_with_counts(random):
    """With the counts of each node, for the side that moved there."""
    tree, counts = random_tree(random, roles=("",), values=(0, 1, 4)), {}
    for path, node in reversed(list(tree.walk())):
        visits = sum(counts[(*path, move)][1] for move in range(len(node.children))) + random.randrange(4)
        counts[path] = random.randint(0, visits), visits
        node.notes = f" won {counts[path][0]} of {visits}" if visits else ""
    return tree, counts


@pytest.mark.parametrize("seed", range(30))
def test_an_mcts_trial_with_ties_broken_at_random(seed):
    random, c = Random(seed), (0.5, 1.41)[seed % 2]
    (tree, counts), path, texts = tree_with_counts(random), (), {}
    node, leaves = tree, [each.value for _, each in tree.walk() if not each.children]
    while node.children and (counts[path][1] or not path):
        children = [(*path, move) for move in range(len(node.children))]
        if not (options := [each for each in children if not counts[each][1]]):
            uct = {
                each: counts[each][0] / counts[each][1] + c * sqrt(log(counts[path][1]) / counts[each][1])
                for each in children
            }
            texts |= {Blank(each, Field.UCT): f"{value:.2f}" for each, value in uct.items()}
            options = [each for each in children if uct[each] == max(uct.values())]
        path = random.choice(options)
        node = node.children[path[-1]]
    while node.children:
        node = node.children[0]
    share = Fraction(node.value - min(leaves), max(leaves) - min(leaves)) if len(set(leaves)) > 1 else 0.5
    for way in (path[:level] for level in range(len(path) + 1)):
        gain = share if len(way) % 2 else 1 - share
        texts[Blank(way, Field.COUNTS)] = f"{float(counts[way][0] + gain):.2f}/{counts[way][1] + 1}"

    exercise = exercise_on(tree, "mcts", c=c)
    assert set(texts) <= set(exercise.blanks)
    right = Answer(texts, frozenset({path}))
    for answer in (right, Answer(texts), exercise.solution):
        assert exercise.first_mistake(answer) is None
    for blank in texts:
        assert exercise.first_mistake(right.with_text(blank, "900/1")).at == blank
    for other in exercise.tree.children(()):
        if other != path[:1]:
            assert exercise.first_mistake(right.with_marks([other])).fault is Fault.WRONG_SELECTION
    assert all(map(exercise.explain, exercise.tree.nodes))


@pytest.mark.parametrize("seed", range(8))
def test_the_mcts_solution_is_the_first_trial_of_the_real_search(seed):
    exercise = exercise_for(seeded_spec("mcts", seed))
    search = player_named("mcts:trials=1", GAME).search(
        GAME.read_position(exercise.tree.text), seed, plain_kernel
    )
    search.run()
    nodes = [node for node in search.snapshot(OpenNodes(whole_levels=3)).root.walk() if node.stats.samples]
    # The search keeps the root's wins for the side to move.
    after = {
        node.path: (node.stats.wins if node.path else node.stats.visits - node.stats.wins, node.stats.visits)
        for node in nodes
    }
    changed = {path: counts for path, counts in after.items() if counts != exercise.trial.counts[path]}
    answer = Answer(
        {Blank(path, Field.COUNTS): f"{wins}/{visits}" for path, (wins, visits) in changed.items()}
    )
    assert len(changed) == 3
    assert exercise.first_mistake(answer) is None
    assert read_counts(exercise.solution.text((), Field.COUNTS))[1].number == after[()][1]


def test_taking_the_best_mean_is_told_apart_from_uct():
    exercise = exercise_on("[B: 1 won 60 of 79, C: 0 won 1 of 10, D: 0 won 2 of 11]", "mcts", c=1.5)
    mistake = exercise.first_mistake(Answer(marks=frozenset({(0,)})))
    assert "has the best mean" in mistake.why
    assert "1.122, 1.118 and 1.152, so the trial takes the highest, D (0)" in mistake.why


@pytest.mark.parametrize("seed", range(8))
def test_exactly_the_orders_that_prune_most_or_least_are_right(seed):
    random, (goal, choose) = Random(seed), (("most", min), ("least", max))[seed % 2]
    tree = Tree(
        "MAX", children=[random_tree(random, 2, values=range(6), widest=2, is_root=False) for _ in range(3)]
    )
    equality = random.choice(["prune", "keep"])
    inner = {path: node for path, node in tree.walk() if len(node.children) > 1}
    orders = [
        dict(zip(inner, each, strict=True))
        for each in product(*(permutations(range(len(node.children))) for node in inner.values()))
    ]
    read = [
        len(Search(tree, equality=equality, order=lambda path, _, order=order: order.get(path, [0])).read)
        for order in orders
    ]
    exercise = exercise_on(tree, "bestorder", goal=goal, equality=equality)
    assert f"reads {choose(read)} of" in exercise.outcome
    assert exercise.first_mistake(exercise.solution) is None
    for index in {read.index(min(read)), read.index(max(read)), *random.choices(range(len(read)), k=5)}:
        turns = {
            Blank((*path, move), Field.TURN): str(turn)
            for path, moves in orders[index].items()
            for turn, move in enumerate(moves, 1)
        }
        mistake = exercise.first_mistake(Answer(turns))
        assert (mistake is None) == (read[index] == choose(read))
        assert mistake is None or f"Your order reads {read[index]} lea" in mistake.why


def test_a_turn_given_twice_is_refused():
    answer = Answer({Blank((move,), Field.TURN): "1" for move in (0, 1)})
    assert place_of(exercise_on("[[1,2],[3,4]]", "bestorder").first_mistake(answer)) == (
        Fault.WRONG_ORDER,
        Blank((1,), Field.TURN),
    )


@pytest.mark.parametrize("seed", range(16))
def test_the_ranges_of_x_agree_with_a_plain_search_boundaries_included(seed):
    random, equality = Random(seed), ("prune", "keep")[seed % 2]
    tree = random_tree(random, roles=("MAX", "MIN", "MIN", "CHANCE")[: 3 + seed // 8], values=range(5))
    tree.role = random.choice(["MAX", "MIN"])
    unknown = random.choice([node for _, node in tree.walk() if not node.children])
    unknown.value = "x"
    exercise = exercise_on(tree, "unknown", equality=equality)
    assert exercise.first_mistake(exercise.solution) is None
    for unknown.value in [*(Fraction(sixths, 6) for sixths in range(-12, 42)), -99, 99]:
        book = Search(tree, equality=equality)
        values = [Search(child, False).value for child in tree.children]
        for blank in exercise.blanks:
            is_pruned = any(blank.path[: len(top)] == top for top in book.cuts)
            truth = is_pruned if blank.field is Field.IS_PRUNED else (values.index(book.value),) == blank.path
            assert read_ranges(exercise.solution.text(*blank)).holds(float(unknown.value)) == truth
    for blank in exercise.blanks:
        if blank.field is Field.IS_PRUNED:
            for wrong in ("all", "none"):
                assert place_of(exercise.first_mistake(exercise.solution.with_text(blank, wrong))) == (
                    Fault.WRONG_RANGE,
                    blank,
                )


def test_a_tie_between_moves_goes_either_way_but_a_cut_has_its_boundary():
    exercise = exercise_on("[[3,12],[x,9]]", "unknown")
    best, pruned = exercise.blanks
    assert exercise.solution.texts == {best: "x > 3", pruned: "x ≤ 3"}
    assert exercise.first_mistake(Answer({best: "x >= 3", pruned: "(-inf, 3]"})) is None
    assert (
        "leaves out x = 3. Try it: C (MIN) has seen 3"
        in exercise.first_mistake(Answer({best: "x>3", pruned: "x<3"})).why
    )
    assert "includes x = 2.75" in exercise.first_mistake(Answer({best: "x > 2,5"})).why
