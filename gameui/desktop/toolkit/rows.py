"""Placing widgets side by side."""

from collections.abc import Callable

from pygame import Rect

from gameui.desktop.toolkit.widgets import Button, Layer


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

    def add_right(self, label: str, action: Callable[[], None], tip: str) -> Button:
        width = self._layer.button_width(label)
        place = Rect(self.free.right - width, self.free.top, width, self.free.height)
        self.free.width -= width + self._gap
        return self._layer.button(place, label, action, tip)


def cells_of(row: Rect, count: int, gap: int) -> list[Rect]:
    """A row cut into equal columns."""
    pitch = (row.width + gap) / count
    return [
        Rect(round(row.left + at * pitch), row.top, round(pitch) - gap, row.height) for at in range(count)
    ]
