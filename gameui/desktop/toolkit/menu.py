"""A list of actions that drops from a button."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import pygame
from pygame import Event, Rect

from gameui.desktop.toolkit.ui import Dialog, Ui
from gameui.desktop.toolkit.widgets import is_click
from gameui.layout.key_labels import for_this_keyboard
from gameui.render import colours

ROW_HEIGHT, GROUP_GAP, INSET, TEXT_SIZE = 34, 9, 6, 14


@dataclass(frozen=True)
class Item:
    label: str
    action: Callable[[], object]
    note: str = ""  # such as its key
    starts_group: bool = False  # a line is drawn above it


def in_groups(*groups: Sequence[Item]) -> list[Item]:
    """The items of all the groups, with a line between one group and the next."""
    items: list[Item] = []
    for first, *rest in filter(None, groups):
        items += [replace(first, starts_group=bool(items)), *rest]
    return items


class Menu(Dialog):
    dims = False

    def __init__(self, ui: Ui, button: Rect, items: Sequence[Item]) -> None:
        self._button, self._lit = button, 0
        self._items = [replace(item, note=for_this_keyboard(item.note)) for item in items]
        super().__init__(ui)

    def build(self) -> None:
        canvas, px = self.ui.canvas, self.ui.px
        width = max(canvas.width_of(f"{item.label}      {item.note}", TEXT_SIZE) for item in self._items)
        height = len(self._items) * px(ROW_HEIGHT) + 2 * px(INSET)
        height += px(GROUP_GAP) * sum(item.starts_group for item in self._items)
        self.rect = Rect(self._button.left, self._button.bottom + px(4), width + px(36), height)
        self.rect.clamp_ip(canvas.surface.get_rect().inflate(-px(16), -px(16)))
        inner = self.rect.inflate(-2 * px(INSET), -2 * px(INSET))
        self.rows: dict[str, Rect] = {}
        top = inner.top
        for item in self._items:
            top += px(GROUP_GAP) if item.starts_group else 0
            self.rows[item.label] = Rect(inner.left, top, inner.width, px(ROW_HEIGHT))
            top += px(ROW_HEIGHT)

    def handle(self, event: Event) -> bool:
        under = Rect(self.ui.pointer, (1, 1)).collidelist(list(self.rows.values()))
        keys: dict[int, Callable[[], None]] = {
            pygame.K_UP: partial(self._move, -1),
            pygame.K_DOWN: partial(self._move, 1),
            pygame.K_RETURN: self._choose,
            pygame.K_KP_ENTER: self._choose,
        }
        if event.type == pygame.KEYDOWN and event.key in keys:
            keys[event.key]()
        elif under >= 0 and (event.type == pygame.MOUSEMOTION or is_click(event)):
            self._lit = under
            if is_click(event):
                self._choose()
        else:
            super().handle(event)
        return True

    def _move(self, rows: int) -> None:
        self._lit = (self._lit + rows) % len(self._items)

    def _choose(self) -> None:
        self.close()
        self._items[self._lit].action()

    def draw_content(self) -> None:
        canvas, inset = self.ui.canvas, self.ui.px(12)
        for index, (item, row) in enumerate(zip(self._items, self.rows.values(), strict=True)):
            if item.starts_group:
                canvas.fill(Rect(row.left, row.top - self.ui.px(GROUP_GAP / 2), row.width, 1), colours.LINE)
            if index == self._lit:
                canvas.box(row, colours.HOVER, 7)
            canvas.text(item.label, (row.left + inset, row.centery), TEXT_SIZE, anchor="midleft")
            canvas.text(item.note, (row.right - inset, row.centery), 12.5, colours.MUTED, "midright")
