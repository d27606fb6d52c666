"""The keys, and how to read the tree."""

from functools import partial

import pygame
from pygame import Event, Rect

from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.ui import PADDING, Dialog, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT
from gameui.render import colours
from gameui.render.legend import draw_legend, draw_tags

PAGES = ("Keys", "Reading the tree")
WIDTH, ROW_HEIGHT, KEY_WIDTH, HEADING_HEIGHT, LEGEND_HEIGHT, TAGS_HEIGHT = 920, 25, 112, 72, 348, 90


class HelpDialog(Dialog):
    def __init__(self, ui: Ui, keys: list[tuple[str, str]], textbook: bool = False) -> None:
        self._keys, self._textbook = keys, textbook
        self.page = PAGES[0]
        super().__init__(ui)

    def build(self) -> None:
        px, window = self.ui.px, self.ui.canvas.surface.get_rect()
        rows = max(1, -(-len(self._keys) // 2))
        height = HEADING_HEIGHT + max(ROW_HEIGHT * rows, LEGEND_HEIGHT + TAGS_HEIGHT) + PADDING
        self.rect = Rect(0, 0, px(WIDTH), min(px(height), window.height - px(16)))
        self.rect.center = window.center
        inner = self.rect.inflate(-2 * px(PADDING + 8), -2 * px(PADDING))
        self._body = Rect(inner.left, self.rect.top + px(HEADING_HEIGHT), inner.width, 0)
        self._body.height = inner.bottom - self._body.top

        pitch, width = min(px(ROW_HEIGHT), self._body.height // rows), self._body.width // 2
        self.rows = [
            Rect(
                self._body.left + index // rows * width,
                self._body.top + index % rows * pitch,
                width - px(8),
                pitch,
            )
            for index in range(len(self._keys))
        ]
        row = ButtonRow(self.layer, Rect(inner.topleft, (inner.width, px(BUTTON_HEIGHT))), px(8))
        self._tabs = [
            row.add_left(page, partial(self._turn_to, page), "Turn the page (Tab)") for page in PAGES
        ]
        self.layer.button(
            self.place(80, topright=inner.topright), "Close", self.close, "Close this page (Esc)"
        )

    def _turn_to(self, page: str) -> None:
        self.page = page

    def handle(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_TAB, pygame.K_LEFT, pygame.K_RIGHT):
            self._turn_to(PAGES[1 - PAGES.index(self.page)])
            return True
        return super().handle(event)

    def update(self, seconds: float) -> bool:
        moving = super().update(seconds)
        for button in self._tabs:
            button.set(lit=button.label == self.page)
        return moving

    def draw_content(self) -> None:
        canvas, px, body = self.ui.canvas, self.ui.px, self._body
        if self.page != PAGES[0]:
            legend = Rect(body.topleft, (body.width, px(LEGEND_HEIGHT)))
            draw_legend(canvas, legend, self._textbook)
            if not self._textbook:
                draw_tags(canvas, legend.move(0, legend.height))
            return
        for (keys, purpose), row in zip(self._keys, self.rows, strict=True):
            canvas.text(
                keys,
                row.midleft,
                canvas.fitting_size(keys, 13.5, px(KEY_WIDTH - 6)),
                colours.SELECTION,
                "midleft",
            )
            size = canvas.fitting_size(purpose, 13.5, row.width - px(KEY_WIDTH))
            canvas.text(purpose, (row.left + px(KEY_WIDTH), row.centery), size, anchor="midleft")
