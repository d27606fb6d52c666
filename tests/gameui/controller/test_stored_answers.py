"""Work on an exercise is there at the next start."""

import shutil

from engines.teaching.exercises.answer import Answer
from engines.teaching.exercises.exercise import ExerciseSpec
from gameui.controller.exercises.practice import Practice
from tests.conftest import PROJECT


def test_the_last_exercise_opens_with_its_answer():
    practice = Practice(ExerciseSpec(11, depth=2))
    practice.type("5")
    practice.toggle_cut((1, 2))
    practice.toggle_cut((2, 1))
    practice.undo()
    again = Practice()
    assert (again.spec, again.answer) == (practice.spec, Answer({(0,): "5"}, frozenset({(1, 2)})))


def test_version_1_opens(home):
    (home / "exercises").mkdir(parents=True)
    shutil.copy(PROJECT / "tests/samples/answer-1.json", home / "exercises/7-alphabeta-3-3-prune-soft.json")
    assert Practice().answer == Answer({(0, 0): "≤4"}, frozenset({(1, 2)}))


def test_work_goes_on_with_a_warning_if_it_cannot_be_saved(home):
    home.write_text("a file is in the way")
    practice = Practice(ExerciseSpec(11))
    practice.type("5")
    assert list(practice.answer.values.values()) == ["5"]
    assert "not being saved" in practice.failure
