"""Choosing the roll for the position on the analysis board."""

from functools import partial
from math import ceil

from pygame import Rect

from engines.model.game import Position
from gameui.controller.modes.analysis import AnalysisMode
from gameui.desktop.toolkit.rows import cells_of
from gameui.desktop.toolkit.ui import PADDING, Dialog, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT

WIDTH, TITLE_HEIGHT, GAP = 520, 36, 6
MAX_ROWS = 11  # that the smallest window holds; a plug-in with more rolls gets narrower buttons


class RollDialog(Dialog):
    def __init__(self, ui: Ui, mode: AnalysisMode, before_roll: Position) -> None:
        self._mode, self._before = mode, before_roll
        super().__init__(ui)

    def build(self) -> None:
        px, rolls = self.ui.px, self._before.moves
        names = [self._before.after(roll).last_move_name for roll in rolls]
        fitting = px(WIDTH - 2 * PADDING + GAP) // (
            max(px(60), *map(self.layer.button_width, names)) + px(GAP)
        )
        columns = max(fitting, ceil(len(rolls) / MAX_ROWS))
        pitch = BUTTON_HEIGHT + GAP
        inner = self.centre(WIDTH, 2 * PADDING + TITLE_HEIGHT + ceil(len(rolls) / columns) * pitch - GAP)
        cells = cells_of(
            Rect(inner.left, inner.top + px(TITLE_HEIGHT), inner.width, px(BUTTON_HEIGHT)), columns, px(GAP)
        )
        for index, (roll, name) in enumerate(zip(rolls, names, strict=True)):
            place = cells[index % columns].move(0, index // columns * px(pitch))
            button = self.layer.button(place, name, partial(self._choose, roll))
            button.set(lit=roll == self._mode.tree.position.last_move)

    def _choose(self, roll: int) -> None:
        self.close()
        self._mode.choose_roll(roll)

    def draw_content(self) -> None:
        corner = (self.rect.left + self.ui.px(PADDING), self.rect.top + self.ui.px(PADDING + 10))
        self.ui.canvas.text("Which roll?", corner, 17, anchor="midleft", bold=True)
