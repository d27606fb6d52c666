"""Buttons, text entries and sliders, in layers: the screen has one, and a dialog has its own."""

import json
from collections.abc import Callable
from functools import lru_cache
from string import Template
from typing import Any

import pygame
from pygame import Event, Rect
from pygame_gui import UIManager
from pygame_gui.elements import UIButton

from gameui.desktop.toolkit.entry import Entry
from gameui.layout.key_labels import for_this_keyboard
from gameui.render import art, colours
from gameui.render.canvas import Canvas, Point

BUTTON_HEIGHT = 32
BUTTON_TEXT = 14
ICON_BESIDE_LABEL = 14
SWITCH_SIZE = (28, 16)
TIP_DELAY = 0.45
FRAMES_TO_SETTLE = 4  # pygame-gui shows a change a few frames after its cause


class Display:
    """The window's canvas, and where the mouse is on it."""

    def __init__(self, canvas: Canvas, pixel_ratio: float) -> None:
        self.canvas = canvas
        self.pixel_ratio = pixel_ratio  # pixels for each of the units that mouse events are in
        self.pointer: Point = (-1, -1)
        self.px = canvas.px
        self.size = canvas.surface.get_size()


class Button:
    """pygame-gui draws its background and handles the mouse. Its label is drawn here, like all text."""

    def __init__(
        self, element: UIButton, label: str, action: Callable[[], None], tip: str, icon: str
    ) -> None:
        self.element, self.label, self.action, self.tip, self.icon = element, label, action, tip, icon
        self.rect = Rect(element.rect)
        self.lit = False
        self.picture: pygame.Surface | None = None  # drawn before the label

    @property
    def enabled(self) -> bool:
        return bool(self.element.is_enabled)

    def set(self, enabled: bool = True, lit: bool = False, visible: bool = True) -> None:
        element, self.lit = self.element, lit
        if visible and not element.visible:
            element.show()
        elif element.visible and not visible:
            element.hide()
        if enabled and not element.is_enabled:
            element.enable()
        elif element.is_enabled and not enabled:
            element.disable()
        # Hovering and clicking both clear the toolkit's "selected" look, so this is checked each time.
        shape = element.drawable_shape
        if lit and enabled and shape and shape.active_state.state_id != "selected":
            element.select()
        elif not lit and element.is_selected:
            element.unselect()

    def draw_label(self, canvas: Canvas) -> None:
        colour = colours.FAINT if not self.element.is_enabled else colours.PAGE if self.lit else colours.TEXT
        if self.picture:
            picture = canvas.put(self.picture, (self.rect.left + canvas.px(12), self.rect.centery), "midleft")
            left, room = picture.right + canvas.px(8), self.rect.right - picture.right - canvas.px(12)
            canvas.text(self.label, (left, self.rect.centery), BUTTON_TEXT, colour, "midleft", width=room)
        elif self.icon and self.label:
            icon = art.icon(self.icon, colour, canvas.px(ICON_BESIDE_LABEL))
            canvas.put(icon, (self.rect.right - canvas.px(8), self.rect.centery), "midright")
            canvas.text(
                self.label,
                (self.rect.left + canvas.px(12), self.rect.centery),
                BUTTON_TEXT,
                colour,
                "midleft",
            )
        elif self.icon:
            canvas.put(art.icon(self.icon, colour, canvas.px(18)), self.rect.center)
        elif self.label:
            canvas.text(self.label, self.rect.center, BUTTON_TEXT, colour, width=self.rect.width)


class Switch(Button):
    """A button that shows whether something is on, with a knob beside its label."""

    is_on = False

    def draw_label(self, canvas: Canvas) -> None:
        px, rect = canvas.px, self.rect
        colour = colours.TEXT if self.enabled else colours.FAINT
        canvas.text(self.label, (rect.left + px(12), rect.centery), BUTTON_TEXT, colour, "midleft")
        track = Rect(0, 0, *map(px, SWITCH_SIZE)).move_to(midright=(rect.right - px(8), rect.centery))
        canvas.box(
            track, colours.SELECTION if self.is_on and self.enabled else colours.FAINT, SWITCH_SIZE[1] // 2
        )
        across = track.right - track.height // 2 if self.is_on else track.left + track.height // 2
        canvas.put(art.circle(colours.PANEL, track.height - 2 * px(2)), (across, track.centery))


