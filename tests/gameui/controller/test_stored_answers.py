"""Work on an exercise is there at the next start."""

import shutil

from engines.teaching.exercises.answer import Answer, Blank, Field
from engines.teaching.exercises.spec import ExerciseSpec
from gameui.controller.exercises.practice import Practice
from tests.conftest import PROJECT


def test_the_last_exercise_opens_with_its_answer():
    practice = Practice(ExerciseSpec(11, depth=2))
    practice.type("5")
    practice.toggle_mark((1, 2))
    practice.toggle_mark((2, 1))
    practice.undo()
    again = Practice()
    assert (again.spec, again.answer) == (practice.spec, Answer({Blank((0,)): "5"}, frozenset({(1, 2)})))


def test_version_1_opens(home):
    (home / "exercises").mkdir(parents=True)
    shutil.copy(PROJECT / "tests/samples/answer-1.json", home / "exercises/7-alphabeta-3-3-prune-soft.json")
    assert Practice().answer == Answer({Blank((0, 0)): "≤4"}, frozenset({(1, 2)}))


def test_version_1_opens_under_conventions_that_make_no_difference(home):
    (home / "exercises").mkdir(parents=True)
    shutil.copy(PROJECT / "tests/samples/answer-1.json", home / "exercises/7-minimax-3-3-keep-hard.json")
    assert Practice(ExerciseSpec(7, "minimax")).answer.text((0, 0)) == "≤4"


def test_version_2_opens(home):
    practice = Practice(ExerciseSpec(tree="[[3,12],[2,4]]"))
    practice.type("5")
    (file,) = (home / "exercises").iterdir()
    shutil.copy(PROJECT / "tests/samples/answer-2.json", file)
    texts = {Blank((0,)): "3", Blank((1,), Field.ALPHA): "3"}
    assert (Practice().spec, Practice().answer) == (practice.spec, Answer(texts, frozenset({(1, 1)})))


def test_work_goes_on_with_a_warning_if_it_cannot_be_saved(home):
    home.write_text("a file is in the way")
    practice = Practice(ExerciseSpec(11))
    practice.type("5")
    assert list(practice.answer.texts.values()) == ["5"]
    assert "not being saved" in practice.failure
