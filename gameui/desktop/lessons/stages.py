"""The right-hand side of a lesson: the search that a question is about, a summary, or a game."""

from dataclasses import replace
from functools import partial

from pygame import Event, Rect

from gameui.controller.lessons.quiz import Quiz
from gameui.controller.session import Session
from gameui.desktop.explorer.map.view import HINT, MapPresentation
from gameui.desktop.play.board_stage import BoardStage, Stage
from gameui.desktop.play.move_dialog import MoveDialog
from gameui.desktop.presenting.large_tree import TEXT, LargeTree
from gameui.desktop.regions import GAP, PANEL_RADIUS
from gameui.desktop.toolkit.ui import Keys, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, Layer, is_click
from gameui.render import colours
from gameui.render.canvas import Canvas

# In points.
PADDING, HEADING_HEIGHT, CAPTION_HEIGHT = 14, 30, 86
TREE_SIZE = (490, 350)  # a tree is magnified until it has only this much room
BOARD_SHARE = 0.5


class QuestionStage(Stage):
    def __init__(self, ui: Ui, layer: Layer, rect: Rect, quiz: Quiz) -> None:
        self._ui, self._rect, self._quiz = ui, rect, quiz
        px = ui.px
        self._inner = inner = rect.inflate(-2 * px(PADDING), -2 * px(PADDING))
        self._foot = inner.move_to(height=px(CAPTION_HEIGHT), bottom=inner.bottom)
        area = inner.move_to(
            top=inner.top + px(HEADING_HEIGHT),
            height=inner.height - px(HEADING_HEIGHT + CAPTION_HEIGHT + GAP),
        )
        as_map = quiz.question is not None and quiz.question.before.as_map
        scale = ui.canvas.scale if as_map else min(area.width / TREE_SIZE[0], area.height / TREE_SIZE[1])
        self._tree_ui = Ui(
            Canvas(ui.canvas.surface, scale, max(TEXT, ui.canvas.least_text) if as_map else TEXT),
            ui.pixel_ratio,
        )
        self.view = (MapPresentation if as_map else LargeTree)(self._tree_ui, area, quiz.explorer)
        corner = Rect(0, 0, px(BUTTON_HEIGHT), px(BUTTON_HEIGHT)).move_to(topright=self._foot.topright)
        back = corner.move(-corner.width - px(4), 0)
        self._steppers = {
            -1: layer.button(back, "", partial(quiz.step_by, -1), "The search's step before (←)", "back"),
            1: layer.button(corner, "", partial(quiz.step_by, 1), "The search's next step (→)", "step"),
        }
        self._foot.width = back.left - px(GAP) - self._foot.left
        self._captioned: object = None
        self.caption = "", ""

    def keys(self) -> Keys:
        return {"left": partial(self._quiz.step_by, -1), "right": partial(self._quiz.step_by, 1)}

    def handle(self, event: Event) -> bool:
        quiz, view, pointer = self._quiz, self.view, self._ui.pointer
        self._tree_ui.pointer = pointer
        if quiz.can_explore:
            return self._rect.collidepoint(pointer) and view.handle(event)
        if is_click(event) and (path := view.path_at(pointer)) is not None:
            quiz.pick_node(path)
        return False

    def update(self, seconds: float) -> bool:
        quiz, explorer = self._quiz, self._quiz.explorer
        for by, button in self._steppers.items():
            button.set(enabled=quiz.can_step(by), visible=quiz.can_step(1) or quiz.can_step(-1))
        if (subject := (explorer.frame, explorer.selections, quiz.is_answered)) != self._captioned:
            self._captioned, self.caption = subject, quiz.caption
        if isinstance(self.view, MapPresentation):
            self.view.hint = HINT if quiz.can_explore else ""
        return self.view.update(seconds)

    def draw(self) -> None:
        canvas, px, inner, frame = self._ui.canvas, self._ui.px, self._inner, self._quiz.explorer.frame
        self._tree_ui.canvas.surface = canvas.surface
        canvas.box(self._rect, colours.PANEL, PANEL_RADIUS)
        if frame is None:
            canvas.text("Searching…", inner.center, 16, colours.MUTED)
            return
        self.view.draw()
        self._draw_question_mark()
        heading, key = frame.search.player.algorithm.title, ""
        if isinstance(self.view, MapPresentation) and self.view.picture:
            fact, key = self.view.picture.heading
            heading = f"{heading}: {fact}" if fact else heading
        canvas.text(heading, inner.topleft, 14.5, anchor="topleft", bold=True, width=inner.width)
        title, text = self.caption if any(self.caption) else ("", key)
        canvas.text(title, self._foot.topleft, 14, anchor="topleft", bold=True, width=self._foot.width)
        body = self._foot.move_to(top=self._foot.top + px(22), height=self._foot.height - px(16))
        canvas.paragraph(text, body, canvas.size_to_hold(text, body, 14), colours.MUTED)

    def _draw_question_mark(self) -> None:
        question, canvas = self._quiz.question, self._tree_ui.canvas
        if question is None or question.marked is None or self._quiz.is_answered:
            return
        if place := self.view.rect_of(question.marked):
            if question.before.hides_subject:  # where its value will be
                at = place.centerx, place.bottom - canvas.px(9)
            else:
                at = place.centerx, place.top - canvas.px(11)
            canvas.pill(" ? ", at, TEXT, colours.FIXED.PAGE, colours.FIXED.POINTER, bold=True)


