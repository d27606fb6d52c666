"""A lesson fills the window: the words on the left, and a tree or a game on the right.

Like any dialog, it takes all the input and holds the student's own game for as long as it is open.
"""

from functools import partial

import pygame
from pygame import Event, Rect

from gameui.controller.lessons.course import Course
from gameui.controller.lessons.syllabus import LESSONS, ExerciseStep, LearningStep
from gameui.desktop.lessons.panel import LessonPanel
from gameui.desktop.lessons.stages import GameStage, QuestionStage, SummaryStage
from gameui.desktop.play.board_stage import Stage
from gameui.desktop.regions import GAP, MARGIN, TOOLBAR_HEIGHT
from gameui.desktop.toolkit.keys import key_name
from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.ui import Keys, Page, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT
from gameui.render import art, colours

PANEL_SHARE, GAME_PANEL_SHARE = 0.34, 0.25  # of the width
DOT, DOT_PITCH = 10, 16  # points; there is a dot for each step


class LessonPage(Page):
    has_background_work = True

    def __init__(self, ui: Ui, course: Course) -> None:
        self.course = course
        super().__init__(ui)

    @property
    def _subject(self) -> object:
        """All that decides which widgets there are."""
        quiz = self.course.quiz
        return self.course.step, self.course.game, quiz, quiz and quiz.question

    def build(self) -> None:
        px, course, self._built_for = self.ui.px, self.course, self._subject
        self._bar = self.rect.move_to(height=px(TOOLBAR_HEIGHT))
        inner = self._bar.inflate(-2 * px(MARGIN), 0)
        row = ButtonRow(self.layer, inner.move_to(height=px(BUTTON_HEIGHT), centery=inner.centery), px(6))
        row.add_right("Leave", self.close, "Go back to your game. Your place is kept (Esc)")
        self._again = row.add_right("Start again", course.start_again, "Begin this lesson afresh")
        self._heading = row.free
        body = inner.move_to(
            top=inner.bottom + px(GAP), height=self.rect.height - inner.height - px(GAP + MARGIN)
        )
        left = body.move_to(width=round(body.width * (GAME_PANEL_SHARE if course.game else PANEL_SHARE)))
        right = body.move_to(width=body.width - left.width - px(GAP), right=body.right)
        self.panel = LessonPanel(self.ui, self.layer, left, course, self.close)
        self.stage = self._stage_in(right)

    def _stage_in(self, rect: Rect) -> Stage:
        course = self.course
        if course.quiz:
            return QuestionStage(self.ui, self.layer, rect, course.quiz)
        if course.game:
            return GameStage(self.ui, self.layer, rect, course.game)
        assert isinstance(course.step, ExerciseStep | LearningStep)
        return SummaryStage(self.ui, rect, course.step.summary)

    def close(self) -> None:
        self.course.close()
        super().close()

    def keys(self) -> Keys:
        tabs = {"tab": 1, "shift+tab": -1}
        focus = {key: partial(self.ui.focus.move, self, self.layer, by) for key, by in tabs.items()}
        return {**self.stage.keys(), **self.panel.keys(), **focus, "escape": self.close}

    def handle(self, event: Event) -> bool:
        self._rebuild_if_outdated()
        if event.type == pygame.KEYDOWN:
            if action := self.keys().get(key_name(event)):
                action()
        elif not self.layer.handle(event) and self.is_open and self._built_for == self._subject:
            self.stage.handle(event)
        return True

    def _rebuild_if_outdated(self) -> None:
        if self._built_for != self._subject:
            self.arrange(self.ui)

    def update(self, seconds: float) -> bool:
        moving = self.course.update(seconds, self.stage.is_at_rest)
        self._rebuild_if_outdated()
        self._again.set(enabled=self.course.index > 0)
        return moving | self.stage.update(seconds) | self.panel.update(seconds) | self.layer.update(seconds)

    def draw_content(self) -> None:
        canvas, px, course = self.ui.canvas, self.ui.px, self.course
        canvas.fill(self._bar, colours.PANEL)
        title = f"Lesson {LESSONS.index(course.lesson) + 1}: {course.lesson.title}"
        left = canvas.text(title, self._heading.midleft, 16, anchor="midleft", bold=True).right + px(24)
        count, done, y = (
            len(course.lesson.steps),
            course.progress.steps_done(course.lesson),
            self._bar.centery,
        )
        for index in range(count):
            colour = (
                colours.SELECTION
                if index == course.index
                else colours.BEST
                if index < done
                else colours.FAINT
            )
            canvas.put(art.circle(colour, px(DOT)), (left + index * px(DOT_PITCH), y))
        at = (left + count * px(DOT_PITCH), y)
        canvas.text(f"Step {course.index + 1} of {count}", at, 13, colours.MUTED, "midleft")
        self.panel.draw()
        self.stage.draw()

    def draw_over_buttons(self) -> None:
        self.panel.mark_choices()
