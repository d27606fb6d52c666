import pygame
import pytest

from engines.teaching.exercises.answer import Answer, solution_of
from engines.teaching.exercises.checker import Fault
from engines.teaching.exercises.exercise import Exercise, ExerciseSpec
from gameui.controller.exercises.practice import Practice
from gameui.desktop.exercises.page import ExercisePage

SMALL = ExerciseSpec(7, depth=2)


@pytest.fixture
def window(open_window):
    return open_window("tictactoe", ("human", "human"), size=(1024, 640))


def open_page(window, practice=None):
    page = ExercisePage(window.screen.ui, practice)
    window.screen.ui.open(page)
    window.frame()
    return page


def type_in(window, text):
    for character in text:
        window.key(character)


def test_an_exercise_is_solved_with_the_mouse(window):
    page = open_page(window, Practice(SMALL))
    practice, places, solution = page.practice, page.drawing.places, solution_of(Exercise(SMALL))
    for path, text in solution.values.items():
        window.click(places[path].box.centre)
        type_in(window, text.replace("≤", "<="))
    window.press("Check")
    assert (practice.feedback.mistake.fault, practice.selected) == (Fault.MISSED_CUT, min(solution.cuts))
    for path in solution.cuts:
        window.click(places[path].along_edge(0.7))
    assert practice.feedback.mistake is None
    window.press("Check")
    assert practice.feedback.is_right
    window.settle()


def test_an_exercise_is_solved_with_the_keyboard(window):
    practice = open_page(window, Practice(SMALL)).practice
    exercise = practice.exercise
    for path in exercise.blanks:
        type_in(window, f"{exercise.value(path):g}9")
        window.key(pygame.K_BACKSPACE)
        if path:
            window.key(pygame.K_DOWN)
            for _ in exercise.children(path)[1:]:
                window.key(pygame.K_RIGHT)
                type_in(window, "x" * (practice.selected in exercise.cuts))
            window.key(pygame.K_UP)
        window.key(pygame.K_TAB)
    window.key("c")
    assert practice.feedback.is_right


def test_work_survives_enter_a_stray_click_a_resize_and_closing(window):
    page = open_page(window)
    type_in(window, "12")
    written = page.practice.answer
    assert list(written.values.values()) == ["12"]
    window.key(pygame.K_RETURN)
    window.click((2, 300))
    window.window.native.size = (1300, 800)
    window.frame()
    assert (window.screen.dialog, page.rect.size) == (page, (1300, 800))
    window.key(pygame.K_ESCAPE)
    assert window.screen.dialog is None
    assert open_page(window).practice.answer == written
    window.press("Close")
    assert (window.screen.dialog, window.moves) == (None, [])


def test_the_settings_and_a_typed_seed_give_the_tree_of_the_sheet(window):
    practice = open_page(window, Practice(SMALL)).practice
    for button in ("keep", "hard", "7"):
        window.press(button)
    type_in(window, "4x2")
    window.key(pygame.K_RETURN)
    type_in(window, "ddd")  # at depth 5 the branching must give way
    assert practice.spec == ExerciseSpec(42, "alphabeta", 5, 2, "keep", "hard")
    window.press("Expectiminimax")
    type_in(window, "xe")
    assert (practice.answer, practice.spec.equality) == (Answer(), "keep")


def test_neither_the_solution_nor_clear_nor_other_settings_lose_work():
    practice = Practice(SMALL)
    for character in "15":
        practice.type(character)
    written = practice.answer
    practice.toggle_solution()
    practice.type("3")
    practice.toggle_cut((1,))
    assert practice.shown == solution_of(practice.exercise)
    practice.change("algorithm", "expectiminimax")
    assert practice.shown == Answer()
    practice.change("algorithm", "alphabeta")
    practice.clear()
    assert practice.answer == Answer()
    practice.undo()
    assert practice.answer == written
    practice.undo()
    assert practice.answer == Answer()