class SummaryStage(Stage):
    def __init__(self, ui: Ui, rect: Rect, lines: tuple[str, ...]) -> None:
        self._ui, self._rect, self._lines = ui, rect, lines

    def draw(self) -> None:
        canvas, px = self._ui.canvas, self._ui.px
        canvas.box(self._rect, colours.PANEL, PANEL_RADIUS)
        place = self._rect.inflate(-px(96), -self._rect.height // 2)
        canvas.text("To remember", place.topleft, 16, colours.MUTED, "topleft", bold=True)
        top = place.top + px(44)
        for line in self._lines:
            top = canvas.paragraph(line, place.move_to(top=top), 21) + px(18)


class GameStage(BoardStage):
    """The board, and beside it the map of the computer's latest search."""

    def __init__(self, ui: Ui, layer: Layer, rect: Rect, session: Session) -> None:
        px, left = ui.px, rect.move_to(width=round(rect.width * BOARD_SHARE))
        super().__init__(ui, layer, left, session)
        self._right = rect.move_to(width=rect.width - left.width - px(GAP), right=rect.right)
        inner = self._right.inflate(-2 * px(PADDING), -2 * px(PADDING))
        self._words = inner.move_to(height=px(CAPTION_HEIGHT), bottom=inner.bottom)
        self._map_ui = Ui(ui.canvas, ui.pixel_ratio)  # a map ignores the mouse while its `Ui` has a dialog
        area = inner.move_to(height=inner.height - px(CAPTION_HEIGHT + GAP))
        self._map = MapPresentation(self._map_ui, area, session.explorer)
        # The best line would give away the student's reply.
        self._map.size, self._map.hint = replace(self._map.size, has_legend=False, has_best_line=False), ""

    def keys(self) -> Keys:
        return {**self.move_keys(), "y": self._type_move, "backspace": self._session.mode.take_back}

    def _type_move(self) -> None:
        if self._session.mode.awaits_person:
            self._ui.open(MoveDialog(self._ui, self._session))

    def handle(self, event: Event) -> bool:
        self._map_ui.pointer = self._ui.pointer
        return super().handle(event)

    def update(self, seconds: float) -> bool:
        return super().update(seconds) | self._map.update(seconds)

    def draw(self) -> None:
        canvas, frame = self._ui.canvas, self._session.explorer.frame
        self.board.draw()
        canvas.box(self._right, colours.PANEL, PANEL_RADIUS)
        self._map.draw()
        text = frame.reason if frame else "Make your move, and the computer's search will grow here."
        canvas.paragraph(text, self._words, canvas.size_to_hold(text, self._words, 14), colours.MUTED)
