"""Words and figures about the selected node."""

from pygame import Event, Rect

from engines.teaching.describe import describe
from engines.teaching.description import Description
from gameui.controller.explorer import Explorer
from gameui.desktop import colours
from gameui.desktop.explorer.depth_table import DepthTable
from gameui.desktop.part import Part
from gameui.desktop.widgets import Ui


def amount(value: float) -> str:
    return f"{round(value, 3) + 0:,g}".replace("-", "−")


class Inspector(Part):
    def __init__(self, ui: Ui, rect: Rect, explorer: Explorer) -> None:
        self._ui, self._explorer = ui, explorer
        self._table = Rect(0, rect.top, min(ui.px(380), round(rect.width * 0.47)), rect.height)
        self._table.right = rect.right
        self._words = Rect(rect.topleft, (self._table.left - ui.px(20) - rect.left, rect.height))
        self.depths = DepthTable(ui, self._table, explorer)
        self._described: object = None
        self.description: Description | None = None

    def handle(self, event: Event) -> bool:
        return self.depths.handle(event)

    def update(self, seconds: float) -> bool:
        picture = self._explorer.picture
        slot = picture and self._explorer.focus_in(picture)
        if slot is not self._described:
            self._described = slot
            self.description = (
                describe(picture.search, picture.snapshot, slot.node) if picture and slot else None
            )
        return False

    def draw(self) -> None:
        if self.description is None or self._explorer.search is None:
            return
        canvas, px, words, description = self._ui.canvas, self._ui.px, self._words, self.description
        canvas.text(description.title, words.topleft, 16, anchor="topleft", bold=True, width=words.width)
        body = Rect(words.left, words.top + px(28), words.width, words.height - px(26))
        size = 14 if words.height > px(130) else 13
        y = canvas.paragraph(" ".join(description.sentences), body, size) + px(4)
        if description.line and y + px(size) <= body.bottom:
            line = f"Best line: {description.line}"
            canvas.text(line, (body.left, y), size, colours.BEST, "topleft", width=body.width)
        if self.depths.reports:
            self.depths.draw()
        elif description.terms:
            terms, sides = description.terms, self._explorer.search.position.game.sides
            rows = [(term.name, amount(term.first), amount(term.second)) for term in terms]
            totals = (sum(term.first for term in terms), sum(term.second for term in terms))
            self._draw_table([("", *sides), *rows, ("total", *(amount(total) for total in totals))])
        elif description.facts:
            self._draw_table(list(description.facts))

    def _draw_table(self, rows: list[tuple[str, ...]]) -> None:
        canvas, px, table = self._ui.canvas, self._ui.px, self._table
        canvas.box(table, colours.PAGE, 8)
        pitch = min(px(24), (table.height - px(12)) / len(rows))
        size = min(13, pitch / canvas.scale * 0.78)
        for index, (label, *values) in enumerate(rows):
            y, right = table.top + px(6) + (index + 0.5) * pitch, table.right - px(14)
            for value in reversed(values):
                left = canvas.text(
                    value,
                    (right, y),
                    size,
                    anchor="midright",
                ).left
                right -= px(58)
            canvas.text(
                label,
                (table.left + px(14), y),
                size,
                colours.MUTED,
                "midleft",
                width=left - table.left - px(20),
            )
