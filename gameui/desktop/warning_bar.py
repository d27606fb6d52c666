"""A warning that lasts. It lies in the window's bottom margin, so that play goes on above it."""

from pygame import Rect

from gameui.desktop.regions import MARGIN
from gameui.render import colours
from gameui.render.canvas import Canvas


def draw_warning(canvas: Canvas, text: str) -> None:
    if text:
        window, height = canvas.surface.get_rect(), canvas.px(MARGIN)
        bar = Rect(0, window.bottom - height, window.width, height)
        canvas.fill(bar, colours.ERROR)
        canvas.text(text, bar.center, 12, colours.PAGE, bold=True, width=bar.width - 2 * height)
