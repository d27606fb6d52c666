"""Each finished depth of iterative deepening. A click on one shows the tree that it left."""

from functools import partial

from pygame import Event, Rect

from engines.inspection.snapshot import Iteration
from gameui.controller.explorer.explorer import Explorer
from gameui.desktop.toolkit.cached_surface import CachedSurface
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.scroll_list import ScrollList
from gameui.desktop.toolkit.ui import Ui
from gameui.layout.scroll import ScrollFromEnd
from gameui.render import colours

ROW_HEIGHT, TEXT_SIZE = 18, 12
PADDING, LEAST_GAP = 6, 5
LEFT_ALIGNED = 2  # the depth and the move; the other columns are numbers


class DepthTable(Part):
    def __init__(self, ui: Ui, rect: Rect, explorer: Explorer) -> None:
        self._ui, self._rect, self._explorer = ui, rect, explorer
        px = ui.px
        self._header = Rect(rect.left + 4, rect.top + px(3), rect.width - 8, px(ROW_HEIGHT))
        scroll = ScrollFromEnd(lambda: len(self.reports), (rect.height - px(6)) // px(ROW_HEIGHT) - 1)
        top_row, bar = self._header.move(0, px(ROW_HEIGHT)), rect.inflate(-px(4), -px(12))
        self.list = ScrollList(ui, scroll, top_row, self._click, rect, bar)
        self._cache = CachedSurface(ui.canvas, rect)
        self._columns: list[Rect] = []

    @property
    def reports(self) -> tuple[Iteration, ...]:
        """The finished depths; empty unless the root is selected."""
        frame = self._explorer.frame
        if frame is None or self._explorer.focus_in(frame).node.path:
            return ()
        # Once a search has been seen through, its deeper depths stay on offer while a shallower is shown.
        decision = frame.search.decision
        return decision.depths if decision and self._explorer.is_held else frame.snapshot.depths

    def handle(self, event: Event) -> bool:
        return bool(self.reports) and self.list.handle(event)

    def _click(self, index: int) -> None:
        self._explorer.show_depth(self.reports[index])

    def draw(self) -> None:
        if (frame := self._explorer.frame) and (reports := self.reports):
            depth = frame.snapshot.depth
            shown = next((index for index, report in enumerate(reports) if report.depth == depth), None)
            identities = [id(report) for report in reports]  # reports that differ only in time are equal
            state = shown, self.list.hovered, self.list.scroll.first, self._explorer.raw_values
            self._cache.draw(partial(self._paint, shown), reports, identities, state)

    def columns(self) -> list[Rect]:
        """The places of the headings. Each is as wide as its longest text, if the table has room for that."""
        canvas, px, reports = self._ui.canvas, self._ui.px, self.reports
        rows = [reports[0].headings, *(report.cells(self._explorer.raw_values) for report in reports)]
        widths = [max(canvas.width_of(text, TEXT_SIZE) for text in each) for each in zip(*rows, strict=True)]
        inner, gaps = self._header.inflate(-2 * px(PADDING), 0), len(widths) - 1
        gap = max(px(LEAST_GAP), (inner.width - sum(widths)) // gaps)
        share = min(1, (inner.width - gap * gaps) / sum(widths))
        left, columns = inner.left, []
        for width in widths:
            columns.append(inner.move_to(left=left, width=int(width * share)))
            left = columns[-1].right + gap
        return columns

    def _paint(self, shown: int | None) -> None:
        self._ui.canvas.box(self._rect, colours.PAGE, 8)
        self._columns = self.columns()
        self._draw_row(self.reports[0].headings, self._header, colours.MUTED)
        self.list.draw(
            partial(self._draw_report, shown), shown, colours.CARD, colours.CARD, 4, outlined=False
        )

    def _draw_report(self, shown: int | None, index: int, row: Rect) -> None:
        cells = self.reports[index].cells(self._explorer.raw_values)
        self._draw_row(cells, row, colours.BEST if index == shown else colours.TEXT)

    def _draw_row(self, cells: tuple[str, ...], row: Rect, colour: str) -> None:
        for index, (text, column) in enumerate(zip(cells, self._columns, strict=True)):
            x, anchor = (column.left, "midleft") if index < LEFT_ALIGNED else (column.right, "midright")
            self._ui.canvas.text(text, (x, row.centery), TEXT_SIZE, colour, anchor, width=column.width)
