"""A scrolling list of rows of one height. Only the rows in view are drawn, so it may be of any length."""

from collections.abc import Callable

import pygame
from pygame import Event, Rect

from gameui.desktop.toolkit.double_click import DoubleClick
from gameui.desktop.toolkit.widgets import Display, is_click, is_release
from gameui.layout.scroll import Scroll
from gameui.render import colours


class ScrollList:
    """Handles the wheel, the scroll bar, clicks and highlighting. Its owner has the items, and draws them."""

    def __init__(
        self,
        ui: Display,
        scroll: Scroll,
        top_row: Rect,
        on_click: Callable[[int], None],
        area: Rect | None = None,
        bar: Rect | None = None,
        grip: Rect | None = None,
    ) -> None:
        """The wheel works over `area`. The scroll bar is at the right of `bar`, and is dragged in `grip`."""
        self._ui, self.scroll, self._top_row, self._on_click = ui, scroll, top_row, on_click
        self._area, self._bar, self._grip = area, bar, grip
        self._dragging, self._double_click = False, DoubleClick()
        self.is_double_click = False  # for `on_click` to read

    def row_of(self, index: int) -> Rect:
        return self._top_row.move(0, (index - self.scroll.first) * self._top_row.height)

    @property
    def rows(self) -> dict[int, Rect]:
        """The rows in view, by index."""
        top = self._top_row
        return {index: top.move(0, row * top.height) for row, index in enumerate(self.scroll.in_view)}

    @property
    def hovered(self) -> int | None:
        return next((index for index, row in self.rows.items() if row.collidepoint(self._ui.pointer)), None)

    def handle(self, event: Event) -> bool:
        """Returns whether the list used the event."""
        pointer, grip = self._ui.pointer, self._grip
        if grip and (is_click(event) or is_release(event)):
            self._dragging = is_click(event) and grip.collidepoint(pointer)
        if grip and self._dragging:
            self.scroll.drag_to((pointer[1] - grip.top) / grip.height)
        elif event.type == pygame.MOUSEWHEEL and self._area and self._area.collidepoint(pointer):
            self.scroll.turn_wheel(event.y)
        elif is_click(event) and (index := self.hovered) is not None:
            self.is_double_click = self._double_click.is_second(index)
            self._on_click(index)
        else:
            return False
        return True

    def draw(
        self,
        draw_row: Callable[[int, Rect], None],
        selected: int | None,
        selected_fill: str,
        hover_fill: str | None,
        radius: float = 6,
        outlined: bool = True,
    ) -> None:
        canvas, hovered = self._ui.canvas, self.hovered
        for index, row in self.rows.items():
            if index == selected:
                canvas.box(row, selected_fill, radius, colours.SELECTION if outlined else None)
            elif index == hovered and hover_fill:
                canvas.box(row, hover_fill, radius)
            draw_row(index, row)
        self.draw_bar()

    def draw_bar(self) -> None:
        if self._bar and (hidden := self.scroll.hidden):
            self._ui.canvas.scroll_bar(self._bar, self.scroll.first / hidden)
