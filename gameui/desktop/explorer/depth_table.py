"""Each finished depth of iterative deepening. A click on one shows the tree that it left."""

from functools import partial

import pygame
from pygame import Event, Rect

from engines.inspection.snapshot import DepthReport
from engines.inspection.words import duration
from gameui.controller.explorer.explorer import Explorer
from gameui.desktop.toolkit.cached_surface import CachedSurface
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import is_click
from gameui.render import colours

ROW_HEIGHT, TEXT_SIZE = 18, 12
HEADINGS = ("depth", "move", "score", "nodes", "time")
COLUMNS = ((0.03, "midleft"), (0.16, "midleft"), (0.58, "midright"), (0.8, "midright"), (0.96, "midright"))


class DepthTable(Part):
    def __init__(self, ui: Ui, rect: Rect, explorer: Explorer) -> None:
        self._ui, self._rect, self._explorer = ui, rect, explorer
        self._room = (rect.height - ui.px(6)) // ui.px(ROW_HEIGHT) - 1
        self._rows_back = 0
        self._still = CachedSurface(ui.canvas, rect)

    @property
    def reports(self) -> tuple[DepthReport, ...]:
        """Nothing, unless the root of such a search is selected."""
        picture = self._explorer.picture
        if picture is None or self._explorer.focus_in(picture).node.path:
            return ()
        # Once a search has been seen through, its deeper depths stay on offer while a shallower is shown.
        decision = picture.search.decision
        return decision.depths if decision and self._explorer.is_held else picture.snapshot.depths

    def rows(self) -> list[tuple[DepthReport, Rect]]:
        reports, height = self.reports, self._ui.px(ROW_HEIGHT)
        self._rows_back = min(max(self._rows_back, 0), max(0, len(reports) - self._room))
        shown = reports[: len(reports) - self._rows_back][-self._room :]
        return [(report, self._row(index + 1, height)) for index, report in enumerate(shown)]

    def _row(self, index: int, height: int) -> Rect:
        return Rect(
            self._rect.left + 4,
            self._rect.top + self._ui.px(3) + index * height,
            self._rect.width - 8,
            height,
        )

    def handle(self, event: Event) -> bool:
        if not self.reports or not self._rect.collidepoint(self._ui.pointer):
            return False
        if event.type == pygame.MOUSEWHEEL:
            self._rows_back += event.y
        elif is_click(event) and (report := self._hovered()):
            self._explorer.show_depth(report)
        return True

    def _hovered(self) -> DepthReport | None:
        return next((report for report, row in self.rows() if row.collidepoint(self._ui.pointer)), None)

    def draw(self) -> None:
        if (picture := self._explorer.picture) and (reports := self.reports):
            look = picture.snapshot.depth, self._hovered(), self._explorer.raw_values
            times = [report.seconds for report in reports]  # reports that differ only in these are equal
            self._still.draw(partial(self._paint, *look), reports, times, self._rows_back, look)

    def _paint(self, depth_shown: int | None, hovered: DepthReport | None, raw: bool) -> None:
        canvas, px = self._ui.canvas, self._ui.px
        canvas.box(self._rect, colours.PAGE, 8)
        self._draw_row(HEADINGS, self._row(0, px(ROW_HEIGHT)), colours.MUTED)
        for report, row in self.rows():
            is_shown = report.depth == depth_shown
            if is_shown or report is hovered:
                canvas.box(row, colours.CARD, 4)
            move, score = report.move_name, report.score.text(raw)
            cells = (str(report.depth), move, score, f"{report.nodes:,}", duration(report.seconds))
            self._draw_row(cells, row, colours.BEST if is_shown else colours.TEXT)
        if hidden := max(0, len(self.reports) - self._room):
            canvas.scroll_bar(self._rect.inflate(-px(4), -px(12)), 1 - self._rows_back / hidden)

    def _draw_row(self, cells: tuple[str, ...], row: Rect, colour: str) -> None:
        for text, (share, anchor) in zip(cells, COLUMNS, strict=True):
            at = (row.left + share * row.width, row.centery)
            self._ui.canvas.text(text, at, TEXT_SIZE, colour, anchor, width=round(row.width * 0.27))
