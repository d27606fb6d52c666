"""A tournament's standings, or its cross-table. A click on a row or a cell lists those games."""

from functools import partial

from pygame import Rect

from engines.tournament.standings import Standing, points_text
from gameui.controller.lab.tournament import Tournament
from gameui.controller.lab.words import rating
from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.scroll_list import ScrollList
from gameui.desktop.toolkit.ui import Keys, Ui
from gameui.desktop.toolkit.widgets import Layer
from gameui.layout.scroll import Scroll
from gameui.render import colours
from gameui.showable import showable

PADDING, HEADING_TOP, ROW_HEIGHT, FOOT, BAR_WIDTH = 16, 48, 25, 58, 18
NAME_LEFT, NAME_SHARE, CELL_WIDTH = 40, 0.3, 42
TEXT_SIZE = 13
# The right edge of each, as a share of the room beside the names.
COLUMNS = {
    "Points": 0.1,
    "Won": 0.21,
    "Drawn": 0.33,
    "Lost": 0.43,
    "Forfeits": 0.58,
    "Elo": 0.71,
    "95% interval": 1.0,
}
INVITATION = (
    "Choose a folder of entries and any of Plyscope's own players, and press Start. Every entry meets every "
    "other, from both seats. The standings will appear here as the games are played."
)
HINT = "Click an entry, or a cell of the cross-table, to list only those games."


