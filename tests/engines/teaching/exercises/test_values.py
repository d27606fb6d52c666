"""The kinds in which a depth-first search is carried out by hand, against a textbook's search."""

from dataclasses import replace
from itertools import product
from math import inf
from random import Random

import pytest

from engines.catalog import player_named
from engines.errors import InputError
from engines.games.tree.notation import GAME
from engines.runtime.kernels import plain_kernel
from engines.teaching.exercises.answer import Answer, Blank, Field
from engines.teaching.exercises.exercise import Fault
from engines.teaching.exercises.numbers import read_value
from engines.teaching.exercises.registry import exercise_for
from engines.teaching.exercises.spec import ExerciseSpec
from tests.engines.teaching.exercises.by_hand import Search, exercise_on, place_of, random_tree

CONVENTIONS = list(product(("prune", "keep"), ("soft", "hard")))
CLASSIC = "[[3,12,8],[2,4,6],[14,5,2]]"
DEEP = "[5,[[[4,9],7],8]]"  # the root's 5 cuts three levels down
ANY_ROLE = ("MAX", "MIN", "MAX", "MIN", "CHANCE")


def assert_only_this_is_right(exercise, book, window="off"):
    """The textbook's answer passes and is the solution, and every single change fails at its place."""
    right, solution = book.answer(window), exercise.solution
    assert exercise.first_mistake(right) is None
    assert exercise.first_mistake(solution) is None
    assert solution.marks == right.marks
    assert f"reads {len(book.read)} of" in exercise.outcome
    for blank, text in right.texts.items():
        assert read_value(solution.texts[blank]).means(read_value(text).number)
        assert exercise.first_mistake(right.with_text(blank, "77")).at == blank
        left_out = place_of(exercise.first_mistake(right.with_text(blank, "")))
        assert left_out == ((Fault.UNFINISHED, blank) if blank.field is Field.VALUE else None)
    for path in exercise.trace.in_reach:
        assert exercise.explain(path)
        mistake = exercise.first_mistake(right.with_mark_toggled(path))
        if path in book.cuts:
            assert (*place_of(mistake), mistake.cause) == (Fault.MISSED_CUT, path, book.cuts[path])
        elif right.is_cut_off(path):
            assert mistake is None  # a second mark on a pruned branch changes nothing
        elif path:
            assert place_of(mistake) == (Fault.EXTRA_CUT, path)
        if right.is_cut_off(path) and Blank(path) in exercise.blanks:
            mistake = exercise.first_mistake(right.with_text(Blank(path), "1"))
            assert place_of(mistake) == (Fault.VALUE_IN_PRUNED, Blank(path))


def conventions_of(seed):
    equality, fail = CONVENTIONS[seed % 4]
    return {"equality": equality, "fail": fail}


def with_static_values(tree, random):
    for path, node in tree.walk():
        node.static = random.randrange(4) if path and node.children else None
    return any(node.static is not None for _, node in tree.walk())


