"""Lessons in the window: answering, what is hidden, progress, and that nothing can derail one."""

import shutil
import tomllib
from pathlib import Path
from random import Random

import pygame
import pytest

from gameui.controller.explorer.playback import INSTANT
from gameui.controller.lessons.progress import Progress
from gameui.controller.lessons.syllabus import ALPHA_BETA, LESSONS, MINIMAX, ExerciseStep, LearningStep
from gameui.controller.storage.preferences import Preferences
from gameui.desktop import appearance
from gameui.desktop.exercises.page import ExercisePage
from gameui.desktop.lessons.panel import TEXT
from gameui.render.boards import view_for
from tests.gameui.clicks import centre_of
from tests.gameui.controller.learning.fake_run import use_fake_runs
from tests.gameui.desktop.driver import clicks_for
from tests.gameui.desktop.monkey import Monkey

SAMPLE = Path(__file__).parents[3] / "samples" / "settings-1.toml"
WAYS_OUT = (
    "Leave",
    "Start again",
    "Back",
    "Next",
    "Next lesson",
    "Finish",
    "Open the exercise",
    "Watch it learn",
)
KEYS_OUT = (pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_PAGEUP, pygame.K_PAGEDOWN, "x")


@pytest.fixture(autouse=True)
def no_progress_yet():
    appearance.adopt(Preferences())
    yield
    appearance.end()


@pytest.fixture
def ui(open_window):
    return open_window(players=("human", "human"), moves="4 4", size=(1024, 640), tab="Map")


def begin(ui, lesson, steps_done=0):
    Progress(appearance.preferences).record(lesson, steps_done)
    ui.choose(f"Lesson {LESSONS.index(lesson) + 1}: {lesson.title}", menu="Learn")
    ui.settle()
    return ui.screen.dialog


def state_of_game(ui):
    return ui.session.game_tree, ui.moves, ui.session.players, ui.explorer.search, ui.session.is_analysing


def check_nothing_is_given_away(page):
    quiz = page.course.quiz
    before, frame = quiz.question.before, quiz.explorer.frame
    assert (frame.search, frame.snapshot.step) == (before.search, before.step)
    assert page.stage.caption == ("", "")
    if not before.as_map:
        assert not any(
            node.on_best_line or node.best_visit is not None for node in frame.snapshot.root.walk()
        )
    if before.as_map:  # a map marks its best line, so no choice may be one of its moves
        assert not any(choice.path for choice in quiz.question.choices)
    if before.hides_subject:
        assert not frame.snapshot.root.find(before.subject).stats.has_result
    if quiz.question.marked and not before.hides_subject:
        assert frame.snapshot.root.find(quiz.question.marked).status.name != "PRUNED"


def check_it_all_fits(page):
    quiz, panel = page.course.quiz, page.panel
    assert panel.height_of(quiz.feedback, TEXT - 2) + page.ui.px(30) <= panel.feedback_area.height
    if not quiz.question.before.as_map:
        view = page.stage.view
        assert all(view._area.contains(view.rect_of(path)) for path in quiz.explorer.frame.layout.by_path)


def answer_wrongly_and_then_rightly(ui, page):
    quiz, buttons = page.course.quiz, page.panel.choices
    right = next(choice for choice in buttons if choice.label == quiz.question.answer)
    for choice in (each for each in buttons if each is not right):
        with ui.unseen():
            ui.click(buttons[choice].rect.center)
            ui.key(pygame.K_RETURN)
        assert page.course.quiz is quiz and not quiz.is_answered
        assert page.panel.feedback[2] == choice.why_not != ""
        check_nothing_is_given_away(page)
        check_it_all_fits(page)
    ui.key("abcdefg"[list(buttons).index(right)])
    ui.settle()
    assert quiz.is_answered and quiz.explorer.frame.snapshot.step == quiz.question.after.step
    check_it_all_fits(page)


class Student(Monkey):
    """Does anything but use the buttons and keys whose job is to go to another step."""

    def __init__(self, ui, random, page):
        super().__init__(ui, random)
        self.page = page

    def fidget(self, times):
        ui, page, send = self.ui, self.page, self.ui.frame
        course, step = page.course, page.course.step
        actions = [self.press_a_key] * 4 + [self.click_anywhere] * 3 + [self.click_a_node] * 2
        actions += [self.press_with_ctrl, self.click_a_widget, self.drag, self.turn_the_wheel, self.paste]
        ui.frame = lambda *events, **more: send(*filter(self.stays, events), **more)
        for _ in range(times):
            with ui.unseen():
                self.random.choice(actions)()
                ui.frame(seconds=0.1)
            while ui.screen.dialog is not page:  # the list of moves
                assert course.game and page.is_open
                send(pygame.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, unicode="", mod=0))
            assert course.step is step
            if course.quiz and not course.quiz.is_answered:
                check_nothing_is_given_away(page)
            elif course.quiz and (frame := course.quiz.explorer.frame):
                assert frame.snapshot.step <= course.quiz.question.after.step
        del ui.frame
        ui.screen.ui.focus.clear()

    def stays(self, event):
        ways_out = [each for each in self.page.layer.buttons if each.label in WAYS_OUT]
        if event.type == pygame.KEYDOWN:
            is_on_one = self.ui.screen.ui.focus.widget(self.page, self.page.layer) in ways_out
            return (
                event.key not in KEYS_OUT
                and event.unicode != "x"
                and not (is_on_one and event.unicode == " ")
            )
        return not (hasattr(event, "pos") and any(each.rect.collidepoint(event.pos) for each in ways_out))

    def click_a_node(self):
        quiz = self.page.course.quiz
        frame = quiz and quiz.explorer.frame
        if frame and (place := self.page.stage.view.rect_of(self.random.choice(list(frame.layout.by_path)))):
            self.ui.click(place.center)


