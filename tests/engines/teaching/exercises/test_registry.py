"""What holds for every kind of question."""

from dataclasses import replace
from hashlib import sha256

import pytest

from engines.catalog import player_named
from engines.errors import InputError
from engines.games.tree.notation import GAME
from engines.teaching.exercises.answer import Answer
from engines.teaching.exercises.exercise import Fault
from engines.teaching.exercises.registry import (
    KINDS,
    exercise_for,
    kinds_for,
    read_tree,
    seeded_spec,
    spec_like,
    typed_spec,
)
from engines.teaching.exercises.spec import ExerciseSpec

SEED_7 = {
    "minimax": "6c7400b9",
    "alphabeta": "6c7400b9",
    "depthlimit": "eedacc90",
    "ordering": "6bad95ae",
    "bestorder": "e998b70e",
    "unknown": "c4dfaff1",
    "expectiminimax": "fa4c2721",
    "expectimax": "af8468a5",
    "maxn": "7b63ce57",
    "mcts": "cae6d070",
}  # the start of the hash of its tree


def test_printed_sheets_keep_their_trees():
    assert exercise_for(ExerciseSpec(7, depth=2)).tree.text == "[[11,6,3],[11,11,11],[3,11,17]]"
    assert exercise_for(ExerciseSpec(7, "expectiminimax", 1, 2)).tree.text == (
        '[{"chance":[[0.5,20],[0.5,8]]},{"chance":[[0.5,20],[0.5,20]]}]'
    )
    trees = {kind: exercise_for(seeded_spec(kind, 7)).tree.text for kind in KINDS}
    assert {kind: sha256(text.encode()).hexdigest()[:8] for kind, text in trees.items()} == SEED_7


@pytest.mark.parametrize("kind", KINDS)
def test_a_generated_exercise_is_solved_by_its_steps_and_is_the_same_when_typed(kind):
    for seed, shape in enumerate(("regular", "irregular")):
        exercise = exercise_for(seeded_spec(kind, seed, shape=shape))
        assert exercise.first_mistake(Answer()).fault is Fault.UNFINISHED
        assert exercise.first_mistake(exercise.solution) is None
        assert all(set(step.answer.texts) <= set(exercise.blanks) and step.text for step in exercise.steps)
        assert all(map(exercise.explain, exercise.tree.nodes))
        assert exercise_for(replace(exercise.spec, tree=exercise.tree.text)).steps == exercise.steps


@pytest.mark.parametrize(
    ("tree", "kind"),
    [
        ("[[1,2],[inf,3]]", "alphabeta"),
        ("CHANCE [[1,2],3]", "expectiminimax"),
        ("[[1,2]~1,3]", "depthlimit"),
        ("[[1,2],[x,3]]", "unknown"),
        ("[<1,2>,CHANCE [<3,4>,<0,1>]]", "maxn"),
        ("[1 won 1 of 2, CHANCE [0 won 1 of 1, 1]]", "mcts"),
    ],
)
def test_a_typed_tree_gets_the_question_that_it_was_written_for(tree, kind):
    kinds = kinds_for(read_tree(tree))
    assert kinds[0] == kind
    for exercise in (exercise_for(typed_spec(read_tree(tree), each)) for each in kinds):
        assert exercise.first_mistake(exercise.solution) is None


@pytest.mark.parametrize(
    ("tree", "kind", "cause"),
    [
        ("3", "minimax", "a single leaf"),
        ("[1,2]", "maxn", "needs a tree with a payoff for each player"),
        ("[1,x]", "alphabeta", "cannot be set on a tree with an unknown leaf"),
        ("[1,inf]", "mcts", "an infinite value"),
        ("[[1,2]~1,[3,4]]", "depthlimit", "stops at node C"),
        ("CHANCE [1,x]", "unknown", "nothing to ask"),
        (str([[1] * 10] * 9), "minimax", "90 leaves, and at most 81"),
    ],
)
def test_a_question_that_cannot_be_asked_says_why(tree, kind, cause):
    with pytest.raises(InputError, match=cause):
        exercise_for(typed_spec(read_tree(tree), kind))


@pytest.mark.parametrize(
    ("player", "wanted"),
    [
        ("alphabeta:fail=hard", {"algorithm": "alphabeta", "fail": "hard"}),
        ("alphabeta:depth=1", {"algorithm": "depthlimit", "limit": 1, "pruning": "on"}),
        ("alphabeta:order=static", {"algorithm": "ordering"}),
        ("mcts:c=2", {"algorithm": "mcts", "c": 2}),
        ("negamax", {"algorithm": "depthlimit"}),
    ],
)
def test_a_search_leads_to_its_question(player, wanted):
    spec = spec_like(read_tree("[[1,2]~1,[3,4]~5]"), player_named(player, GAME))
    assert spec == ExerciseSpec(tree=spec.tree, **wanted)
