"""The root's moves as a table, at the step on show."""

from collections.abc import Callable
from functools import partial

from pygame import Event, Rect

from engines.inspection.root_moves import best_first, effort, places, result_of, worth
from engines.inspection.snapshot import Node
from engines.inspection.words import count_of, share_text
from gameui.controller.explorer.explorer import Explorer
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.scroll_list import ScrollList
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import is_click
from gameui.layout.frame import TreeFrame
from gameui.layout.scroll import Scroll
from gameui.render import art, colours
from gameui.render.truth import LABEL, draw_result

ROW_HEIGHT, TEXT_SIZE = 26, 13.5
RANK, MOVE, WORTH, EFFORT, SHARE, REMARK, PRIOR, TRUTH = range(8)
# From left to right, each with its part of the width. TRUTH and PRIOR are not always there.
WIDTHS = {RANK: 7, MOVE: 12, WORTH: 12, TRUTH: 16, PRIOR: 11, EFFORT: 14, SHARE: 20, REMARK: 21}
WIDE_MOVE = 26  # for a long name, in the room of those two
ORDERS = (RANK, MOVE, WORTH, PRIOR, EFFORT)  # the columns that it can be sorted by


class MoveTable(Part):
    def __init__(self, ui: Ui, rect: Rect, explorer: Explorer) -> None:
        self._ui, self.rect, self._explorer = ui, rect, explorer
        self.order = RANK
        self.moves: list[Node] = []
        self.colours: dict[int, str] = {}  # of the moves that have a line in the chart
        self._ranks: dict[Node, int] = {}
        self._frame: TreeFrame | None = None
        self._effort = 0  # of all the moves together
        self._scroll = Scroll(lambda: len(self.moves))
        self.list = self._new_list()

    def make_room(self, moves: int, height: int) -> None:
        """Resize to hold the headings and this many moves, as far as `height` allows."""
        pitch = self._ui.px(ROW_HEIGHT)
        self._scroll.room = max(1, min(moves, height // pitch - 1))
        self.rect.height = (self._scroll.room + 1) * pitch
        self.list = self._new_list()

    def _new_list(self) -> ScrollList:
        bar = self.rect.inflate(0, -self._ui.px(8))
        return ScrollList(self._ui, self._scroll, self._row(1), self._click, self.rect, bar)

    @property
    def hovered(self) -> Node | None:
        return None if (index := self.list.hovered) is None else self.moves[index]

    def heading(self, column: int) -> Rect:
        return self._cell(self._row(0), column)

    def _row(self, index: int) -> Rect:
        height = self._ui.px(ROW_HEIGHT)
        return Rect(self.rect.left, self.rect.top + index * height, self.rect.width - self._ui.px(8), height)

    @property
    def _widths(self) -> dict[int, int]:
        has_priors = self._frame is not None and self._frame.search.statistics.has_priors
        is_shown = {TRUTH: self._explorer.truth is not None, PRIOR: has_priors}
        widths = {column: width for column, width in WIDTHS.items() if is_shown.get(column, True)}
        return widths if any(is_shown.values()) else widths | {MOVE: WIDE_MOVE}

    @property
    def _orders(self) -> list[int]:
        return [column for column in ORDERS if column in self._widths]

    def _cell(self, row: Rect, column: int) -> Rect:
        widths = self._widths
        before, unit = (
            sum(list(widths.values())[: list(widths).index(column)]),
            row.width / sum(widths.values()),
        )
        left, right = round(before * unit), round((before + widths[column]) * unit)
        return Rect(row.left + left, row.top, right - left, row.height).inflate(-self._ui.px(12), 0)

    def show(self, frame: TreeFrame | None) -> None:
        if frame is None or self._frame is None or frame.search is not self._frame.search:
            self._scroll.go_to(0)
        self._frame = frame
        if self.order not in self._orders:
            self.order = RANK
        ranked = best_first(frame.snapshot.root) if frame else []
        self._ranks = places(frame.snapshot.root) if frame else {}
        self._effort = sum(map(effort, ranked))
        natural = {move: index for index, move in enumerate(frame.search.position.moves)} if frame else {}
        keys: dict[int, Callable[[Node], float]] = {
            RANK: lambda move: 0,  # the sort is stable
            MOVE: lambda move: natural[move.move],
            WORTH: lambda move: -worth(move),
            PRIOR: lambda move: -(move.stats.prior or 0),
            EFFORT: lambda move: -effort(move),
        }
        self.moves = sorted(ranked, key=keys[self.order])

    def sort_by(self, column: int) -> None:
        self.order = column
        self._scroll.go_to(0)
        self.show(self._frame)

    def next_order(self) -> None:
        orders = self._orders
        self.sort_by(orders[(orders.index(self.order) + 1) % len(orders)])

    def walk(self, rows: int) -> None:
        """Select the row above or below, and scroll to it."""
        if paths := [move.path for move in self.moves]:
            selected = self._explorer.selected[:1]
            index = min(max(paths.index(selected) + rows, 0), len(paths) - 1) if selected in paths else 0
            self._explorer.select(paths[index])
            self._scroll.reveal(index)

    def handle(self, event: Event) -> bool:
        if self.moves and is_click(event):
            for column in (*self._orders, SHARE):
                if self.heading(column).collidepoint(self._ui.pointer):
                    self.sort_by(EFFORT if column == SHARE else column)
                    return True
        return self.list.handle(event)

    def _click(self, index: int) -> None:
        self._explorer.select(self.moves[index].path)

    def cells(self, move: Node) -> tuple[str, ...]:
        assert self._frame is not None
        search, root = self._frame.search, self._frame.snapshot.root
        return (
            str(self._ranks.get(move, "")),
            move.position.last_move_name,
            result_of(move).table_cell(self._explorer.raw_values),
            f"{effort(move):,}" if effort(move) else "",
            f"{self._share(move):.0%}" if effort(move) else "",
            search.remark(move, root, self._frame.final),
            *([] if move.stats.prior is None else [share_text(move.stats.prior)]),
        )

    def _share(self, move: Node) -> float:
        return effort(move) / max(1, self._effort)

    def draw(self) -> None:
        if self._frame is None or not self.moves:
            return
        self._draw_headings(self._frame)
        most, path = max(1, *map(effort, self.moves)), self._explorer.selected[:1]
        selected = next((index for index, move in enumerate(self.moves) if move.path == path), None)
        self.list.draw(partial(self._draw_row, self._frame, most), selected, colours.CARD, colours.CARD)

    def _draw_row(self, frame: TreeFrame, most: int, index: int, row: Rect) -> None:
        """`most` is the effort that fills a bar."""
        canvas, px, move = self._ui.canvas, self._ui.px, self.moves[index]
        is_best = move.path[-1] == frame.snapshot.root.best_visit
        colour = colours.BEST if is_best else colours.MUTED if move.is_unsearched else colours.TEXT
        for column, text in enumerate(self.cells(move)):
            is_bound = column == WORTH and move.stats.is_bound
            is_quiet = is_bound or (column in (RANK, REMARK) and not is_best)
            shade = colours.PRIOR if column == PRIOR else colours.MUTED if is_quiet else colour
            self._draw_cell(text, row, column, shade, is_best)
        if truth := self._explorer.truth:
            draw_result(canvas, self._cell(row, TRUTH).inflate(0, -px(7)), truth, move.move)
        line_colour = self.colours.get(move.move)
        if line_colour:
            canvas.put(art.circle(line_colour, px(8)), self._cell(row, MOVE).midleft, "midright")
        if effort(move):
            bar = self._cell(row, SHARE).inflate(0, -px(ROW_HEIGHT - 8))
            bar.left += px(48)
            bar.width = max(px(2), (bar.width - px(48)) * effort(move) // most)
            canvas.box(bar, line_colour or colours.FAINT, 2)

    def _draw_headings(self, frame: TreeFrame) -> None:
        row, (*results, remarks) = self._row(0), frame.search.statistics.columns
        last = remarks or count_of(len(self.moves), "move")
        prior = ["Prior"] if PRIOR in self._widths else []
        for column, text in enumerate(("#", "Move", *results, "Share", last, *prior)):
            is_lit = column == self.order or (
                column != REMARK and self.heading(column).collidepoint(self._ui.pointer)
            )
            text += " ↓" if column == self.order else ""
            self._draw_cell(text, row, column, colours.TEXT if is_lit else colours.MUTED, size=12)
        if self._explorer.truth:
            self._ui.canvas.text(LABEL, self._cell(row, TRUTH).center, 12, colours.REVEALED, bold=True)
        self._ui.canvas.fill(Rect(row.left, row.bottom - 2, row.width, 1), colours.LINE)

    def _draw_cell(
        self, text: str, row: Rect, column: int, colour: str, bold: bool = False, size: float = TEXT_SIZE
    ) -> None:
        canvas, cell = self._ui.canvas, self._cell(row, column)
        if column == SHARE:
            cell.width = canvas.px(40)
        elif column == MOVE:
            cell.left, cell.width = cell.left + canvas.px(8), cell.width - canvas.px(8)
        anchor = "midright" if column in (WORTH, PRIOR, EFFORT, SHARE) else "midleft"
        size = max(10, canvas.fitting_size(text, size, cell.width, bold))
        canvas.text(text, getattr(cell, anchor), size, colour, anchor, bold, cell.width)
