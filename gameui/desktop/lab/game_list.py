"""The match's games. Only the rows in view are read, so a million cost no more than ten."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Event, Rect

from gameui.controller.lab.lab import Lab
from gameui.controller.lab.run import Run
from gameui.controller.lab.words import LETTERS, names_of
from gameui.desktop.lab.settings import ink_of
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import is_click, is_release
from gameui.render import colours

ROW_HEIGHT, HEADING, BAR_WIDTH = 25, 34, 18
COLUMNS = {"Game": 0, "Who began": 0.1, "Result": 0.31, "Why": 0.47, "Turns": 0.76, "": 0.84}

Cell = tuple[str, str]  # text and colour


class GameList:
    def __init__(self, ui: Ui, rect: Rect, lab: Lab, open_chosen: Callable[[], None]) -> None:
        self._ui, self._rect, self._lab, self._open = ui, rect, lab, open_chosen
        px = ui.px
        self._scroll = lab.scroll
        self._scroll.room = rows = max(1, (rect.height - px(HEADING + 6)) // px(ROW_HEIGHT))
        size = (rect.width - px(8 + BAR_WIDTH), rows * px(ROW_HEIGHT))
        self._area = Rect((rect.left + px(8), rect.top + px(HEADING)), size)
        self._bar = Rect(self._area.topright, (px(BAR_WIDTH), self._area.height))
        self._dragging = False
        self._cells: dict[tuple[Run, int], list[Cell]] = {}

    def row_of(self, index: int) -> Rect:
        height, area = self._ui.px(ROW_HEIGHT), self._area
        return Rect(area.left, area.top + (index - self._scroll.first) * height, area.width, height)

    def keys(self) -> dict[str, Callable[[], None]]:
        page, whole = self._scroll.room, self._lab.played
        steps = {"up": -1, "down": 1, "page up": -page, "page down": page}
        return {
            **{key: partial(self._step, rows) for key, rows in steps.items()},
            "home": partial(self._lab.choose, 0),
            "end": partial(self._lab.choose, whole),
            "enter": self._open,
        }

    def _step(self, rows: int) -> None:
        self._lab.choose(self._scroll.first if self._lab.chosen is None else self._lab.chosen + rows)

    def _under_pointer(self) -> int | None:
        index = self._scroll.first + int(self._ui.pointer[1] - self._area.top) // self._ui.px(ROW_HEIGHT)
        return index if self._area.collidepoint(self._ui.pointer) and index < self._lab.played else None

    def handle(self, event: Event) -> None:
        pointer = self._ui.pointer
        if is_click(event) or is_release(event):
            self._dragging = is_click(event) and self._bar.collidepoint(pointer)
        if self._dragging:
            self._scroll.drag_to((pointer[1] - self._bar.top) / self._bar.height)
        elif event.type == pygame.MOUSEWHEEL and self._rect.collidepoint(pointer):
            self._scroll.turn_wheel(event.y)
        elif is_click(event) and (index := self._under_pointer()) is not None:
            self._lab.choose(index)
            self._open()

    def draw(self) -> None:
        canvas, px, lab = self._ui.canvas, self._ui.px, self._lab
        canvas.box(self._rect, colours.PANEL, 12)
        self._draw_row(self._rect.top + px(19), [(title, colours.MUTED) for title in COLUMNS])
        if lab.run is None or not lab.played:
            canvas.text(
                "Click a finished game here to see it with its trees.", self._area.center, 13, colours.MUTED
            )
            return
        shown = [(lab.run, index) for index in self._scroll.in_view]
        self._cells = {key: self._cells.get(key) or _cells_of(*key) for key in shown}
        for (_, index), cells in self._cells.items():
            row, is_lit = self.row_of(index), index in (lab.chosen, self._under_pointer())
            if is_lit:
                canvas.box(row, colours.HOVER, 6, colours.SELECTION if index == lab.chosen else None)
            offer = "Open (Enter)" if index == lab.chosen else "Open"
            self._draw_row(row.centery, [*cells, (offer * is_lit, colours.SELECTION)])
        if self._scroll.hidden:
            canvas.scroll_bar(self._bar.move(-px(7), 0), self._scroll.first / self._scroll.hidden)

    def _draw_row(self, middle: int, cells: list[Cell]) -> None:
        px, area = self._ui.px, self._area
        edges = [area.left + px(8) + round(share * area.width) for share in (*COLUMNS.values(), 1)]
        for (text, colour), left, right in zip(cells, edges, edges[1:], strict=False):
            self._ui.canvas.text(text, (left, middle), 13, colour, "midleft", width=right - left - px(8))


def _cells_of(run: Run, index: int) -> list[Cell]:
    config, summary = run.config, run.shelf.summary(index)
    winner = summary.winner
    return [
        (f"{index + 1:,}", colours.MUTED),
        (names_of(config.players)[summary.began], colours.TEXT),
        ("Draw", colours.TEXT) if winner is None else (f"{LETTERS[winner]} wins", ink_of(winner)),
        (summary.ending, colours.TEXT),
        (f"{summary.turns:,}", colours.TEXT),
    ]