@pytest.mark.parametrize("seed", range(24))
def test_alphabeta_with_any_player_anywhere_and_with_infinity(seed):
    random, window = Random(seed), ("leaving", "entering")[seed // 4 % 2]
    kind = {"roles": ANY_ROLE} if seed % 3 else {"values": [*range(4), inf, -inf]}
    tree = random_tree(random, random.choice([3, 4]), **kind)
    exercise = exercise_on(tree, window=window, **conventions_of(seed))
    assert_only_this_is_right(exercise, Search(tree, **conventions_of(seed)), window)


@pytest.mark.parametrize("kind", ["minimax", "expectiminimax", "expectimax"])
def test_the_searches_that_prune_nothing(kind):
    for seed in range(6):
        tree = random_tree(Random(seed), roles=ANY_ROLE)
        if kind != "expectimax" or tree.role != "CHANCE":
            other = {"MAX": "MIN", "MIN": "MAX"}[tree.role] if kind == "expectimax" else ""
            assert_only_this_is_right(exercise_on(tree, kind), Search(tree, False, random_side=other))


@pytest.mark.parametrize("seed", range(8))
def test_a_depth_limit(seed):
    random, pruning = Random(seed), ("on", "off")[seed // 4 % 2]
    tree, limit = random_tree(random, 4, ANY_ROLE), random.randint(1, 3)
    assert with_static_values(tree, random)
    exercise = exercise_on(tree, "depthlimit", limit=limit, pruning=pruning, **conventions_of(seed))
    book = Search(tree, pruning == "on", limit=limit, **conventions_of(seed))
    assert_only_this_is_right(exercise, book, "leaving")


@pytest.mark.parametrize("seed", range(8))
def test_ordering_by_static_values_with_ties_broken_either_way(seed):
    random = Random(seed)
    tree = random_tree(random)
    assert with_static_values(tree, random)

    def order(tie):
        def moves(path, node):
            if all(child.static is None for child in node.children):
                return range(len(node.children))
            sign = -1 if node.role == "MAX" else 1
            values = [child.static if child.children else child.value for child in node.children]
            return sorted(range(len(values)), key=lambda move: (sign * values[move], tie * move))

        return moves

    exercise = exercise_on(tree, "ordering", **conventions_of(seed))
    assert_only_this_is_right(exercise, Search(tree, order=order(1), **conventions_of(seed)), "leaving")
    options = ",".join(f"{name}={value}" for name, value in conventions_of(seed).items())
    real = player_named(f"alphabeta:order=static,{options}", GAME).search(
        GAME.read_position(str(tree)), 0, plain_kernel
    )
    assert real.run().leaves == exercise.trace.leaves_read

    turns = {
        Blank((*path, move), Field.TURN): str(turn)
        for path, node in tree.walk()
        for turn, move in enumerate(order(-1)(path, node), 1)
    }
    turns = {blank: text for blank, text in turns.items() if blank in exercise.blanks}
    other_way = Search(tree, order=order(-1), **conventions_of(seed)).answer("leaving").with_texts(turns)
    assert exercise.first_mistake(other_way) is None


def test_a_wrong_order_is_named_before_the_values():
    exercise = exercise_on("[[1,2]~3,[4,5]~6]", "ordering")
    mistake = exercise.first_mistake(Answer({Blank((0,), Field.TURN): "1"}))
    assert place_of(mistake) == (Fault.WRONG_ORDER, Blank((0,), Field.TURN))
    assert "highest static value first: C (static 6) then B (static 3)" in mistake.why


def test_a_wrong_alpha_names_the_node_that_set_it_and_a_cut_may_come_before_the_update():
    exercise = exercise_on(CLASSIC)
    mistake = exercise.first_mistake(exercise.solution.with_text(Blank((1,), Field.ALPHA), "2"))
    assert (
        "α = 3, since A (MAX) gets it from B, and hands that down. A MIN node never changes α." in mistake.why
    )
    for beta in ("2", "inf"):
        assert exercise.first_mistake(exercise.solution.with_text(Blank((1,), Field.BETA), beta)) is None
    assert exercise.first_mistake(exercise.solution.with_text(Blank((0,), Field.BETA), "inf")) is not None


@pytest.mark.parametrize("size", [(2, 2), (2, 6), (3, 2)])
def test_a_seed_has_one_tree_with_a_cut_under_all_conventions(size):
    minimax = exercise_for(ExerciseSpec(2, "minimax", *size))
    for conventions in CONVENTIONS:
        exercise = exercise_for(ExerciseSpec(2, "alphabeta", *size, *conventions))
        assert exercise.tree.text == minimax.tree.text
        assert exercise.solution.marks


def test_too_large_a_tree_is_refused_with_the_limit():
    with pytest.raises(InputError, match="162 leaves with the chance nodes, and at most 81"):
        exercise_for(ExerciseSpec(1, "expectiminimax", 4, 3))


@pytest.mark.parametrize(
    ("tree", "details", "path", "text", "fault", "phrase"),
    [
        (CLASSIC, {}, (0,), "12", Fault.WRONG_PLAYER, "what MAX would take"),
        (CLASSIC, {}, (0,), "8", Fault.WRONG_CHILD, "B's third leaf (8)"),
        (CLASSIC, {}, (0,), "7", Fault.WRONG_VALUE, "lowest of 3, 12 and 8, which is 3"),
        (CLASSIC, {}, (1,), "6", Fault.USED_PRUNED, "C's third leaf (6) is pruned"),
        (CLASSIC, {}, (1,), "3", Fault.WRONG_FAIL, "which is α, as fail-hard would"),
        (CLASSIC, {"fail": "hard"}, (1,), "2", Fault.WRONG_FAIL, "below α = 3, so fail-hard returns 3"),
        (CLASSIC, {}, (1,), ">=2", Fault.WRONG_SIGN, "at most 2"),
        (CLASSIC, {}, (), "<=3", Fault.WRONG_SIGN, "exactly 3"),
        (CLASSIC, {"kind": "expectimax"}, (0,), "3", Fault.WRONG_PLAYER, "(3 + 12 + 8) / 3 = 23/3"),
        ("[[1,2]~7,[3,4]~5]", {"kind": "depthlimit"}, (0,), "1", Fault.PAST_LIMIT, "static value, 7"),
        (CLASSIC, {}, (), "3..", Fault.UNREADABLE, "'3..'"),
        (
            '[6,{"chance":[[0.25,12],[0.75,8]]}]',
            {"kind": "expectiminimax"},
            (1,),
            "10",
            Fault.UNWEIGHTED,
            "0.25 × 12 + 0.75 × 8 = 9",
        ),
    ],
)
def test_a_wrong_value_is_explained(tree, details, path, text, fault, phrase):
    exercise = exercise_on(tree, **details)
    mistake = exercise.first_mistake(exercise.solution.with_text(Blank(path), text))
    assert place_of(mistake) == (fault, Blank(path))
    assert phrase in mistake.why


def test_a_deep_cut_names_the_ancestor_that_set_the_bound():
    exercise = exercise_on(DEEP)
    mistake = exercise.first_mistake(replace(exercise.solution, marks=frozenset()))
    assert (mistake.at, mistake.cause) == ((1, 0, 0, 1), ())
    assert "sure of 5 at A, through A's first leaf (5). Since 4 < α = 5, D stops" in mistake.why


def test_a_tie_cuts_only_by_the_convention():
    pruning, keeping = exercise_on("[[4,6],[4,1]]"), exercise_on("[[4,6],[4,1]]", equality="keep")
    assert "4 = α = 4, and here a tie prunes" in pruning.first_mistake(keeping.solution).why
    assert "4 = α = 4, which A set. Here a tie does not" in keeping.first_mistake(pruning.solution).why


def test_the_first_mistake_is_the_first_that_the_search_meets():
    exercise = exercise_on(CLASSIC)
    answer = Answer({Blank(path): text for path, text in {(): "9", (0,): "3", (1,): "9", (2,): "9"}.items()})
    assert place_of(exercise.first_mistake(answer)) == (Fault.MISSED_CUT, (1, 1))


def test_a_cut_not_yet_reached_is_not_given_away():
    assert place_of(exercise_on(CLASSIC).first_mistake(Answer({Blank((0,)): "3"}))) == (
        Fault.UNFINISHED,
        Blank((1,)),
    )


def test_crossing_out_every_leaf_of_a_branch_cuts_it():
    exercise = exercise_on("[5,[[1,2],[8,9]]]")
    leaves = replace(exercise.solution, marks=frozenset({(1, 1, 0), (1, 1, 1)}))
    assert exercise.first_mistake(leaves) is None
    assert place_of(exercise.first_mistake(leaves.with_mark_toggled((1, 1, 0)))) == (Fault.MISSED_CUT, (1, 1))


@pytest.mark.parametrize("text", ["2", "+2", " 2.0 ", "2,00", "4/2", "02", "=2", "≤ 2", "<= 2", "< = +2."])
def test_a_number_may_be_written_in_many_ways(text):
    exercise = exercise_on(CLASSIC)
    assert (
        exercise.first_mistake(exercise.solution.with_text(Blank((1,)), text).with_text(Blank((2,)), text))
        is None
    )