class Slider:
    """A thin track that jumps to a click, which pygame-gui's slider cannot. Its value is from 0 to 1."""

    def __init__(self, rect: Rect, action: Callable[[float], None], tip: str) -> None:
        self.rect, self.action, self.tip = rect, action, tip
        self.value = 0.0
        self.notches = 50  # how many presses of an arrow key take it from end to end
        self.enabled = True
        self._knob = rect.height // 2
        self._track = rect.inflate(-self._knob, 0)

    def drag_to(self, x: float) -> None:
        self.action(min(max((x - self._track.left) / self._track.width, 0), 1))

    def draw(self, canvas: Canvas) -> None:
        track = Rect(self._track.left, self.rect.centery - canvas.px(2), self._track.width, canvas.px(4))
        canvas.box(track, colours.LINE, 2)
        if self.enabled:
            track.width = round(track.width * self.value)
            canvas.box(track, colours.SELECTION, 2)
            canvas.put(art.circle(colours.SELECTION, self._knob), track.midright)


Widget = Button | Slider | Entry


class _Manager(UIManager):
    def __init__(self, size: tuple[int, int], scale: float) -> None:
        self._scale = scale
        super().__init__(size, enable_live_theme_updates=False)

    def create_new_theme(self, theme_path: Any = None) -> Any:
        # Loading a theme takes several frames' time, so all layers share one.
        if (key := (self._scale, colours.theme)) not in _themes:
            _themes[key] = theme = super().create_new_theme(_theme_data(self._scale))
            # Packing button faces into an atlas costs milliseconds a frame, and we have only a few.
            theme.update_caching = lambda time_delta: None  # type: ignore[method-assign]
        return _themes[key]


_themes: dict[tuple[float, str], Any] = {}


@lru_cache
def _theme_data(scale: float) -> Any:
    values: dict[str, object] = {name: value for name, value in vars(colours).items() if name.isupper()}
    values["RADIUS"] = round(7 * scale)
    return json.loads(Template((art.ASSETS / "theme.json").read_text(encoding="utf-8")).substitute(values))


