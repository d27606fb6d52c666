"""The keys, and how to read the tree."""

from pygame import Rect

from gameui.desktop import colours
from gameui.desktop.dialog import PADDING, Dialog
from gameui.desktop.explorer.legend import draw_legend, draw_tags
from gameui.desktop.widgets import BUTTON_HEIGHT, Ui

ROW_HEIGHT, LEGEND_HEIGHT = 24, 384


class HelpDialog(Dialog):
    def __init__(self, ui: Ui, keys: list[tuple[str, str]]) -> None:
        self._keys = keys
        super().__init__(ui)

    def build(self) -> None:
        px = self.ui.px
        self.rect = Rect(0, 0, px(980), px(max(84 + ROW_HEIGHT * len(self._keys), LEGEND_HEIGHT + 180)))
        self.rect.center = self.ui.canvas.surface.get_rect().center
        done = Rect(0, 0, px(80), px(BUTTON_HEIGHT))
        done.bottomright = (self.rect.right - px(PADDING), self.rect.bottom - px(PADDING))
        self.layer.button(done, "Close", self.close)

    def draw_content(self) -> None:
        canvas, px = self.ui.canvas, self.ui.px
        left, top = self.rect.left + px(28), self.rect.top + px(32)
        canvas.text("Keys", (left, top), 17, anchor="midleft", bold=True)
        for index, (keys, purpose) in enumerate(self._keys):
            y = top + px(34 + index * ROW_HEIGHT)
            canvas.text(keys, (left, y), 13.5, colours.SELECTION, "midleft")
            canvas.text(purpose, (left + px(120), y), 13.5, anchor="midleft")
        left += px(450)
        canvas.text("Reading the tree", (left, top), 17, anchor="midleft", bold=True)
        legend = Rect(left, top + px(24), self.rect.right - px(28) - left, px(LEGEND_HEIGHT))
        draw_legend(canvas, legend)
        draw_tags(canvas, legend.move(0, legend.height))
