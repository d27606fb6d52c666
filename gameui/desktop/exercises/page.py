"""The exercise page: settings above, the tree, and below it the checker's message and the conventions."""

from collections.abc import Callable
from functools import cache, partial

import pygame
from pygame import Event, Rect

from engines.inspection.snapshot import Path
from engines.teaching.exercises.exercise import ALGORITHMS
from engines.teaching.exercises.words import conventions
from gameui.controller.exercises.practice import VALUE_CHARACTERS, Practice
from gameui.desktop.exercises import settings
from gameui.desktop.exercises.drawing import TreeDrawing
from gameui.desktop.regions import draw_warning
from gameui.desktop.toolkit.keys import key_name
from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.ui import Page, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, is_click
from gameui.render import colours

GAP, PADDING, FOOT_HEIGHT, CONVENTIONS_WIDTH = 10, 14, 150, 380


@cache
def ongoing_practice() -> Practice:
    """It outlives the page, so that the work is there when the page is opened again."""
    return Practice()


def open_exercises(ui: Ui, kind: str | None = None) -> None:
    """Opens the page, on this kind of question: "minimax", "alphabeta", "expectiminimax", "mcts"."""
    if kind in ALGORITHMS:
        ongoing_practice().change("algorithm", kind)
    ui.open(ExercisePage(ui))


class ExercisePage(Page):
    def __init__(self, ui: Ui, practice: Practice | None = None) -> None:
        self.practice = practice or ongoing_practice()
        super().__init__(ui)

    def build(self) -> None:
        px, practice = self.ui.px, self.practice
        self._settings = settings.SettingsBar(self.ui, self.layer, practice, self.close)
        gap, top = px(GAP), px(settings.HEIGHT + GAP)
        foot = Rect(gap, self.rect.bottom - gap - px(FOOT_HEIGHT), self.rect.width - 2 * gap, px(FOOT_HEIGHT))
        self._tree_rect = Rect(gap, top, foot.width, foot.top - gap - top)
        self._drawing: TreeDrawing | None = None
        width = max(px(CONVENTIONS_WIDTH), foot.width // 3)
        self._conventions = Rect(foot.right - width, foot.top, width, foot.height)
        self._remark = Rect(foot.left, foot.top, foot.width - width - gap, foot.height)
        row = Rect(
            foot.left + px(PADDING), foot.bottom - gap - px(BUTTON_HEIGHT), foot.width, px(BUTTON_HEIGHT)
        )
        add = ButtonRow(self.layer, row, px(8)).add_left
        add("Check", practice.check, "Find your first mistake, in the order of the search (C)")
        self._solution = add("Show solution", practice.toggle_solution, "Your own work is kept (S)")
        self._undo = add("Undo", practice.undo, "Take back the last value or cut (Ctrl+Z)")
        self._clear = add("Clear", practice.clear, "Rub out all your values and cuts (R)")

    @property
    def drawing(self) -> TreeDrawing:
        if self._drawing is None or self._drawing.exercise is not self.practice.exercise:
            self._drawing = TreeDrawing(self.ui.canvas, self._tree_rect, self.practice.exercise)
        return self._drawing

    def handle(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN:
            self._press(key_name(event))
            return True
        if is_click(event):
            self._click()
        self.layer.handle(event)
        return True

    def _click(self) -> None:
        if self.practice.seed_text is not None:
            self.practice.finish_seed()
        elif (node := self.drawing.node_at(self.ui.pointer)) is not None:
            self.practice.select(node)
        elif (edge := self._edge_to_cut()) is not None:
            self.practice.toggle_cut(edge)

    def _edge_to_cut(self) -> Path | None:
        may_cut = self.practice.spec.prunes and not self.practice.shows_solution
        return self.drawing.edge_at(self.ui.pointer) if may_cut else None

    def _press(self, key: str) -> None:
        keys = self._keys() if self.practice.seed_text is None else self._keys_of_seed()
        if key in VALUE_CHARACTERS:
            self.practice.type(key)
        elif key in keys:
            keys[key]()

    def _keys_of_seed(self) -> dict[str, Callable[[], None]]:
        practice = self.practice
        finishing = dict.fromkeys(("enter", "tab"), practice.finish_seed)
        return {**finishing, "backspace": practice.backspace, "escape": practice.cancel_seed}

    def _keys(self) -> dict[str, Callable[[], None]]:
        practice = self.practice
        return {
            **self._settings.keys(),
            **dict.fromkeys(("tab", "enter"), partial(practice.go_on, 1)),
            **dict.fromkeys(("shift+tab", "shift+enter"), partial(practice.go_on, -1)),
            "left": partial(practice.go_sideways, -1),
            "right": partial(practice.go_sideways, 1),
            "up": practice.go_up,
            "down": practice.go_down,
            "x": partial(practice.toggle_cut, practice.selected),
            "backspace": practice.backspace,
            "delete": practice.erase,
            "c": practice.check,
            "s": practice.toggle_solution,
            "ctrl+z": practice.undo,
            "r": practice.clear,
            "n": practice.new,
            "g": practice.begin_seed,
            "escape": self.close,
        }

    def update(self, seconds: float) -> bool:
        moving = super().update(seconds)
        self._settings.update()
        self._solution.set(lit=self.practice.shows_solution)
        self._undo.set(enabled=self.practice.can_undo)
        self._clear.set(enabled=self.practice.can_clear)
        return moving

    def draw_content(self) -> None:
        practice, drawing, remark = self.practice, self.drawing, self.practice.feedback
        self._settings.draw()
        drawing.draw(practice.shown, remark.mistake, remark.is_right or practice.shows_solution)
        if (node := drawing.node_at(self.ui.pointer)) is not None:
            drawing.outline(node, colours.MUTED, 1.5)
        elif (edge := self._edge_to_cut()) is not None:
            drawing.draw_cut(edge, colours.SELECTION)
        if practice.seed_text is None:
            drawing.outline(practice.selected, colours.SELECTION, 2)

        colour = colours.BEST if remark.is_right else colours.ERROR if remark.mistake else colours.TEXT
        inner = self._draw_panel(self._remark, remark.headline, colour)
        inner.height = self._clear.rect.top - inner.top
        self.ui.canvas.paragraph(remark.text, inner, 14)
        inner = self._draw_panel(self._conventions, "Conventions", colours.TEXT)
        for line in conventions(practice.spec):
            end = self.ui.canvas.paragraph(line, inner, 12.5, colours.MUTED)
            inner = Rect(inner.left, end, inner.width, inner.bottom - end)
        draw_warning(self.ui.canvas, practice.failure)

    def _draw_panel(self, rect: Rect, headline: str, colour: str) -> Rect:
        """Returns the room that is left under the headline."""
        canvas, px = self.ui.canvas, self.ui.px
        canvas.box(rect, colours.PANEL, 12)
        canvas.text(headline, (rect.left + px(PADDING), rect.top + px(20)), 15, colour, "midleft", bold=True)
        return Rect(
            rect.left + px(PADDING), rect.top + px(35), rect.width - 2 * px(PADDING), rect.height - px(38)
        )