class Layer:
    """Makes a set of widgets, passes events to them, and draws them and their tips."""

    def __init__(self, ui: Display) -> None:
        self._ui = ui
        self._manager = _Manager(ui.size, ui.canvas.scale)
        self._manager.mouse_pos_scale_factor = [ui.pixel_ratio, ui.pixel_ratio]
        self.buttons: list[Button] = []
        self.sliders: list[Slider] = []
        self._entries: list[Entry] = []
        self._clicked: list[Callable[[], None]] = []
        self._dragged: Slider | None = None
        self._hovered: Widget | None = None
        self._hovered_for = 0.0
        self._frames_since_event = 0
        self._was_clicked = self._was_updated = False
        self._saw_click = True  # a click may have rebuilt the layer, with the mouse still on its button

    def button_width(self, label: str, icon: str = "") -> int:
        px = self._ui.px
        width = max(self._ui.canvas.width_of(label, BUTTON_TEXT) + px(24), px(BUTTON_HEIGHT))
        return width + px(ICON_BESIDE_LABEL) if icon and label else width

    def button(
        self, rect: Rect, label: str, action: Callable[[], None], tip: str = "", icon: str = ""
    ) -> Button:
        element = UIButton(rect, "", self._manager, command=lambda: self._clicked.append(action))
        self.buttons.append(Button(element, label, action, tip, icon))
        return self.buttons[-1]

    def switch(self, rect: Rect, label: str, action: Callable[[], None], tip: str) -> Switch:
        element = UIButton(rect, "", self._manager, command=lambda: self._clicked.append(action))
        self.buttons.append(switch := Switch(element, label, action, tip, icon=""))
        return switch

    def slider(self, rect: Rect, action: Callable[[float], None], tip: str = "") -> Slider:
        self.sliders.append(Slider(rect, action, tip))
        return self.sliders[-1]

    def entry(
        self, rect: Rect, text: str, longest: int, action: Callable[[str], None], tip: str = ""
    ) -> Entry:
        """It has as many lines as fit in `rect`."""
        self._entries.append(Entry(self._ui.canvas, rect, text, longest, action, tip))
        return self._entries[-1]

    @property
    def focused_entry(self) -> Entry | None:
        return next((entry for entry in self._entries if entry.is_focused), None)

    @property
    def widgets(self) -> list[Widget]:
        """The visible widgets."""
        return [*(each for each in self.buttons if each.element.visible), *self.sliders, *self._entries]

    def activate(self, widget: Widget) -> None:
        if isinstance(widget, Button) and widget.enabled:
            widget.action()
        elif isinstance(widget, Entry) and widget.enabled:
            widget.focus()

    def nudge(self, widget: Widget, notches: int) -> None:
        if isinstance(widget, Slider) and widget.enabled:
            widget.action(min(max(widget.value + notches / widget.notches, 0), 1))

    def handle(self, event: Event) -> bool:
        """Returns whether a widget used the event."""
        self._saw_click |= is_click(event)
        # Every entry sees every event, since a click on one ends the typing in another.
        typed = [entry.handle(event, self._ui.pointer) for entry in self._entries]
        is_for_toolkit = event.type != pygame.USEREVENT  # which only wakes the window
        taken = (
            any(typed) or (is_for_toolkit and bool(self._manager.process_events(event))) or self._slide(event)
        )
        if is_for_toolkit:
            self._frames_since_event = 0
        # An action may rebuild the widgets, so none runs while the toolkit is walking through them.
        while self._clicked:
            self._clicked.pop(0)()
        return taken

    def update(self, seconds: float) -> bool:
        """Returns whether more frames are needed."""
        self._frames_since_event += 1
        if self._frames_since_event <= FRAMES_TO_SETTLE:
            self._manager.update(seconds)
        else:  # asking every button whether the mouse is over it costs more than drawing them all
            self._manager.ui_group.update(seconds)
        self._was_updated = True
        widgets = (each for each in self.widgets if not (isinstance(each, Entry) and each.is_focused))
        hovered = next((each for each in widgets if each.rect.collidepoint(self._ui.pointer)), None)
        pressed, self._saw_click = any(pygame.mouse.get_pressed()) or self._saw_click, False
        waiting = hovered is not None and self._hovered_for < TIP_DELAY
        self._hovered_for = self._hovered_for + seconds if hovered is self._hovered and not pressed else 0
        # Once it is clicked its tip has done its job, and would only cover the result.
        self._was_clicked = pressed or (self._was_clicked and hovered is self._hovered)
        self._hovered = hovered
        return any(entry.update(seconds) for entry in self._entries) or waiting

    def draw(self) -> None:
        canvas = self._ui.canvas
        if not self._was_updated:  # it is under a dialog, but new buttons still need their faces made
            self._manager.ui_group.update(0)
        self._was_updated = False
        self._manager.draw_ui(canvas.surface)
        for button in self.buttons:
            if button.element.visible:
                button.draw_label(canvas)
        for slider in self.sliders:
            slider.draw(canvas)
        for entry in self._entries:
            entry.draw()

    def draw_tip(self) -> None:
        if self._hovered and self._hovered_for >= TIP_DELAY and not self._was_clicked:
            self.draw_tip_of(self._hovered)

    def draw_tip_of(self, widget: Widget) -> None:
        if not widget.tip:
            return
        canvas, px = self._ui.canvas, self._ui.px
        tip = for_this_keyboard(widget.tip)
        rect = Rect(0, 0, canvas.width_of(tip, 13) + px(20), px(28))
        rect.midtop = (widget.rect.centerx, widget.rect.bottom + px(6))
        if rect.bottom > canvas.surface.height - px(6):  # it must not cover its own widget
            rect.bottom = widget.rect.top - px(6)
        rect.clamp_ip(canvas.surface.get_rect().inflate(-px(12), -px(12)))
        canvas.box(rect, colours.PAGE, 6, colours.LINE)
        canvas.text(tip, rect.center, 13)

    def _slide(self, event: Event) -> bool:
        if is_click(event):
            under = (
                each for each in self.sliders if each.enabled and each.rect.collidepoint(self._ui.pointer)
            )
            self._dragged = next(under, None)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._dragged = None
        if self._dragged and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            self._dragged.drag_to(self._ui.pointer[0])
            return True
        return False


def is_click(event: Event) -> bool:
    """A press of the left button. The wheel sends mouse-down events too, as other buttons."""
    return bool(event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT)


def is_release(event: Event) -> bool:
    return bool(event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT)
