"""A list of games to choose from."""

from functools import partial

import pygame
from pygame import Event, Rect

from engines.errors import InputError
from engines.inspection.words import count_of
from gameui.controller.play.notices import as_sentence
from gameui.controller.session import Session
from gameui.controller.storage.game_lists import GameList, Row
from gameui.desktop.toolkit.scroll_list import ScrollList
from gameui.desktop.toolkit.ui import PADDING, Dialog, Keys, Ui
from gameui.layout.scroll import Scroll
from gameui.render import colours

WIDTH, MAX_ROWS, ROW_HEIGHT, ABOVE, BELOW, BAR_WIDTH = 940, 20, 27, 78, 78, 16
TYPING_PAUSE = 1000  # milliseconds after which a digit begins another number


class GameListDialog(Dialog):
    def __init__(self, ui: Ui, session: Session, games: GameList) -> None:
        self._session, self.games = session, games
        self.chosen, self.problem = 0, ""
        self._scroll = Scroll(lambda: len(games.rows))
        self._typed, self._typed_at = "", 0
        super().__init__(ui)

    def build(self) -> None:
        px, (width, height) = self.ui.px, self.ui.size
        self._scroll.room = rows = max(3, min(MAX_ROWS, (height - px(ABOVE + BELOW + 40)) // px(ROW_HEIGHT)))
        self.rect = Rect(0, 0, min(px(WIDTH), width - px(32)), rows * px(ROW_HEIGHT) + px(ABOVE + BELOW))
        self.rect.center = (width // 2, height // 2)
        inner = self.rect.inflate(-2 * px(PADDING), -2 * px(PADDING))
        self._area = Rect(inner.left, self.rect.top + px(ABOVE), inner.width, rows * px(ROW_HEIGHT))
        area, window = self._area, Rect((0, 0), self.ui.size)
        top_row = Rect(area.left + px(3), area.top, area.width - px(3 + BAR_WIDTH), px(ROW_HEIGHT))
        bar, grip = (
            area.inflate(-px(4), 0),
            Rect(area.right - px(BAR_WIDTH), area.top, px(BAR_WIDTH), area.height),
        )
        self._list = ScrollList(self.ui, self._scroll, top_row, self._click, window, bar, grip)
        place = self.place(84, bottomright=inner.bottomright)
        self._open_button = self.layer.button(place, "Open", self._open, "Put it on the board (Enter)")
        cancel = self.layer.button(place.move(-px(92), 0), "Cancel", self.close, "Go back (Esc)")
        top = self._area.bottom + px(16)
        self._message = Rect(inner.left, top, cancel.rect.left - px(12) - inner.left, self.rect.bottom - top)
        self._choose(self.chosen)

    def close(self) -> None:
        self.games.close()
        super().close()

    def keys(self) -> Keys:
        steps = {"up": -1, "down": 1, "page up": -self._scroll.room, "page down": self._scroll.room}
        return {
            **{key: partial(self._choose, self.chosen + rows) for key, rows in steps.items()},
            **{digit: partial(self._type, digit) for digit in "0123456789"},
            "home": partial(self._choose, 0),
            "end": partial(self._choose, len(self.games.rows)),
            "enter": self._open,
        }

    def handle(self, event: Event) -> bool:
        is_for_list = event.type != pygame.KEYDOWN and self._list.handle(event)
        return is_for_list or super().handle(event)

    def _click(self, index: int) -> None:
        if index == self.chosen and self._list.is_double_click:
            self._open()
        else:
            self._choose(index)

    def _choose(self, index: int) -> None:
        self.chosen, self.problem = max(0, min(index, len(self.games.rows) - 1)), ""
        self._scroll.reveal(self.chosen)

    def _type(self, digit: str) -> None:
        now = pygame.time.get_ticks()
        self._typed = (self._typed[-8:] if now - self._typed_at < TYPING_PAUSE else "") + digit
        self._typed_at = now
        self._choose(int(self._typed) - 1)

    def _open(self) -> None:
        if self.chosen >= len(self.games.rows):
            return
        try:
            self._session.open_saved(
                self.games.load(self.chosen), recent_file=self.games.file_of(self.chosen)
            )
        except InputError as error:
            self.problem = as_sentence(error)
        else:
            self.close()

    def update(self, seconds: float) -> bool:
        moving, rows = super().update(seconds), self.games.rows
        was_busy = self.games.busy
        self.games.look_at(range(self._scroll.first, self._scroll.first + self._scroll.room))
        can_open = self.chosen < len(rows) and not rows[self.chosen].problem
        self._open_button.set(enabled=can_open, lit=can_open)
        return moving or was_busy or self.games.busy

    def draw_content(self) -> None:
        canvas, px, games, area = self.ui.canvas, self.ui.px, self.games, self._area
        middle, count = self.rect.top + px(28), len(games.rows)
        canvas.text(
            games.title, (area.left, middle), 17, anchor="midleft", bold=True, width=area.width - px(180)
        )
        counted = count_of(count, "game") + (" so far" if games.is_listing else "")
        canvas.text(counted, (area.right, middle), 13, colours.MUTED, "midright")
        self._draw_cells(area.top - px(17), Row(tuple(games.columns)), colours.MUTED)
        canvas.box(area.inflate(0, px(6)), colours.PAGE, 8)
        if not count and not games.is_listing:
            canvas.text(games.when_empty, area.center, 14, colours.MUTED, width=area.width)
        self._list.draw(self._draw_row, self.chosen, colours.HOVER, colours.CARD)
        cause = (games.rows[self.chosen].problem if self.chosen < count else "") or games.problem
        problem = as_sentence(cause) if cause else self.problem
        advice = "Double-click a game, or use the arrow keys and Enter." if count else ""
        if self._scroll.hidden:
            advice += " Type a number to go to that row."
        canvas.paragraph(problem or advice, self._message, 12.5, colours.ERROR if problem else colours.MUTED)

    def _draw_row(self, index: int, place: Rect) -> None:
        row = self.games.rows[index]
        self._draw_cells(place.centery, row, colours.MUTED if row.problem else colours.TEXT)

    def _draw_cells(self, middle: int, row: Row, colour: str) -> None:
        """A problem takes the place of all that follows the players."""
        px, area = self.ui.px, self._list.row_of(0)
        edges = [area.left + px(8) + round(share * area.width) for share in self.games.columns.values()]
        cells = [(cell, colour) for cell in row.cells]
        if row.problem:
            cells = [*cells[:3], (f"Cannot be opened: {row.problem}", colours.ERROR)]
        rights = [*edges[1 : len(cells)], area.right]
        for (text, text_colour), left, right in zip(cells, edges, rights, strict=False):
            self.ui.canvas.text(text, (left, middle), 13, text_colour, "midleft", width=right - left - px(8))
