"""Exercises and their checker, against a textbook's search of the tree's text."""

import json
from dataclasses import replace
from functools import cache
from itertools import product
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.errors import InputError
from engines.teaching.exercises import exercise as exercises
from engines.teaching.exercises.answer import Answer, read_value, solution_of
from engines.teaching.exercises.checker import Fault, first_mistake
from engines.teaching.exercises.exercise import Exercise, ExerciseSpec
from engines.teaching.exercises.words import explain, outcome

CONVENTIONS = list(product(("prune", "keep"), ("soft", "hard")))
CLASSIC = "[[3,12,8],[2,4,6],[14,5,2]]"
DEEP = "[5,[[[4,9],7],8]]"  # the root's 5 cuts three levels down
exercise_of = cache(Exercise)


class Textbook:
    def __init__(self, exercise):
        self.spec = exercise.spec
        self.values, self.cuts, self.leaves = {}, {}, 0
        self.search(json.loads(exercise.text), (), True, (-inf, None), (inf, None))

    def search(self, tree, path, maximizing, alpha, beta):
        """Alpha and beta each come with the node that set them."""
        if isinstance(tree, int):
            self.leaves += 1
            return tree
        if isinstance(tree, dict):
            self.values[path] = sum(
                odds * self.search(child, (*path, index), maximizing, alpha, beta)
                for index, (odds, child) in enumerate(tree["chance"])
            )
            return self.values[path]
        low, high, seen = alpha[0], beta[0], []
        for index, child in enumerate(tree):
            closed = alpha[0] > beta[0] or (alpha[0] == beta[0] and self.spec.equality == "prune")
            if closed and self.spec.prunes:
                self.cuts[(*path, index)] = (max(seen), *beta) if maximizing else (min(seen), *alpha)
                continue
            seen.append(self.search(child, (*path, index), not maximizing, alpha, beta))
            if maximizing and seen[-1] > alpha[0]:
                alpha = seen[-1], path
            if not maximizing and seen[-1] < beta[0]:
                beta = seen[-1], path
        best = max(seen) if maximizing else min(seen)
        is_hard = self.spec.prunes and self.spec.fail == "hard"
        self.values[path] = min(max(best, low), high) if is_hard else best
        return self.values[path]

    @property
    def answer(self):
        return Answer({path: str(value) for path, value in self.values.items()}, frozenset(self.cuts))


@st.composite
def specs(draw):
    algorithm = draw(st.sampled_from(["alphabeta"] * 3 + ["minimax", "expectiminimax"]))
    size = draw(st.sampled_from([(3, 3), (4, 2), (3, 2), (2, 4), (5, 2), (1, 3)]))
    return ExerciseSpec(draw(st.integers(0, 9999)), algorithm, *size, *draw(st.sampled_from(CONVENTIONS)))


def place_of(mistake):
    return mistake and (mistake.fault, mistake.path)


@settings(max_examples=30)
@given(specs())
def test_the_textbook_answer_passes_and_every_single_change_fails_at_its_place(spec):
    exercise = exercise_of(spec)
    book = Textbook(exercise)
    right, solution = book.answer, solution_of(exercise)
    assert first_mistake(exercise, right) is None
    assert first_mistake(exercise, solution) is None
    assert solution.cuts == right.cuts
    assert {path: read_value(text).number for path, text in solution.values.items()} == book.values
    assert f"reads {book.leaves} of {spec.leaves} leaves" in outcome(exercise)

    for path, value in book.values.items():
        for wrong in (value + 1, value - 0.25):
            mistake = first_mistake(exercise, right.with_value(path, str(wrong)))
            assert mistake.path == path
            assert mistake.why.endswith(f" {value:g}.")
        assert place_of(first_mistake(exercise, right.with_value(path, ""))) == (Fault.UNFINISHED, path)
    for path in exercise.nodes:
        assert explain(exercise, path)
        mistake = first_mistake(exercise, right.with_cut_toggled(path)) if path else None
        if path in book.cuts:
            best, limit, setter = book.cuts[path]
            assert (*place_of(mistake), mistake.cause) == (Fault.MISSED_CUT, path, setter)
            assert f"has seen {best}," in mistake.why
            assert f"sure of {limit} at {exercise.letters[setter]}," in mistake.why
        elif right.is_cut_off(path):
            assert mistake is None  # a second mark on a pruned branch changes nothing
        elif path:
            assert place_of(mistake) == (Fault.EXTRA_CUT, path)
        if right.is_cut_off(path) and not exercise.is_leaf(path):
            mistake = first_mistake(exercise, right.with_value(path, "1"))
            assert place_of(mistake) == (Fault.VALUE_IN_PRUNED, path)


