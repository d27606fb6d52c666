"""Placing widgets side by side."""

from collections.abc import Callable, Sequence

from pygame import Rect

from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Button, Layer, Switch
from gameui.render import colours

WIDE_ENOUGH = 800  # points; in a narrower line, the tabs give up some padding to the words


class ButtonRow:
    """Fills a rectangle from either end with buttons that are as wide as their labels."""

    def __init__(self, layer: Layer, rect: Rect, gap: int) -> None:
        self._layer, self._gap = layer, gap
        self.free = rect.copy()  # the room that is left

    def add_left(self, label: str, action: Callable[[], None], tip: str) -> Button:
        place = Rect(self.free.topleft, (self._layer.button_width(label), self.free.height))
        self.free.left += place.width + self._gap
        self.free.width -= place.width + self._gap
        return self._layer.button(place, label, action, tip)

    def add_right(self, label: str, action: Callable[[], None], tip: str, icon: str = "") -> Button:
        width = self._layer.button_width(label, icon)
        place = Rect(self.free.right - width, self.free.top, width, self.free.height)
        self.free.width -= width + self._gap
        return self._layer.button(place, label, action, tip, icon)

    def add_switch(self, label: str, action: Callable[[], None], tip: str, knob_width: int) -> Switch:
        """At the right."""
        width = self._layer.button_width(label) + knob_width
        place = Rect(self.free.right - width, self.free.top, width, self.free.height)
        self.free.width -= width + self._gap
        return self._layer.switch(place, label, action, tip)


def cells_of(row: Rect, count: int, gap: int) -> list[Rect]:
    """A row cut into equal columns."""
    return weighted_cells(row, [1] * count, gap)


def weighted_cells(row: Rect, weights: Sequence[float], gap: int) -> list[Rect]:
    """A row cut into columns whose widths are in these proportions."""
    cells, left = [], float(row.left)
    for weight in weights:
        width = (row.width + gap) * weight / sum(weights)
        cells.append(Rect(round(left), row.top, round(width) - gap, row.height))
        left += width
    return cells


class Heading:
    """Buttons at either end, and a title in the room between them or, if given, on a `line_below` them."""

    def __init__(self, ui: Ui, layer: Layer, rect: Rect, line_below: Rect | None = None) -> None:
        self._ui, self._layer, self.rect, self._line_below = ui, layer, rect, line_below
        self._is_narrow = rect.width < ui.px(WIDE_ENOUGH)

    def button(self, label: str, action: Callable[[], None], tip: str, at_left: bool = False) -> Button:
        px, rect = self._ui.px, self.rect
        place = Rect(0, 0, self._layer.button_width(label), px(30))
        gap = px(3 if at_left and self._is_narrow else 6)
        if at_left:
            place.width -= px(6) if self._is_narrow else 0
            place.midleft = rect.midleft
            rect.left += place.width + gap
        else:
            place.midright = rect.midright
        rect.width -= place.width + gap
        return self._layer.button(place, label, action, tip)

    def start_after(self, button: Button) -> None:
        """Give the title the room of any hidden buttons that follow this one."""
        right, self.rect.left = self.rect.right, button.rect.right + self._ui.px(4)
        self.rect.width = right - self.rect.left

    @property
    def _title_area(self) -> Rect:
        return self._line_below or self.rect.inflate(-self._ui.px(10), 0).move(self._ui.px(3), 0)

    def has_room_for(self, title: str) -> bool:
        return self._ui.canvas.width_of(title, 13.5, bold=True) <= self._title_area.width

    def draw(self, title: str, detail: str) -> None:
        canvas, px, area = self._ui.canvas, self._ui.px, self._title_area
        size = max(12, canvas.fitting_size(title, 14.5, area.width, bold=True))
        y = area.centery - px(8) if detail and not self._line_below else area.centery
        written = canvas.text(title, (area.left, y), size, anchor="midleft", bold=True, width=area.width)
        left, y = (written.right + px(10), y) if self._line_below else (area.left, y + px(18))
        room = area.right - left
        detail = self._shortened(detail, room)
        if canvas.width_of(detail, 10.5) <= room or room > area.width / 2:  # a few letters would say nothing
            size = max(10.5, canvas.fitting_size(detail, 12, room))
            canvas.text(detail, (left, y), size, colours.MUTED, "midleft", width=room)

    def _shortened(self, detail: str, room: int) -> str:
        canvas = self._ui.canvas
        while detail.count(" · ") > 1 and canvas.width_of(detail, 10.5) > room:
            first, _, rest = detail.split(" · ", 2)  # the first figure and the last note matter most
            detail = f"{first} · {rest}"
        while ". " in detail and canvas.width_of(detail, 11) > room:
            detail = detail.rsplit(". ", 1)[0] + "."  # whole sentences are dropped, the last first
        return detail
