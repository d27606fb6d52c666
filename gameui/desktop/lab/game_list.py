"""A list of games. Only the rows in view are read, so a million cost no more than ten."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Protocol

from pygame import Rect

from gameui.desktop.toolkit.scroll_list import ScrollList
from gameui.desktop.toolkit.ui import Ui
from gameui.layout.scroll import Scroll
from gameui.render import colours

ROW_HEIGHT, HEADING, BAR_WIDTH = 25, 34, 18

Cell = tuple[str, str]  # text and colour


class Games(Protocol):
    chosen: int | None

    def choose(self, index: int, /) -> None: ...


class PlayedGamesList:
    def __init__(
        self,
        ui: Ui,
        rect: Rect,
        games: Games,
        scroll: Scroll,
        columns: Mapping[str, float],
        cells_of: Callable[[int], list[Cell]],
        open_chosen: Callable[[], None],
    ) -> None:
        """`columns` has each title's left edge, as a share of the width. The last is for the word "Open"."""
        self._ui, self._rect, self._games, self._scroll = ui, rect, games, scroll
        self._columns, self._cells_of, self._open = columns, cells_of, open_chosen
        px = ui.px
        self._scroll.room = rows = max(1, (rect.height - px(HEADING + 6)) // px(ROW_HEIGHT))
        size = (rect.width - px(8 + BAR_WIDTH), rows * px(ROW_HEIGHT))
        self._area = Rect((rect.left + px(8), rect.top + px(HEADING)), size)
        grip = Rect(self._area.topright, (px(BAR_WIDTH), self._area.height))
        top_row = Rect(self._area.topleft, (self._area.width, px(ROW_HEIGHT)))
        self.list = ScrollList(ui, scroll, top_row, self._click, rect, grip.move(-px(7), 0), grip)

    def keys(self) -> dict[str, Callable[[], None]]:
        page, whole = self._scroll.room, self._scroll.hidden + self._scroll.room
        steps = {"up": -1, "down": 1, "page up": -page, "page down": page}
        return {
            **{key: partial(self._step, rows) for key, rows in steps.items()},
            "home": partial(self._games.choose, 0),
            "end": partial(self._games.choose, whole),
            "enter": self._open,
        }

    def _step(self, rows: int) -> None:
        self._games.choose(self._scroll.first if self._games.chosen is None else self._games.chosen + rows)

    def _click(self, index: int) -> None:
        self._games.choose(index)
        self._open()

    def draw(self, when_empty: str) -> None:
        canvas, px = self._ui.canvas, self._ui.px
        canvas.box(self._rect, colours.PANEL, 12)
        self._draw_row(self._rect.top + px(19), [(title, colours.MUTED) for title in self._columns])
        if self._scroll.in_view:
            self.list.draw(self._draw_game, self._games.chosen, colours.HOVER, colours.HOVER)
        else:
            canvas.text(when_empty, self._area.center, 13, colours.MUTED)

    def _draw_game(self, index: int, row: Rect) -> None:
        is_hovered = row.collidepoint(self._ui.pointer)
        offer = "Open (Enter)" if index == self._games.chosen else "Open" if is_hovered else ""
        self._draw_row(row.centery, [*self._cells_of(index), (offer, colours.SELECTION)])

    def _draw_row(self, middle: int, cells: list[Cell]) -> None:
        px, area = self._ui.px, self._area
        edges = [area.left + px(8) + round(share * area.width) for share in (*self._columns.values(), 1)]
        for (text, colour), left, right in zip(cells, edges, edges[1:], strict=False):
            self._ui.canvas.text(text, (left, middle), 13, colour, "midleft", width=right - left - px(8))
