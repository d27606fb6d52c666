"""Make a move without the mouse: type it, or pick it from a list."""

import pygame
from pygame import Event, Rect

from engines.errors import InputError
from gameui.controller.session import Session
from gameui.desktop.toolkit.scroll_list import ScrollList
from gameui.desktop.toolkit.ui import PADDING, Dialog, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT
from gameui.layout.scroll import Scroll
from gameui.render import colours

WIDTH, ROW_HEIGHT, ROWS, LONGEST_MOVE = 340, 26, 8, 80


class MoveDialog(Dialog):
    dims = False  # the board must stay readable

    def __init__(self, ui: Ui, session: Session) -> None:
        self._session, self._position = session, session.game_tree.position
        self._names = {self._position.after(move).last_move_name: move for move in self._position.moves}
        self._text, self.error = "", ""
        self._picked: int | None = None
        self._scroll = Scroll(lambda: len(self.offered), ROWS)
        super().__init__(ui)

    @property
    def offered(self) -> list[str]:
        typed = self._text.strip().casefold()
        return [name for name in self._names if typed in name.casefold()]

    def build(self) -> None:
        px = self.ui.px
        self.rect = Rect(0, px(72), px(WIDTH), px(140 + ROWS * ROW_HEIGHT))
        self.rect.right = self.ui.size[0] - px(24)
        self._inner = self.rect.inflate(-2 * px(PADDING), -2 * px(PADDING))
        place = Rect(self._inner.left, self._inner.top + px(28), self._inner.width, px(BUTTON_HEIGHT))
        entry = self.layer.entry(place, self._text, LONGEST_MOVE, self._type)
        entry.keeps_focus = True
        entry.focus()
        top_row = Rect(self._inner.left, self._inner.top + px(68), self._inner.width, px(ROW_HEIGHT))
        self._list = ScrollList(self.ui, self._scroll, top_row, self._play)

    def _type(self, text: str) -> None:
        self._text, self._picked, self.error = text, None, ""
        self._scroll.go_to(0)

    def handle(self, event: Event) -> bool:
        key = event.key if event.type == pygame.KEYDOWN else None
        if key in (pygame.K_UP, pygame.K_DOWN) and self.offered:
            step = 1 if key == pygame.K_DOWN else -1
            self._picked = (min(step, 0) if self._picked is None else self._picked + step) % len(self.offered)
            self._scroll.go_to(self._picked - ROWS + 1)
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._play(self._picked)
        elif not self._list.handle(event):
            super().handle(event)
        return True

    def _play(self, picked: int | None) -> None:
        position = self._position
        try:
            if picked is None:
                move = position.game.read_move(position, self._text.strip())
            else:
                move = self._names[self.offered[picked]]
        except InputError as error:
            self.error = str(error)
            return
        self.close()
        if self._session.game_tree.position is position and self._session.mode.awaits_person:
            self._session.mode.play(move)

    def draw_content(self) -> None:
        canvas, px, inner = self.ui.canvas, self.ui.px, self._inner
        canvas.text("Type your move", inner.topleft, 16, anchor="topleft", bold=True)
        offered = self.offered

        def draw_row(index: int, row: Rect) -> None:
            canvas.text(
                offered[index], (row.left + px(8), row.centery), 14, anchor="midleft", width=row.width
            )

        self._list.draw(draw_row, self._picked, colours.HOVER, colours.HOVER, 5, outlined=False)
        foot = Rect(inner.left, inner.bottom - px(20), inner.width, px(36))
        advice = f"{len(offered)} of {len(self._names)} moves. ↑ ↓ pick, and Enter plays."
        canvas.paragraph(self.error or advice, foot, 12, colours.ERROR if self.error else colours.MUTED)
