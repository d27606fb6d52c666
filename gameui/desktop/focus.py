"""Reaches every button, slider and entry from the keyboard, which pygame-gui does not."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pygame
from pygame import Event

from gameui.desktop import colours
from gameui.desktop.canvas import Canvas, Point
from gameui.desktop.keys import key_name

if TYPE_CHECKING:
    from gameui.desktop.widgets import Layer, Widget

STARTS = {"f6": 1, "shift+f6": -1}
MOVES = {"tab": 1, "shift+tab": -1, "down": 1, "up": -1}
SIDEWAYS = {"right": 1, "left": -1}


class Focus:
    """It keeps a place and not a widget, since an action may well make all the widgets afresh."""

    def __init__(self) -> None:
        self._place: Point | None = None
        self._owner: object = None  # the dialog that the place is in, or None for the screen

    def widget(self, owner: object, layer: Layer) -> Widget | None:
        if self._place is None or owner is not self._owner:
            return None
        return next((each for each in layer.widgets if each.rect.collidepoint(self._place)), None)

    def move(self, owner: object, layer: Layer, step: int) -> None:
        current = self.widget(owner, layer)
        order = sorted(
            (each for each in layer.widgets if each.enabled or each is current),
            key=lambda each: (each.rect.centery, each.rect.left),
        )
        if order:
            index = order.index(current) + step if current else min(step, 0)
            self._place, self._owner = order[index % len(order)].rect.center, owner

    def handle(self, event: Event, owner: object, layer: Layer) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._place = None
        if event.type != pygame.KEYDOWN:
            return False
        name, widget = key_name(event), self.widget(owner, layer)
        if name in STARTS:
            layer.finish_typing()
            self.move(owner, layer, STARTS[name])
        elif widget is None or layer.is_typing:
            return False
        elif name in SIDEWAYS and widget in layer.sliders:
            layer.nudge(widget, SIDEWAYS[name])
        elif step := (MOVES | SIDEWAYS).get(name):
            self.move(owner, layer, step)
        elif name in ("enter", " "):
            layer.activate(widget)
        elif name == "escape":
            self._place = None
            return owner is None  # a dialog closes too
        else:
            return False
        return True

    def draw(self, canvas: Canvas, owner: object, layer: Layer) -> None:
        if (widget := self.widget(owner, layer)) and not layer.is_typing:
            canvas.frame(widget.rect.inflate(canvas.px(6), canvas.px(6)), colours.TEXT, 9, 2)
            layer.draw_tip_of(widget)
