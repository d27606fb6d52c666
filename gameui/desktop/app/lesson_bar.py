"""During a lesson this takes the toolbar's place: what to do, and then what that showed."""

from collections.abc import Callable

from pygame import Rect

from gameui.controller.lessons.course import Course
from gameui.desktop.regions import MARGIN
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, Layer
from gameui.render import colours

TITLE_WIDTH = 150
LEFT_THE_LESSON = (
    "You have left the lesson's position, which is fine. Press Return to come back to this step."
)


class LessonBar(Part):
    def __init__(
        self, ui: Ui, layer: Layer, rect: Rect, course: Course, card_at: Callable[[str], Rect | None]
    ) -> None:
        """`card_at` finds the card that some moves lead to."""
        self._ui, self._layer, self._rect, self._course, self._card_at = ui, layer, rect, course, card_at
        px = ui.px
        place = Rect(rect.left, 0, rect.width - px(MARGIN), px(BUTTON_HEIGHT)).move_to(centery=rect.centery)
        row = ButtonRow(layer, place, px(6))
        add = row.add_right
        add("Leave", course.leave, "End the lesson, and go back to your game (Q)")
        self._next = add("Next lesson", course.next, "Go on (N)")
        self._show = add("Show me", course.show_me, "Do this step for me (H)")
        self._back = add("Back", course.back, "The step before (U)")
        left = px(MARGIN + TITLE_WIDTH + 20)
        self._words = Rect(left, rect.top + px(9), row.free.right - px(10) - left, rect.height - px(12))

    def shortcuts(self) -> list[Shortcut]:
        course = self._course
        keys = {"n": course.next, "u": course.back, "h": course.show_me, "q": course.leave}
        return [Shortcut("N, U, H, Q", "Lesson: next, back, show me, leave", keys)]

    def update(self, seconds: float) -> bool:
        course = self._course
        is_last = course.lesson is not None and course.index + 1 == len(course.lesson.steps)
        self._next.label = "Next" if not is_last else "Next lesson" if course.following_lesson else "Finish"
        self._next.set(lit=course.is_done)
        self._show.set(enabled=not (course.is_done and course.shows_prepared_search))
        self._show.label = "Show me" if course.shows_prepared_search else "Return"
        self._back.set(enabled=course.index > 0)
        return False

    def draw(self) -> None:
        canvas, px, course = self._ui.canvas, self._ui.px, self._course
        canvas.fill(self._rect, colours.PANEL)
        if course.lesson is None or course.step is None:
            return
        left, top = px(MARGIN), self._words.top
        end = canvas.paragraph(
            course.lesson.title, Rect(left, top, px(TITLE_WIDTH), px(44)), 14, colours.SELECTION
        )
        progress = f"Step {course.index + 1} of {len(course.lesson.steps)}{'  ✓' if course.is_done else ''}"
        canvas.text(
            progress, (left, end + px(2)), 12, colours.BEST if course.is_done else colours.MUTED, "topleft"
        )
        rule = Rect(self._words.left - px(12), top, px(3), self._words.height - px(6))
        canvas.box(rule, colours.BEST if course.is_done else colours.POINTER, 2)
        text = (
            LEFT_THE_LESSON
            if not course.shows_prepared_search
            else course.step.then
            if course.is_done
            else course.step.asks
        )
        canvas.paragraph(text, self._words, canvas.size_to_hold(text, self._words, 16))

    def target(self) -> Rect | None:
        """What the student is to click next."""
        course = self._course
        if course.step is None or course.is_done or not course.is_ready:
            return None
        task = course.step.task
        if task.card is not None:
            card, px = self._card_at(task.card), self._ui.px
            return (
                Rect(card.centerx - px(14), card.bottom + px(3), px(28), px(17))
                if card and task.on_badge
                else card
            )
        buttons = (each for each in self._layer.buttons if each.element.visible and task.button)
        return next((each.rect for each in buttons if task.button in (each.label or each.icon)), None)

    def point(self) -> None:
        """Frame what the student is to click next. Call this after drawing everything else."""
        if target := self.target():
            self._ui.canvas.frame(target.inflate(self._ui.px(10), self._ui.px(10)), colours.POINTER, 10, 2.5)
