"""A lesson's words and buttons: what to know, the question, the choices, and then why."""

from collections.abc import Callable
from functools import partial
from math import ceil

from pygame import Rect

from engines.catalog import game_named
from gameui.controller.lessons.course import Course
from gameui.controller.lessons.question import Choice
from gameui.controller.lessons.quiz import Quiz
from gameui.controller.lessons.syllabus import ExerciseStep, LearningStep
from gameui.desktop.exercises.page import open_exercises
from gameui.desktop.learning.page import open_learning
from gameui.desktop.regions import PANEL_RADIUS
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.rows import ButtonRow, cells_of
from gameui.desktop.toolkit.ui import Keys, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, Button, Layer
from gameui.render import colours, fonts
from gameui.render.canvas import LINE_SPACING

# In points.
PADDING, GAP, TEXT, CHOICE_HEIGHT, KEY_ROOM = 18, 12, 16, 38, 36
LARGEST_TEXT, HEIGHT_FOR_TEXT = 19, 670  # in a taller panel than that, the text grows
CHOICE_KEYS = "abcdefg"  # not digits, since the choices are often numbers


class LessonPanel(Part):
    def __init__(self, ui: Ui, layer: Layer, rect: Rect, course: Course, leave: Callable[[], None]) -> None:
        self._ui, self._layer, self._rect, self._course, self._leave = ui, layer, rect, course, leave
        px, quiz = ui.px, course.quiz
        self._free = rect.inflate(-2 * px(PADDING), -2 * px(PADDING))
        self._size = min(max(TEXT, TEXT * rect.height / px(HEIGHT_FOR_TEXT)), LARGEST_TEXT)
        self._add_foot()
        self._paragraphs: list[tuple[str, Rect, str]] = []
        self.choices: dict[Choice, Button] = {}
        self._add_paragraph(course.step.text, colours.TEXT)
        if quiz and quiz.question:
            self._add_paragraph(quiz.question.text, colours.SELECTION)
            self._add_choices(quiz, quiz.question.choices)
        elif isinstance(course.step, ExerciseStep):
            tip = "Its Close button brings you back here (X)"
            layer.button(self._take(px(CHOICE_HEIGHT)), "Open the exercise", self._practise, tip).set(
                lit=True
            )
        elif isinstance(course.step, LearningStep):
            tip = "Its Leave button brings you back here (X)"
            layer.button(self._take(px(CHOICE_HEIGHT)), "Watch it learn", self._practise, tip).set(lit=True)
        elif course.game:
            undo, again = cells_of(self._take(px(BUTTON_HEIGHT)), 2, px(6))
            self._undo = layer.button(undo, "Undo", course.game.editor.undo, "Take back your move (Ctrl+Z)")
            layer.button(again, "Play again", course.play_again, "From the same position (R)")
        self.feedback_area = self._free

    def _add_foot(self) -> None:
        px, course = self._ui.px, self._course
        foot = self._free.move_to(height=px(BUTTON_HEIGHT), bottom=self._free.bottom)
        self._free.height -= foot.height + px(GAP)
        row = ButtonRow(self._layer, foot, px(6))
        row.add_left("Back", course.back, "The step before (Page Up)").set(enabled=course.index > 0)
        label = "Next" if not course.is_last_step else "Next lesson" if course.following_lesson else "Finish"
        self._next = row.add_right(label, self._go_on, "Go on (Enter)")
        if course.quiz:
            self._show = row.add_right("Show me", course.quiz.show_answer, "Give me the answer (H)")

    def _take(self, height: int) -> Rect:
        """The next part of the panel, from the top."""
        place, used = self._free.move_to(height=height), height + self._ui.px(GAP)
        self._free = self._free.move_to(top=place.top + used, height=self._free.height - used)
        return place

    def _add_paragraph(self, text: str, colour: str) -> None:
        self._paragraphs.append((text, self._take(self.height_of(text, self._size)), colour))

    def height_of(self, text: str, size: float) -> int:
        px = self._ui.px
        return len(fonts.wrapped(text, px(size), self._free.width)) * px(size * LINE_SPACING)

    def _add_choices(self, quiz: Quiz, choices: tuple[Choice, ...]) -> None:
        px, gap = self._ui.px, self._ui.px(6)
        widest = max(self._layer.button_width(choice.label) for choice in choices) + px(KEY_ROOM)
        rows = ceil(len(choices) / max(1, (self._free.width + gap) // (widest + gap)))
        area = self._take(rows * (px(CHOICE_HEIGHT) + gap) - gap)
        first_row = cells_of(area.move_to(height=px(CHOICE_HEIGHT)), ceil(len(choices) / rows), gap)
        cells = (cell.move(0, row * (cell.height + gap)) for row in range(rows) for cell in first_row)
        for choice, cell in zip(choices, cells, strict=False):
            self.choices[choice] = self._layer.button(cell, choice.label, partial(quiz.pick, choice))

    def _practise(self) -> None:
        step = self._course.step
        if isinstance(step, LearningStep):
            open_learning(self._ui, game_named(step.game), self._course.kernels)
        elif isinstance(step, ExerciseStep):
            open_exercises(self._ui, step.kind)

    def _go_on(self) -> None:
        course = self._course
        (self._leave if course.is_last_step and not course.following_lesson else course.next)()

    def keys(self) -> Keys:
        course = self._course
        keys: Keys = {"page down": self._go_on, "page up": course.back}
        if course.game is None or course.game_result:  # a stray Enter must not end a game
            keys["enter"] = self._go_on
        if course.quiz:
            keys["h"] = course.quiz.show_answer
            keys |= {key: each.action for key, each in zip(CHOICE_KEYS, self.choices.values(), strict=False)}
        elif course.game:
            keys |= {"r": course.play_again, "ctrl+z": course.game.editor.undo}
        else:
            keys["x"] = self._practise
        return keys

    def update(self, seconds: float) -> bool:
        course, quiz = self._course, self._course.quiz
        self._next.set(course.can_go_on, lit=quiz.is_answered if quiz else bool(course.game_result))
        if quiz:
            self._show.set(enabled=quiz.question is not None and not quiz.is_answered)
            for choice, button in self.choices.items():
                button.set(enabled=self._is_right(choice) or not quiz.is_answered)
        elif course.game:
            self._undo.set(enabled=course.game.editor.can_undo)
        return False

    def _is_right(self, choice: Choice) -> bool:
        """Never true before the question is answered."""
        quiz = self._course.quiz
        return bool(quiz and quiz.question and quiz.is_answered and choice.label == quiz.question.answer)

    @property
    def feedback(self) -> tuple[str, str, str]:
        """A heading, its colour, and the words under it."""
        course, quiz = self._course, self._course.quiz
        if course.game_result:
            return (
                course.game_result,
                colours.BEST,
                "That completes the lesson. Your own game is as you left it.",
            )
        if quiz and quiz.question and quiz.is_answered:
            return (
                f"Answer: {quiz.question.answer}" if quiz.was_shown else "✓ Right!",
                colours.BEST,
                quiz.feedback,
            )
        if quiz and quiz.wrong:
            return "Not quite. Try again", colours.ERROR, quiz.feedback
        return "", colours.TEXT, ""

    def draw(self) -> None:
        canvas, px, area = self._ui.canvas, self._ui.px, self.feedback_area
        canvas.box(self._rect, colours.PANEL, PANEL_RADIUS)
        for text, place, colour in self._paragraphs:
            canvas.paragraph(text, place, self._size, colour)
        heading, colour, text = self.feedback
        canvas.text(heading, area.move(0, px(4)).topleft, self._size, colour, "topleft", True, area.width)
        body = area.move_to(top=area.top + px(2 * self._size), height=area.height - px(2 * self._size))
        canvas.paragraph(text, body, canvas.size_to_hold(text, body, self._size))

    def mark_choices(self) -> None:
        """Each choice's key or, once it has been tried, whether it was right."""
        canvas, quiz = self._ui.canvas, self._course.quiz
        for key, (choice, button) in zip(CHOICE_KEYS, self.choices.items(), strict=False):
            mark, colour = key, colours.MUTED
            if self._is_right(choice) or (quiz and choice in quiz.wrong):
                mark, colour = ("✓", colours.BEST) if self._is_right(choice) else ("×", colours.ERROR)
                canvas.frame(button.rect, colour, 7, 2)
            cap = Rect(0, 0, canvas.px(20), canvas.px(20))
            cap.midleft = button.rect.left + canvas.px(7), button.rect.centery
            canvas.box(cap, colours.PANEL, 4, colours.LINE)
            canvas.text(mark, cap.center, 13, colour)