class StandingsTable:
    def __init__(self, ui: Ui, layer: Layer, rect: Rect, tournament: Tournament) -> None:
        self._ui, self._rect, self._tournament = ui, rect, tournament
        px = ui.px
        self._inner = inner = rect.inflate(-2 * px(PADDING), 0)
        buttons = ButtonRow(layer, Rect(inner.left, rect.top + px(9), inner.width, px(30)), px(6))
        self._cross = buttons.add_right(
            "Cross-table", partial(self._show, True), "Each entry's points against each (X)"
        )
        self._plain = buttons.add_right("Standings", partial(self._show, False), "Points and ratings (X)")
        self._title = buttons.free
        top = rect.top + px(HEADING_TOP + ROW_HEIGHT)
        tournament.rows_scroll.room = rows = max(1, (rect.bottom - px(FOOT) - top) // px(ROW_HEIGHT))
        area = Rect(rect.left + px(8), top, rect.width - px(8 + BAR_WIDTH), rows * px(ROW_HEIGHT))
        grip = Rect(area.topright, (px(BAR_WIDTH), area.height))
        top_row = Rect(area.topleft, (area.width, px(ROW_HEIGHT)))
        self.list = ScrollList(
            ui, tournament.rows_scroll, top_row, self._click, rect, grip.move(-px(7), 0), grip
        )
        self._heading = top_row.move(0, -top_row.height)
        self._figures_left = area.left + round(NAME_SHARE * area.width)
        self._figures_width = area.right - px(8) - self._figures_left
        self._columns = Scroll(lambda: len(tournament.table.standings), self._figures_width // px(CELL_WIDTH))
        place = Rect(self._figures_left - px(62), self._heading.top, px(28), px(ROW_HEIGHT - 1))
        self._earlier = layer.button(place, "‹", partial(self._turn, -1), "Earlier columns (Left)")
        self._later = layer.button(
            place.move(px(32), 0), "›", partial(self._turn, 1), "Later columns (Right)"
        )

    def keys(self) -> Keys:
        return {
            "x": lambda: self._show(not self._tournament.shows_cross_table),
            "left": partial(self._turn, -1),
            "right": partial(self._turn, 1),
            "shift+up": partial(self._step, -1),
            "shift+down": partial(self._step, 1),
        }

    def _show(self, cross_table: bool) -> None:
        self._tournament.shows_cross_table = cross_table

    def _turn(self, pages: int) -> None:
        self._columns.go_to(self._columns.first + pages * self._columns.room)

    @property
    def _picked_row(self) -> int | None:
        picked, standings = self._tournament.picked[:1], self._tournament.table.standings
        return next((at for at, row in enumerate(standings) if row.index in picked), None)

    def _step(self, rows: int) -> None:
        standings, row = self._tournament.table.standings, self._picked_row
        row = 0 if row is None else row + rows
        if 0 <= row < len(standings):
            self._tournament.pick(standings[row].index)
            self._tournament.rows_scroll.reveal(row)
        else:
            self._tournament.pick()

    def cell_of(self, row: Rect, column: int) -> Rect:
        width = self._ui.px(CELL_WIDTH)
        return Rect(self._figures_left + (column - self._columns.first) * width, row.top, width, row.height)

    def _click(self, row: int) -> None:
        standings, place = self._tournament.table.standings, self.list.row_of(row)
        columns = self._columns.in_view if self._tournament.shows_cross_table else ()
        under = [each for each in columns if self.cell_of(place, each).collidepoint(self._ui.pointer)]
        self._tournament.pick(*dict.fromkeys(standings[each].index for each in (row, *under)))

    def update(self) -> None:
        is_cross, has_rows = self._tournament.shows_cross_table, bool(self._tournament.table.standings)
        self._cross.set(lit=is_cross, visible=has_rows)
        self._plain.set(lit=not is_cross, visible=has_rows)
        columns = self._columns
        self._earlier.set(enabled=columns.first > 0, visible=is_cross and columns.hidden > 0)
        self._later.set(enabled=columns.first < columns.hidden, visible=is_cross and columns.hidden > 0)

    def draw(self) -> None:
        canvas, px, inner, tournament = self._ui.canvas, self._ui.px, self._inner, self._tournament
        canvas.box(self._rect, colours.PANEL, 12)
        status, title = tournament.status, self._title
        left = canvas.text(tournament.title, title.midleft, 15, anchor="midleft", bold=True).right + px(14)
        if not status.is_error:
            at = (left, title.centery)
            canvas.text(showable(status.text), at, 13, colours.MUTED, "midleft", width=title.right - left)
        if tournament.table.standings:
            self._draw_heading()
            self.list.draw(self._draw_row, self._picked_row, colours.HOVER, colours.HOVER)
        elif tournament.run is None:
            canvas.paragraph(
                INVITATION, Rect(0, 0, px(460), px(100)).move_to(center=inner.center), 14, colours.MUTED
            )
        foot = Rect(inner.left, inner.bottom - px(FOOT - 4), inner.width, px(FOOT - 4))
        remarks = [status.text, *tournament.remarks] if status.is_error else tournament.remarks
        text = showable(" · ".join(remarks)) or (HINT if tournament.table.played else "")
        canvas.paragraph(text, foot, 12.5, colours.ERROR if status.is_error else colours.MUTED)

    def _draw_heading(self) -> None:
        canvas, row = self._ui.canvas, self._heading
        title = "Points against" if self._tournament.shows_cross_table else "Entry"
        canvas.text(
            title, (row.left + self._ui.px(NAME_LEFT), row.centery), TEXT_SIZE, colours.MUTED, "midleft"
        )
        if self._tournament.shows_cross_table:
            for column in self._columns.in_view:
                canvas.text(str(column + 1), self.cell_of(row, column).center, TEXT_SIZE, colours.MUTED)
        else:
            self._draw_figures(row, [(title, colours.MUTED) for title in COLUMNS])

    def _draw_row(self, index: int, row: Rect) -> None:
        canvas, px, tournament = self._ui.canvas, self._ui.px, self._tournament
        standing, left = tournament.table.standings[index], row.left + px(NAME_LEFT)
        number = index + 1 if tournament.shows_cross_table else standing.rank
        canvas.text(str(number), (left - px(12), row.centery), TEXT_SIZE, colours.MUTED, "midright")
        colour, room = colours.ERROR if standing.failure else colours.TEXT, self._figures_left - left - px(4)
        canvas.text(showable(standing.player), (left, row.centery), TEXT_SIZE, colour, "midleft", width=room)
        if tournament.shows_cross_table:
            self._draw_cells(standing, row)
        elif standing.failure:
            at, text = (self._figures_left + px(8), row.centery), showable(f"Not loaded: {standing.failure}")
            canvas.text(text, at, TEXT_SIZE, colours.ERROR, "midleft", width=self._figures_width - px(8))
        else:
            elo, counts = standing.elo, (standing.wins, standing.draws, standing.losses)
            self._draw_figures(
                row,
                [
                    (points_text(standing.points), colours.TEXT),
                    *((f"{count:,}", colours.TEXT) for count in counts),
                    (f"{standing.forfeits:,}", colours.ERROR if standing.forfeits else colours.MUTED),
                    (rating(elo.value) if standing.games else "–", colours.TEXT),
                    (f"{rating(elo.low)} to {rating(elo.high)}" if standing.games else "", colours.MUTED),
                ],
            )

    def _draw_figures(self, row: Rect, figures: list[tuple[str, str]]) -> None:
        for (text, colour), share in zip(figures, COLUMNS.values(), strict=True):
            right = self._figures_left + round(share * self._figures_width)
            self._ui.canvas.text(text, (right, row.centery), TEXT_SIZE, colour, "midright")

    def _draw_cells(self, standing: Standing, row: Rect) -> None:
        canvas, px, standings = self._ui.canvas, self._ui.px, self._tournament.table.standings
        own_column = standings.index(standing)
        for column in self._columns.in_view:
            cell, opponent = self.cell_of(row, column), standings[column]
            points, conceded = standing.against[column], opponent.against[own_column]
            if opponent is standing:
                canvas.box(cell.inflate(-px(4), -px(4)), colours.CARD, 4)
            elif points is not None and conceded is not None:
                colour = (
                    colours.BEST
                    if points > conceded
                    else colours.MUTED
                    if points < conceded
                    else colours.TEXT
                )
                canvas.text(points_text(points), cell.center, TEXT_SIZE, colour, bold=points > conceded)
            if self._tournament.picked == (standing.index, opponent.index):
                canvas.frame(cell, colours.SELECTION, 4, 1.5)
