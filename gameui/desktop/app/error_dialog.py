"""Says that something unexpected went wrong, and that the game is kept."""

from traceback import format_exception

from pygame import Rect

from engines.errors import describe_error
from gameui.desktop.toolkit import clipboard
from gameui.desktop.toolkit.ui import Dialog, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT
from gameui.error_log import log_path
from gameui.render import colours

SIZE = (560, 270)


class ErrorDialog(Dialog):
    def __init__(self, ui: Ui, error: BaseException) -> None:
        self.summary, self._details = describe_error(error), "".join(format_exception(error))
        super().__init__(ui)

    def build(self) -> None:
        px = self.ui.px
        self._inner = self.centre(*SIZE)
        place = Rect(0, 0, px(120), px(BUTTON_HEIGHT))
        place.bottomright = self._inner.bottomright
        self.layer.button(place, "Play on", self.close, "Go back to the game (Esc)")
        self._copy = self.layer.button(
            place.move(-px(128), 0), "Copy details", self._copy_details, "For a bug report"
        )

    def _copy_details(self) -> None:
        clipboard.copy(self._details.encode(errors="replace").decode())
        self._copy.label = "Copied"

    def draw_content(self) -> None:
        canvas, px, inner = self.ui.canvas, self.ui.px, self._inner
        canvas.text("Something went wrong", inner.topleft, 17, anchor="topleft", bold=True)
        body = Rect(inner.left, inner.top + px(34), inner.width, px(64))
        body.top = canvas.paragraph(self.summary, body, 14, colours.ERROR) + px(10)
        body.top = canvas.paragraph("This is a fault in Plyscope. Your game is kept.", body, 14) + px(4)
        canvas.paragraph(f"The details are in {log_path()}", body, 13, colours.MUTED)
