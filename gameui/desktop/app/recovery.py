"""Keeps the window alive, and the game with it, when a plug-in or Plyscope itself fails, and logs why."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from traceback import format_exception

from pygame import Rect

from engines.errors import PluginError, describe_error
from engines.system.files import home
from engines.system.version import __version__
from gameui.desktop.app.screen import Screen
from gameui.desktop.toolkit import clipboard
from gameui.desktop.toolkit.ui import Dialog, Ui
from gameui.render import colours

LARGEST_LOG = 2**20
DIALOG_SIZE = (560, 270)

log = logging.getLogger(__name__)


def log_path() -> Path:
    return home() / "errors.log"


class ErrorLog(RotatingFileHandler):
    """Keeps unexpected errors for a bug report. The file is not made until there is one."""

    def __init__(self) -> None:
        super().__init__(
            log_path(), maxBytes=LARGEST_LOG, backupCount=1, encoding="utf-8", delay=True, errors="replace"
        )
        self.setLevel(logging.WARNING)
        self.setFormatter(logging.Formatter(f"%(asctime)s Plyscope {__version__}: %(message)s"))

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
            super().emit(record)

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """A full disk must not become a second error. Standard error has the message too."""


class ErrorDialog(Dialog):
    """Says that something unexpected went wrong, and that the game is kept."""

    def __init__(self, ui: Ui, error: BaseException) -> None:
        self.summary, self._details = describe_error(error), "".join(format_exception(error))
        super().__init__(ui)

    def build(self) -> None:
        px = self.ui.px
        self._inner = self.centre(*DIALOG_SIZE)
        place = self.place(120, bottomright=self._inner.bottomright)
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


class Recovery(logging.Handler):
    """An exception that any thread logs is shown in a dialog, so no thread needs to know of the window."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(logging.ERROR)
        self._screen = screen
        self._caught: type[Exception] = PluginError  # outside `watching`, our own faults go to the caller
        self._unshown: deque[BaseException] = deque(maxlen=1)
        self._last_fault = ""

    @contextmanager
    def watching(self) -> Iterator[None]:
        root, earlier_hook, error_log = logging.getLogger(), threading.excepthook, ErrorLog()
        self._caught = Exception
        threading.excepthook = lambda failure: log.error("A thread failed", exc_info=failure.exc_value)
        root.addHandler(self)
        root.addHandler(error_log)
        try:
            yield
        finally:
            self._caught, threading.excepthook = PluginError, earlier_hook
            root.removeHandler(self)
            root.removeHandler(error_log)
            error_log.close()

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[1]:
            self._unshown.append(record.exc_info[1])

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except self._caught as error:
            self._screen.session.notices.clear()  # what was just asked for matters most
            self._last_fault = ""
            self._report(error)

    def show_frame(self, seconds: float) -> bool:
        """Update and draw. After a failure, hide the trees and then the dialogs, and try again."""
        for remedy in (self._hide_trees, self._close_dialogs, self._draw_failure):
            try:
                self._open_dialog()
                moving = self._screen.update(seconds)
                self._screen.draw()
                return moving
            except self._caught as error:
                self._report(error)
                remedy(error)
        return False

    def _report(self, error: Exception) -> None:
        if isinstance(error, PluginError):
            self._screen.session.notices.report(error)
        elif describe_error(error) != self._last_fault:  # or one that comes each frame would fill the log
            self._last_fault = describe_error(error)
            log.error("The window failed", exc_info=error)

    def _open_dialog(self) -> None:
        if self._unshown:
            error, screen = self._unshown.pop(), self._screen
            if not isinstance(screen.dialog, ErrorDialog):
                screen.ui.open(ErrorDialog(screen.ui, error))

    def _hide_trees(self, error: Exception) -> None:
        self._screen.session.searches.hide_broken_tree(error)
        if self._screen.tab == "Compare":
            self._screen.comparison.give_up(error)

    def _close_dialogs(self, error: Exception) -> None:
        for dialog in self._screen.ui.dialogs:
            if not isinstance(dialog, ErrorDialog):
                dialog.close()
        self._hide_trees(error)
        if not isinstance(error, PluginError):
            self._screen.tab = "Map"

    def _draw_failure(self, error: Exception) -> None:
        canvas = self._screen.ui.canvas
        place = canvas.surface.get_rect().inflate(-canvas.px(64), -canvas.px(160))
        canvas.alert(describe_error(error), place)
        if isinstance(dialog := self._screen.dialog, ErrorDialog):
            dialog.draw()
