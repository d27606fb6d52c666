"""Keyboard focus for buttons, sliders and entries, which pygame-gui lacks."""

import pygame
from pygame import Event

from gameui.desktop.toolkit.entry import Entry
from gameui.desktop.toolkit.keys import key_name
from gameui.desktop.toolkit.widgets import Layer, Widget
from gameui.render import colours
from gameui.render.canvas import Canvas, Point

STARTS = {"f6": 1, "shift+f6": -1}
TABS = {"tab": 1, "shift+tab": -1}
MOVES = TABS | {"down": 1, "up": -1}
SIDEWAYS = {"right": 1, "left": -1}


class Focus:
    """Stores a point and not a widget, since an action may rebuild all the widgets."""

    def __init__(self) -> None:
        self._place: Point | None = None
        self._owner: object = None  # the dialog that the place is in, or None for the screen
        self._letter_to_skip = ""

    def widget(self, owner: object, layer: Layer) -> Widget | None:
        if self._place is None or owner is not self._owner:
            return None
        return next((each for each in layer.widgets if each.rect.collidepoint(self._place)), None)

    def clear(self) -> None:
        self._place = None

    def move(self, owner: object, layer: Layer, step: int) -> None:
        """Focus the next widget (1) or the one before (-1). Moving between entries keeps typing active."""
        focused_entry = layer.focused_entry
        if focused_entry and focused_entry.keeps_focus:
            return
        current = focused_entry or self.widget(owner, layer)
        order = sorted(
            (each for each in layer.widgets if each.enabled or each is current),
            key=lambda each: (each.rect.centery, each.rect.left),
        )
        if not order:
            return
        following = order[(order.index(current) + step if current else min(step, 0)) % len(order)]
        self._place, self._owner = following.rect.center, owner
        if focused_entry:
            focused_entry.finish()
            if isinstance(following, Entry):
                following.focus()
                self.clear()

    def handle(self, event: Event, owner: object, layer: Layer) -> bool:
        """Call this before any other handler. Returns whether the event was used."""
        if event.type == pygame.KEYDOWN:
            # A key's letter follows it, and must not land in an entry that the key has just opened.
            self._letter_to_skip = "" if layer.focused_entry else event.unicode
            return self._press(key_name(event), owner, layer)
        if event.type == pygame.KEYUP:
            self._letter_to_skip = ""
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self.clear()
        return bool(event.type == pygame.TEXTINPUT and event.text == self._letter_to_skip)

    def _press(self, name: str, owner: object, layer: Layer) -> bool:
        widget = self.widget(owner, layer)
        if name in STARTS or (name in TABS and layer.focused_entry):
            self.move(owner, layer, (STARTS | TABS)[name])
        elif widget is None or layer.focused_entry:
            return False
        elif name in SIDEWAYS and widget in layer.sliders:
            layer.nudge(widget, SIDEWAYS[name])
        elif step := (MOVES | SIDEWAYS).get(name):
            self.move(owner, layer, step)
        elif name in ("enter", " "):
            layer.activate(widget)
        elif name == "escape":
            self.clear()
            return owner is None  # a dialog closes too
        else:
            return False
        return True

    def draw(self, canvas: Canvas, owner: object, layer: Layer) -> None:
        if (widget := self.widget(owner, layer)) and not layer.focused_entry:
            canvas.frame(widget.rect.inflate(canvas.px(6), canvas.px(6)), colours.TEXT, 9, 2)
            layer.draw_tip_of(widget)
