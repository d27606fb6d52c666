"""The game's rules, the keys, and how to read the tree."""

from functools import partial

import pygame
from pygame import Event, Rect

from engines.model.game import GameDefinition
from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.ui import PADDING, Dialog, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT
from gameui.layout.key_labels import for_this_keyboard
from gameui.render import colours
from gameui.render.boards import view_for
from gameui.render.legend import draw_legend, draw_tags

PAGES = HOW_TO_PLAY, ALL_KEYS, READING = ("How to play", "All keys", "Reading the tree")
FIRST_KEYS = ("N", "Ctrl+Z", "H", "U", "T", "PgUp, PgDn", "Ctrl+L", "Ctrl+M")  # by their labels
WIDTH, ROW_HEIGHT, KEY_WIDTH, HEADING_HEIGHT, LEGEND_HEIGHT, TAGS_HEIGHT = 920, 25, 112, 72, 348, 90


class HelpDialog(Dialog):
    def __init__(self, ui: Ui, keys: list[tuple[str, str]], game: GameDefinition) -> None:
        self._keys, self._game, self._textbook = keys, game, game.textbook_style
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
            step = -1 if event.key == pygame.K_LEFT else 1
            self._turn_to(PAGES[(PAGES.index(self.page) + step) % len(PAGES)])
            return True
        return super().handle(event)

    def update(self, seconds: float) -> bool:
        moving = super().update(seconds)
        for button in self._tabs:
            button.set(lit=button.label == self.page)
        return moving

    def draw_content(self) -> None:
        canvas, px, body = self.ui.canvas, self.ui.px, self._body
        if self.page == HOW_TO_PLAY:
            self._draw_how_to_play()
            return
        if self.page == READING:
            legend = Rect(body.topleft, (body.width, px(LEGEND_HEIGHT)))
            draw_legend(canvas, legend, self._textbook)
            if not self._textbook:
                draw_tags(canvas, legend.move(0, legend.height))
            return
        for (keys, purpose), row in zip(self._keys, self.rows, strict=True):
            self._draw_key(keys, purpose, row)

    def _draw_how_to_play(self) -> None:
        canvas, px, body, game = self.ui.canvas, self.ui.px, self._body, self._game
        text = Rect(body.left, body.top + px(36), body.width // 2 - px(24), body.height)
        canvas.text(game.title, body.topleft, 17, anchor="topleft", bold=True, width=text.width)
        paragraphs = game.how_to_play.splitlines()
        if game.is_playable:
            paragraphs.append(f"To move, {view_for(game).instruction}.")
        for paragraph in paragraphs:
            text.top = canvas.paragraph(paragraph, text, 14.5) + px(12)
        canvas.text("Keys to start with", body.midtop, 17, anchor="topleft", bold=True)
        row, purposes = Rect(body.centerx, body.top + px(32), body.width // 2, px(30)), dict(self._keys)
        for keys in (each for each in FIRST_KEYS if each in purposes):
            self._draw_key(keys, purposes[keys], row)
            row.top += row.height

    def _draw_key(self, keys: str, purpose: str, row: Rect) -> None:
        canvas, px = self.ui.canvas, self.ui.px
        keys = for_this_keyboard(keys)
        size = canvas.fitting_size(keys, 13.5, px(KEY_WIDTH - 6))
        canvas.text(keys, row.midleft, size, colours.SELECTION, "midleft")
        size = canvas.fitting_size(purpose, 13.5, row.width - px(KEY_WIDTH))
        canvas.text(purpose, (row.left + px(KEY_WIDTH), row.centery), size, anchor="midleft")
