import pygame
import pytest

from engines.teaching.exercises.answer import Answer, Blank, Field
from engines.teaching.exercises.exercise import Fault
from engines.teaching.exercises.registry import KINDS
from engines.teaching.exercises.spec import ExerciseSpec
from gameui.controller.exercises.practice import Practice
from gameui.desktop.exercises.page import ExercisePage

SMALL = ExerciseSpec(7, depth=2)


@pytest.fixture
def window(open_window):
    return open_window("tictactoe", ("human", "human"), size=(896, 640))


def open_page(window, practice=None):
    page = ExercisePage(window.screen.ui, practice)
    window.screen.ui.open(page)
    window.frame()
    return page


def type_in(window, text):
    for character in text:
        window.key(character)


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_chosen_solved_with_the_mouse_and_stepped_through(window, kind):
    page = open_page(window, Practice(SMALL))
    practice = page.practice
    window.choose(KINDS[kind].title, menu="Alpha-beta")
    window.frame()
    exercise, drawing = practice.exercise, page.drawing
    assert exercise.name == kind
    for blank, text in exercise.solution.texts.items():
        window.click(drawing.blanks[blank].centre)
        type_in(window, text.replace("≤", "<=").replace("∞", "inf").replace("−", "-"))
    for path in exercise.solution.marks if exercise.marking else ():
        window.click(drawing.places[path].along_edge(drawing.places[path].cut_share))
        assert path in practice.answer.marks
    window.press("Check")
    assert practice.feedback.is_right
    window.press("Show solution")
    window.press("Step by step")
    window.press("Next")
    assert (practice.shown, practice.feedback.text) == (exercise.steps[1].answer, exercise.steps[1].text)
    window.press("Back")
    window.key(pygame.K_PAGEUP)
    assert practice.shown == exercise.solution


def test_a_typed_tree_is_asked_about_and_saved_as_a_sheet(window, tmp_path):
    practice = open_page(window, Practice(SMALL)).practice
    window.press("Own tree…")
    dialog = window.screen.dialog
    window.frame(pygame.Event(pygame.TEXTINPUT, text="[B: [3, 12], C: [x, 9]"))
    window.key(pygame.K_RETURN)
    window.click((2, 300))
    assert (window.screen.dialog, practice.spec) == (dialog, SMALL)
    assert dialog.problem
    window.frame(pygame.Event(pygame.TEXTINPUT, text="]"))
    window.press("Use this tree")
    type_in(window, "none")  # its letters are no shortcuts here
    window.key(pygame.K_RETURN, pygame.KMOD_CTRL)
    assert practice.feedback.mistake.fault is Fault.WRONG_RANGE
    window.choose("Solution…", menu="Print")
    window.key("a", pygame.KMOD_CTRL)
    window.frame(pygame.Event(pygame.TEXTINPUT, text=str(tmp_path / "sheet.html")))
    window.key(pygame.K_RETURN)
    assert "C is the best move for x &gt; 3" in (tmp_path / "sheet.html").read_text(encoding="utf-8")
    window.choose("MCTS", menu="For which x?")
    assert "cannot be set on a tree with an unknown" in practice.feedback.text
    window.press("Own tree…")
    window.key(pygame.K_RETURN)
    assert list(practice.answer.texts.values()) == ["none"]


def test_the_tree_editor_makes_an_exercise_of_its_search(open_window):
    window = open_window("tree", ("alphabeta:fail=hard",) * 2, position="[[4,6],[4,1]]")
    window.settle()
    window.press("Exercise")
    assert window.screen.dialog.practice.spec == ExerciseSpec(tree="[[4,6],[4,1]]", fail="hard")


def test_tab_passes_over_alpha_and_beta_until_one_is_written():
    practice = Practice(SMALL)
    practice.go_on(1)
    assert practice.blank == Blank((1,))
    practice.select(Blank((1,), Field.BETA))
    practice.type("3")
    practice.go_on(1)
    practice.go_on(1)
    assert practice.blank == Blank((2,), Field.ALPHA)


def test_an_exercise_is_solved_with_the_keyboard(window):
    practice = open_page(window, Practice(SMALL)).practice
    exercise = practice.exercise
    for path in ((0,), (1,), (2,), ()):
        type_in(window, f"{exercise.trace.value(path):g}9")
        window.key(pygame.K_BACKSPACE)
        if path:
            window.key(pygame.K_DOWN)
            for _ in exercise.tree.children(path)[1:]:
                window.key(pygame.K_RIGHT)
                type_in(window, "x" * (practice.node in exercise.trace.cuts))
            window.key(pygame.K_UP)
        window.key(pygame.K_TAB)
    window.key("c")
    assert practice.feedback.is_right


def test_work_survives_enter_a_stray_click_a_resize_and_closing(window):
    page = open_page(window)
    type_in(window, "12")
    written = page.practice.answer
    assert list(written.texts.values()) == ["12"]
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
    for button in ("Settings…", "keep", "hard", "Done", "7"):
        window.press(button)
    type_in(window, "4x2")
    window.key(pygame.K_RETURN)
    type_in(window, "ddd")  # at depth 5 the branching must give way
    assert practice.spec == ExerciseSpec(42, "alphabeta", 5, 2, "keep", "hard")
    window.choose("Expectiminimax", menu="Alpha-beta")
    type_in(window, "xe")
    assert practice.answer == Answer()
    window.choose("Alpha-beta", menu="Expectiminimax")
    assert practice.spec == ExerciseSpec(42, "alphabeta", 5, 2, "keep", "hard")


def test_neither_the_solution_nor_clear_nor_other_settings_lose_work():
    practice = Practice(SMALL)
    for character in "15":
        practice.type(character)
    written = practice.answer
    practice.toggle_solution()
    practice.type("3")
    practice.toggle_mark((1,))
    assert practice.shown == practice.exercise.solution
    practice.choose_kind("expectiminimax")
    assert practice.shown == Answer()
    practice.choose_kind("alphabeta")
    practice.clear()
    assert practice.answer == Answer()
    practice.undo()
    assert practice.answer == written
    practice.undo()
    assert practice.answer == Answer()
