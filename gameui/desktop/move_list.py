"""The moves so far. A click on one brings back its position and its tree."""

import pygame
from pygame import Event, Rect

from engines.match import Turn
from engines.rules import FIRST
from gameui.controller.session import Session
from gameui.desktop import colours
from gameui.desktop.boards import view_for
from gameui.desktop.part import Part
from gameui.desktop.regions import PANEL_RADIUS
from gameui.desktop.widgets import Ui, is_click

TEXT_SIZE, ROW_HEIGHT, NUMBER_WIDTH = 14, 24, 32

Round = list[Turn | None]  # the first player's turn and the second's


def in_rounds(turns: list[Turn]) -> list[Round]:
    rounds: list[Round] = []
    for turn in turns:
        side = turn.before.to_move
        if not rounds or side == FIRST or rounds[-1][side]:
            rounds.append([None, None])
        rounds[-1][side] = turn
    return rounds


class MoveList(Part):
    """Rounds run across and then down, as many to a row as fit."""

    def __init__(self, ui: Ui, rect: Rect, session: Session) -> None:
        self._ui, self._rect, self._session = ui, rect, session
        self._area = Rect(rect.left + ui.px(10), rect.top + ui.px(34), rect.width - ui.px(22), 0)
        self._area.height = rect.bottom - ui.px(6) - self._area.top
        self._rows_back = 0  # how far it is scrolled up from the latest move
        self._hidden_rows = 0
        self._turns: list[Turn] = []
        self._numbers: list[tuple[str, Rect]] = []
        self.cells: dict[Turn, Rect] = {}

    def handle(self, event: Event) -> bool:
        if not self._rect.collidepoint(self._ui.pointer):
            return False
        if event.type == pygame.MOUSEWHEEL:
            self._rows_back += event.y
            self._arrange()
        elif is_click(event) and (turn := self._turn_under_pointer()) in self._session.match.turns:
            self._session.review(turn)
        return event.type == pygame.MOUSEWHEEL or is_click(event)

    def update(self, seconds: float) -> bool:
        if self._turns != self._session.match.turns:
            self._turns, self._rows_back = self._session.match.turns, 0
            self._arrange()
        return False

    def _turn_under_pointer(self) -> Turn | None:
        return next((turn for turn, rect in self.cells.items() if rect.collidepoint(self._ui.pointer)), None)

    def _arrange(self) -> None:
        px, area, rounds = self._ui.px, self._area, in_rounds(self._turns)
        widest = max((self._ui.canvas.width_of(turn.label, TEXT_SIZE) for turn in self._turns), default=0)
        cell = min(max(widest + px(14), px(34)), (area.width - px(NUMBER_WIDTH)) // 2)
        across = 1 if area.height > area.width else max(1, area.width // (px(NUMBER_WIDTH) + 2 * cell))
        rows_shown = max(1, area.height // px(ROW_HEIGHT))
        self._hidden_rows = max(0, -(-len(rounds) // across) - rows_shown)
        self._rows_back = min(max(self._rows_back, 0), self._hidden_rows)
        first = (self._hidden_rows - self._rows_back) * across
        self._numbers, self.cells = [], {}
        for index, turns in enumerate(rounds[first : first + rows_shown * across]):
            row, column = divmod(index, across)
            corner = (area.left + column * area.width // across, area.top + row * px(ROW_HEIGHT))
            number = Rect(corner, (px(NUMBER_WIDTH), px(ROW_HEIGHT)))
            self._numbers.append((f"{first + index + 1}.", number))
            for side, turn in enumerate(turns):
                if turn:
                    self.cells[turn] = Rect(number.right + side * cell, number.top, cell, number.height)

    def draw(self) -> None:
        canvas, px, rect, session = self._ui.canvas, self._ui.px, self._rect, self._session
        canvas.box(rect, colours.PANEL, PANEL_RADIUS)
        canvas.text("Moves", (rect.left + px(16), rect.top + px(20)), 13, colours.MUTED, "midleft")
        if any(session.was_searched(turn) for turn in self._turns):
            corner = (rect.right - px(16), rect.top + px(20))
            canvas.text("click an AI move for its tree", corner, 12, colours.MUTED, "midright")
        for text, place in self._numbers:
            canvas.text(text, (place.right - px(4), place.centery), 13, colours.MUTED, "midright")
        current, hovered = session.reviewing or next(reversed(self._turns), None), self._turn_under_pointer()
        for turn, place in self.cells.items():
            if turn in (current, hovered):
                border = colours.SELECTION if turn is session.reviewing else None
                canvas.box(place.inflate(-px(2), -px(2)), colours.HOVER, 5, border)
            canvas.text(
                turn.label,
                (place.left + px(7), place.centery),
                TEXT_SIZE,
                view_for(session.game).side_colours[turn.before.to_move],
                anchor="midleft",
                width=place.width - px(8),
            )
        if self._hidden_rows:
            canvas.scroll_bar(self._area.move(px(7), 0), 1 - self._rows_back / self._hidden_rows)