def play_to_the_end(ui, page):
    game = page.course.game
    game.explorer.playback.pace = INSTANT
    while True:
        ui.until(lambda: page.course.game_result or (game.mode.awaits_person and page.stage.is_at_rest))
        if page.course.game_result:
            return
        position, board = game.game_tree.position, page.stage.board
        for square in clicks_for(position, position.moves[0]):
            with ui.unseen():
                ui.until(lambda: page.stage.is_at_rest)
                ui.click(centre_of(view_for(game.game), board.area, board.scene(), square))
        assert game.game_tree.position is not position


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_a_lesson_from_start_to_end_with_random_use_at_every_step(ui, caplog, monkeypatch, lesson):
    use_fake_runs(monkeypatch)
    own_game, page = state_of_game(ui), begin(ui, lesson)
    student, course = Student(ui, Random(lesson.name), page), page.course
    for step in lesson.steps:
        ui.settle()
        assert course.step is step
        if quiz := course.quiz:
            answer_wrongly_and_then_rightly(ui, page)
            student.fidget(25)
            # The same question again, without running its searches again.
            quiz.is_answered = False
            quiz.explorer.present(quiz.question.before, is_asking=True)
            ui.settle()
        student.fidget(25)
        if isinstance(step, ExerciseStep):
            ui.press("Open the exercise")
            assert isinstance(ui.screen.dialog, ExercisePage)
            assert ui.screen.dialog.practice.exercise.spec.algorithm == step.kind
            ui.key(pygame.K_ESCAPE)
        if isinstance(step, LearningStep):
            ui.press("Watch it learn")
            assert ui.screen.dialog.learning.game.name == step.game
            ui.key(pygame.K_ESCAPE)
        if course.game:
            assert not course.progress.is_finished(lesson) or course.game.games.current.score.present
            ui.press("Play again")
            ui.frame()
            play_to_the_end(ui, page)
        else:
            ui.key(pygame.K_PAGEDOWN)
    ui.frame()
    assert course.progress.is_finished(lesson)
    ui.press("Finish" if lesson is LESSONS[-1] else "Leave")
    assert ui.screen.dialog is None and state_of_game(ui) == own_game and not caplog.records


def test_a_click_on_a_node_answers_and_the_search_can_then_be_gone_over(ui):
    page = begin(ui, MINIMAX)
    quiz = page.course.quiz
    ui.key(pygame.K_RIGHT)
    ui.click(page.stage.view.rect_of((0, 2)).center)
    assert [choice.label for choice in quiz.wrong] == ["9"]
    ui.click(page.stage.view.rect_of((0, 1)).center)
    ui.settle()
    assert page.stage.caption[0] == "Leave node B with 4"
    for key in (pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_LEFT):
        ui.key(key)
    ui.settle()
    assert quiz.explorer.frame.snapshot.step == quiz.question.after.step - 1


def test_progress_joins_an_old_settings_file_and_comes_back_after_a_restart(ui, home):
    home.mkdir(exist_ok=True)
    path, old = Path(shutil.copy(SAMPLE, home / "settings.toml")), tomllib.loads(SAMPLE.read_text("utf-8"))
    appearance.adopt(Preferences(stored=True))
    begin(ui, ALPHA_BETA)
    for key in ("h", pygame.K_RETURN, "h", pygame.K_ESCAPE):
        ui.key(key)
        ui.settle()
    appearance.end()
    new = tomllib.loads(path.read_text("utf-8"))
    assert new["lessons"]["alpha_beta"] == 2 and {key: new[key] for key in old} == old

    appearance.adopt(Preferences(stored=True))
    assert Progress(appearance.preferences).in_words(ALPHA_BETA) == "resume at step 3 of 8"
    page = begin(ui, ALPHA_BETA)
    assert page.course.index == 2
    for name in ("Back", "Leave"):
        ui.press(name)
    assert begin(ui, ALPHA_BETA).course.index == 2
    ui.press("Leave")
    ui.choose("Start lesson 2 again", menu="Learn")
    assert ui.screen.dialog.course.index == Progress(appearance.preferences).steps_done(ALPHA_BETA) == 0


def test_a_game_between_computers_waits_for_a_lesson(open_window):
    ui = open_window(players=("random", "random"))
    begin(ui, MINIMAX)
    moves = ui.moves
    for _ in range(20):
        ui.frame(seconds=1)
    assert ui.moves == moves
    ui.press("Leave")
    ui.until(lambda: ui.moves != moves)


def test_a_dropped_file_ends_the_lesson_and_is_shown(ui, tmp_path):
    page, path = begin(ui, MINIMAX), tmp_path / "game.pgn"
    path.write_text("1. e4 e5 *\n")
    ui.frame(pygame.Event(pygame.DROPFILE, file=str(path)))
    ui.until(lambda: ui.screen.dialog is None)
    assert not page.is_open and ui.session.game.sides[0] == "White"


def test_the_closing_game_marks_the_computers_move_but_not_the_best_reply(ui):
    page = begin(ui, MINIMAX, len(MINIMAX.steps) - 1)
    game = page.course.game
    ui.until(lambda: game.mode.awaits_person and page.stage.is_at_rest)
    page.stage.board.click(game.game_tree.position.moves[0])
    ui.until(lambda: (frame := game.explorer.frame) and frame.final and frame.picture)
    assert len(game.explorer.frame.snapshot.line) > 1
    assert len(game.explorer.frame.picture.line) == 1