@pytest.mark.parametrize("size", [(2, 2), (2, 6), (3, 2), (4, 3)])
def test_a_seed_has_one_tree_with_a_cut_under_all_conventions(size):
    for seed in range(3):
        minimax = Exercise(ExerciseSpec(seed, "minimax", *size))
        for conventions in CONVENTIONS:
            exercise = Exercise(ExerciseSpec(seed, "alphabeta", *size, *conventions))
            assert exercise.text == minimax.text
            assert Textbook(exercise).cuts


def test_printed_sheets_keep_their_trees():
    assert Exercise(ExerciseSpec(7, depth=2)).text == "[[11,6,3],[11,11,11],[3,11,17]]"
    assert Exercise(ExerciseSpec(7, "expectiminimax", 1, 2)).text == (
        '[{"chance":[[0.5,20],[0.5,8]]},{"chance":[[0.5,20],[0.5,20]]}]'
    )


def test_too_large_a_tree_is_refused_with_the_limit():
    with pytest.raises(InputError, match="162 leaves with the chance nodes, and at most 81"):
        Exercise(ExerciseSpec(1, "expectiminimax", 4, 3))


@pytest.fixture
def on_tree(monkeypatch):
    def make(text, **details):
        monkeypatch.setattr(exercises, "_tree_for", lambda spec: text)
        return Exercise(ExerciseSpec(0, **details))

    return make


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
        (CLASSIC, {}, (), "3..", Fault.UNREADABLE, "'3..'"),
        (
            '[6,{"chance":[[0.25,12],[0.75,8]]}]',
            {"algorithm": "expectiminimax"},
            (1,),
            "10",
            Fault.UNWEIGHTED,
            "0.25 × 12 + 0.75 × 8 = 9",
        ),
    ],
)
def test_a_wrong_value_is_explained(on_tree, tree, details, path, text, fault, phrase):
    exercise = on_tree(tree, **details)
    mistake = first_mistake(exercise, solution_of(exercise).with_value(path, text))
    assert place_of(mistake) == (fault, path)
    assert phrase in mistake.why


def test_a_deep_cut_names_the_ancestor_that_set_the_bound(on_tree):
    exercise = on_tree(DEEP)
    mistake = first_mistake(exercise, replace(solution_of(exercise), cuts=frozenset()))
    assert (mistake.path, mistake.cause) == ((1, 0, 0, 1), ())
    assert "sure of 5 at A, through A's first leaf (5). Since 4 < α = 5, D stops" in mistake.why


def test_a_tie_cuts_only_by_the_convention(on_tree):
    pruning, keeping = on_tree("[[4,6],[4,1]]"), on_tree("[[4,6],[4,1]]", equality="keep")
    assert "4 = α = 4, and here a tie prunes" in first_mistake(pruning, solution_of(keeping)).why
    assert "4 = α = 4, which A set. Here a tie does not" in first_mistake(keeping, solution_of(pruning)).why


def test_the_first_mistake_is_the_first_that_the_search_meets(on_tree):
    exercise = on_tree(CLASSIC)
    answer = Answer({(): "9", (0,): "3", (1,): "9", (2,): "9"})
    assert place_of(first_mistake(exercise, answer)) == (Fault.MISSED_CUT, (1, 1))


def test_a_cut_not_yet_reached_is_not_given_away(on_tree):
    assert place_of(first_mistake(on_tree(CLASSIC), Answer({(0,): "3"}))) == (Fault.UNFINISHED, (1,))


def test_crossing_out_every_leaf_of_a_branch_cuts_it(on_tree):
    exercise = on_tree("[5,[[1,2],[8,9]]]")
    leaves = replace(solution_of(exercise), cuts=frozenset({(1, 1, 0), (1, 1, 1)}))
    assert first_mistake(exercise, leaves) is None
    assert place_of(first_mistake(exercise, leaves.with_cut_toggled((1, 1, 0)))) == (Fault.MISSED_CUT, (1, 1))


@pytest.mark.parametrize("text", ["2", "+2", " 2.0 ", "2,00", "4/2", "02", "=2", "≤ 2", "<= 2", "< = +2."])
def test_a_number_may_be_written_in_many_ways(on_tree, text):
    exercise = on_tree(CLASSIC)
    assert (
        first_mistake(exercise, solution_of(exercise).with_value((1,), text).with_value((2,), text)) is None
    )


def test_reading_numbers():
    assert read_value("−3,5").means(-3.5)
    assert read_value("3.13").means(3.125)
    assert not read_value("3.1").means(3.125)
    assert [read_value(text) for text in ("1/0", "1 2", "nan", "-", "<2", "9" * 400)] == [None] * 6
