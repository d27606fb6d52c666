"""The state that all parts of the screen share, and the dialogs that open over them."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable

import pygame
from pygame import Event, Rect

from gameui.desktop.toolkit.focus import Focus
from gameui.desktop.toolkit.keys import key_name
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, Display, Layer, is_click
from gameui.render import colours
from gameui.render.canvas import Canvas

Keys = dict[str, Callable[[], None]]  # by the names that `key_name` gives

PADDING = 20
DIMMED = (140, 140, 140)


class Ui(Display):
    def __init__(self, canvas: Canvas, pixel_ratio: float) -> None:
        super().__init__(canvas, pixel_ratio)
        self.dialogs: list[Dialog] = []
        self.focus = Focus()

    @property
    def top_dialog(self) -> Dialog | None:
        return self.dialogs[-1] if self.dialogs else None

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)


class Dialog(Part):
    """A panel that sits over the screen and takes all input until it is closed."""

    rect: Rect
    layer: Layer
    dims = True  # whether what lies behind it is darkened
    takes_screen = False  # the window goes full screen, and the parts behind it stand still
    has_background_work = False  # so it must be closed when the window is

    def __init__(self, ui: Ui) -> None:
        self.is_open = True
        self.arrange(ui)

    def arrange(self, ui: Ui) -> None:
        """Build the widgets: at the start, and after a resize."""
        self.ui, self.layer = ui, Layer(ui)
        self.build()

    @abstractmethod
    def build(self) -> None:
        """Set `rect`, and add widgets to `layer`."""

    @abstractmethod
    def draw_content(self) -> None: ...

    def centre(self, width: int, height: int) -> Rect:
        """Centre the dialog, at this size in points. Returns the area inside the padding."""
        px = self.ui.px
        self.rect = Rect(0, 0, px(width), px(height))
        self.rect.center = self.ui.canvas.surface.get_rect().center
        return self.rect.inflate(-2 * px(PADDING), -2 * px(PADDING))

    def place(self, width: int, **anchor: tuple[int, int]) -> Rect:
        """For a button of this width in points. The anchor is one of `Rect`'s, such as `topright`."""
        return Rect(0, 0, self.ui.px(width), self.ui.px(BUTTON_HEIGHT)).move_to(**anchor)

    def close(self) -> None:
        self.is_open = False

    def keys(self) -> Keys:
        """The dialog's own keys, which come before Esc, Enter and Tab."""
        return {}

    def handle(self, event: Event) -> bool:
        closing_keys = (pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_KP_ENTER)
        outside = is_click(event) and not self.rect.collidepoint(self.ui.pointer)
        if event.type == pygame.KEYDOWN and (action := self.keys().get(key_name(event))):
            action()
        elif outside or (event.type == pygame.KEYDOWN and event.key in closing_keys):
            self.close()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_TAB:
            self.ui.focus.move(self, self.layer, -1 if event.mod & pygame.KMOD_SHIFT else 1)
        else:
            self.layer.handle(event)
        return True

    def update(self, seconds: float) -> bool:
        return self.layer.update(seconds)

    def draw(self) -> None:
        canvas = self.ui.canvas
        if self.dims:
            canvas.surface.fill(DIMMED, special_flags=pygame.BLEND_RGB_MULT)
        canvas.box(self.rect, colours.PANEL, 12, colours.LINE)
        self.draw_content()
        self.layer.draw()
        self.layer.draw_tip()


class Page(Dialog):
    """A dialog that fills the window."""

    def arrange(self, ui: Ui) -> None:
        self.rect = Rect((0, 0), ui.size)
        super().arrange(ui)

    def draw_over_buttons(self) -> None:
        """For buttons that show more than a label."""

    def draw(self) -> None:
        self.ui.canvas.surface.fill(colours.PAGE)
        self.draw_content()
        self.layer.draw()
        self.draw_over_buttons()
        if self.ui.top_dialog is self:
            self.layer.draw_tip()
