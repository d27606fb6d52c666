"""The exercise page: settings above, the tree, and below it the checker's message and the conventions."""

from collections.abc import Callable
from functools import cache, partial

import pygame
from pygame import Event, Rect

from engines.algorithms.base import Player
from engines.games.tree.nodes import TreeNode
from engines.inspection.snapshot import Line
from gameui.controller.exercises.practice import Practice
from gameui.desktop.exercises.bar import HEIGHT as BAR_HEIGHT
from gameui.desktop.exercises.bar import ExerciseBar
from gameui.desktop.exercises.drawing import TreeDrawing
from gameui.desktop.regions import draw_warning
from gameui.desktop.toolkit.keys import key_name
from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.ui import Page, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, is_click
from gameui.render import colours

GAP, PADDING, FOOT_HEIGHT, CONVENTIONS_SHARE = 10, 14, 164, 0.48
STEP_KEYS = {" ": 1, "page down": 1, "page up": -1}


@cache
def ongoing_practice() -> Practice:
    """It outlives the page, so that the work is there when the page is opened again."""
    return Practice()


def open_exercises(ui: Ui, kind: str | None = None) -> None:
    """Opens the page, on a generated question of this kind, such as "alphabeta" or "mcts"."""
    if kind:
        ongoing_practice().generate(kind)
    ui.open(ExercisePage(ui))


def open_exercise_on(ui: Ui, root: TreeNode, player: Player) -> None:
    """Opens the page on this search of a tree. Raises InputError if no question can be asked of the tree."""
    ongoing_practice().use_search(root, player)
    ui.open(ExercisePage(ui))


class ExercisePage(Page):
    def __init__(self, ui: Ui, practice: Practice | None = None) -> None:
        self.practice = practice or ongoing_practice()
        super().__init__(ui)

    def build(self) -> None:
        px, practice = self.ui.px, self.practice
        self._bar = ExerciseBar(self.ui, self.layer, practice, self.close)
        gap, top = px(GAP), px(BAR_HEIGHT + GAP)
        foot = Rect(gap, self.rect.bottom - gap - px(FOOT_HEIGHT), self.rect.width - 2 * gap, px(FOOT_HEIGHT))
        self._tree_rect = Rect(gap, top, foot.width, foot.top - gap - top)
        self._drawing: TreeDrawing | None = None
        width = round(CONVENTIONS_SHARE * foot.width)
        self._conventions = Rect(foot.right - width, foot.top, width, foot.height)
        self._remark = Rect(foot.left, foot.top, foot.width - width - gap, foot.height)
        place = Rect(
            foot.left + px(PADDING), foot.bottom - gap - px(BUTTON_HEIGHT), foot.width, px(BUTTON_HEIGHT)
        )
        row = ButtonRow(self.layer, place, px(8))
        add = row.add_left
        add("Check", practice.check, "Find your first mistake, in the order of the search (C, or Ctrl+Enter)")
        self._solution = add("Show solution", practice.toggle_solution, "Your own work is kept (S)")
        beside = row.free.copy()  # Undo and Clear take turns there with the steps of the solution
        self._undo = add("Undo", practice.undo, "Take back the last change (Ctrl+Z)")
        self._clear = add("Clear", practice.clear, "Rub out all that you have written (R)")
        add = ButtonRow(self.layer, beside, px(8)).add_left
        self._back = add("Back", partial(practice.step_by, -1), "One step of the solution back (PgUp)")
        self._next = add("Step by step", partial(practice.step_by, 1), "One step of the solution on (Space)")
        self._show_state()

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
        elif (target := self.drawing.target_at(self.ui.pointer)) is not None:
            self.practice.pick(target)
        elif (edge := self._edge_to_mark()) is not None:
            self.practice.toggle_mark(edge)

    def _edge_to_mark(self) -> Line | None:
        return self.drawing.edge_at(self.ui.pointer) if self.practice.can_mark else None

    def _press(self, key: str) -> None:
        keys = self._keys() if self.practice.seed_text is None else self._keys_of_seed()
        if self.practice.takes(key):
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
            **self._bar.keys(),
            **dict.fromkeys(("tab", "enter"), partial(practice.go_on, 1)),
            **dict.fromkeys(("shift+tab", "shift+enter"), partial(practice.go_on, -1)),
            "left": partial(practice.go_sideways, -1),
            "right": partial(practice.go_sideways, 1),
            "up": practice.go_up,
            "down": practice.go_down,
            "x": partial(practice.toggle_mark, practice.node),
            "backspace": practice.backspace,
            "delete": practice.erase,
            **dict.fromkeys(("c", "ctrl+return", "ctrl+enter"), practice.check),
            **{
                key: partial(practice.step_by, by) for key, by in STEP_KEYS.items() if practice.shows_solution
            },
            "s": practice.toggle_solution,
            "ctrl+z": practice.undo,
            "r": practice.clear,
            "escape": self.close,
        }

    def update(self, seconds: float) -> bool:
        moving = super().update(seconds)
        self._show_state()
        return moving

    def _show_state(self) -> None:
        practice = self.practice
        self._bar.update()
        self._solution.set(lit=practice.shows_solution)
        self._undo.set(enabled=practice.can_undo, visible=not practice.shows_solution)
        self._clear.set(enabled=practice.can_clear, visible=not practice.shows_solution)
        self._back.set(visible=practice.shows_solution)
        self._next.set(visible=practice.shows_solution)
        self._next.label = "Step by step" if practice.step is None else "Next"

    def draw_content(self) -> None:
        practice, drawing, remark = self.practice, self.drawing, self.practice.feedback
        canvas = self.ui.canvas
        self._bar.draw()
        drawing.draw(practice.shown, remark.mistake, remark.is_right or practice.shows_solution)
        if self.ui.top_dialog is self:
            self._draw_hover()
        if practice.seed_text is None:
            drawing.outline(practice.blank or practice.node, colours.SELECTION, 2)

        colour = colours.BEST if remark.is_right else colours.ERROR if remark.mistake else colours.TEXT
        inner = self._draw_panel(self._remark, remark.headline, colour)
        inner.height = self._clear.rect.top - inner.top
        canvas.paragraph(remark.text, inner, canvas.size_to_hold(remark.text, inner, 14))
        inner = self._draw_panel(self._conventions, "Conventions", colours.TEXT)
        lines = practice.exercise.conventions
        size = canvas.size_to_hold(" ".join(lines), inner, 12.5, spare_lines=(len(lines) + 1) // 2)
        for line in lines:
            end = canvas.paragraph(line, inner, size, colours.MUTED)
            inner = Rect(inner.left, end, inner.width, inner.bottom - end)
        draw_warning(canvas, practice.failure)

    def _draw_hover(self) -> None:
        if (target := self.drawing.target_at(self.ui.pointer)) is not None:
            self.drawing.outline(target, colours.MUTED, 1.5)
        elif (edge := self._edge_to_mark()) is not None:
            self.drawing.draw_mark(edge, colours.SELECTION)

    def _draw_panel(self, rect: Rect, headline: str, colour: str) -> Rect:
        """Returns the room that is left under the headline."""
        canvas, px = self.ui.canvas, self.ui.px
        canvas.box(rect, colours.PANEL, 12)
        canvas.text(headline, (rect.left + px(PADDING), rect.top + px(20)), 15, colour, "midleft", bold=True)
        return Rect(
            rect.left + px(PADDING), rect.top + px(35), rect.width - 2 * px(PADDING), rect.height - px(38)
        )
