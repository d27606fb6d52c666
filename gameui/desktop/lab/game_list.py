"""The match's games. Only the rows in view are read, so a million cost no more than ten."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from gameui.controller.lab.lab import Lab
from gameui.controller.lab.run import Run
from gameui.controller.lab.words import LETTERS, names_of
from gameui.desktop.lab.settings import colour_of_player
from gameui.desktop.toolkit.scroll_list import ScrollList
from gameui.desktop.toolkit.ui import Ui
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
        grip = Rect(self._area.topright, (px(BAR_WIDTH), self._area.height))
        top_row = Rect(self._area.topleft, (self._area.width, px(ROW_HEIGHT)))
        self.list = ScrollList(ui, lab.scroll, top_row, self._click, rect, grip.move(-px(7), 0), grip)
        self._cells: dict[tuple[Run, int], list[Cell]] = {}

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

    def _click(self, index: int) -> None:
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
        self.list.draw(partial(self._draw_game, lab.run), lab.chosen, colours.HOVER, colours.HOVER)

    def _draw_game(self, run: Run, index: int, row: Rect) -> None:
        is_hovered = row.collidepoint(self._ui.pointer)
        offer = "Open (Enter)" if index == self._lab.chosen else "Open" if is_hovered else ""
        self._draw_row(row.centery, [*self._cells[run, index], (offer, colours.SELECTION)])

    def _draw_row(self, middle: int, cells: list[Cell]) -> None:
        px, area = self._ui.px, self._area
        edges = [area.left + px(8) + round(share * area.width) for share in (*COLUMNS.values(), 1)]
        for (text, colour), left, right in zip(cells, edges, edges[1:], strict=False):
            self._ui.canvas.text(text, (left, middle), 13, colour, "midleft", width=right - left - px(8))


def _cells_of(run: Run, index: int) -> list[Cell]:
    config, summary = run.config, run.store.summary(index)
    winner = summary.winner
    return [
        (f"{index + 1:,}", colours.MUTED),
        (names_of(config.players)[summary.began], colours.TEXT),
        ("Draw", colours.TEXT) if winner is None else (f"{LETTERS[winner]} wins", colour_of_player(winner)),
        (summary.ending, colours.TEXT),
        (f"{summary.turns:,}", colours.TEXT),
    ]
