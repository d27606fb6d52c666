"""Asks before running a file that holds somebody's own search, and shows what such a file printed."""

from functools import partial
from pathlib import Path

from pygame import Event, Rect

from engines.algorithms.base import Player
from engines.errors import InputError, describe_error
from engines.system.background import Task
from engines.traced.failure import FileError
from engines.traced.source import FileSpec
from gameui.controller.play.own_files import files_of, start_opening
from gameui.desktop.host import Host
from gameui.desktop.toolkit.menu import Item
from gameui.desktop.toolkit.scroll_list import ScrollList
from gameui.desktop.toolkit.ui import Dialog, Keys, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT
from gameui.layout.scroll import Scroll
from gameui.render import colours, fonts
from gameui.showable import showable

WARNING = (
    "Plyscope will find the search in this file, and show the tree that it visits. The file is a program, "
    "and runs with your rights. Endless loops and crashes are caught, but this is no sandbox: run only a "
    "file that you trust."
)
CALL_LABEL = "How to call its search. Leave this empty, unless it is not found."
CALL_TIP = "Such as minimax(board, 4, True). board is the position, and mover is the mark of the side to move"
LONGEST_CALL = 300
OUTPUT_ROWS, OUTPUT_COLUMNS, ROW_HEIGHT = 20, 90, 19


def own_search_items(screen: Host) -> list[Item]:
    printed = [
        Item(f"What {showable(name)} printed", partial(_show_output, screen, name, file.last_output))
        for file in files_of(screen.session.given_players)
        if file.last_output and (name := file.spec.path.name)
    ]
    return [Item("Your own search…", partial(_choose_file, screen)), *printed[-1:]]


def offer_to_run(screen: Host, path: Path) -> None:
    """Of several files that are dropped at once, the first is offered."""
    if not isinstance(screen.ui.top_dialog, RunFileDialog):
        for dialog in screen.ui.dialogs:
            dialog.close()
        screen.ui.open(RunFileDialog(screen, path))


def _choose_file(screen: Host) -> None:
    from gameui.desktop.storage.file_dialog import FileDialog

    screen.ui.open(FileDialog(screen.ui, "Open your own search", [".py"], partial(offer_to_run, screen)))


def _show_output(screen: Host, name: str, output: str) -> None:
    screen.ui.open(OutputDialog(screen.ui, name, output))


class RunFileDialog(Dialog):
    """Nothing is run until Run is chosen. It stays open to say why a file could not be used."""

    def __init__(self, screen: Host, path: Path) -> None:
        self._screen, self._path = screen, path
        self._opening: Task[Player] | None = None
        self.call = self.problem = ""
        super().__init__(screen.ui)

    def build(self) -> None:
        px = self.ui.px
        self._inner = inner = self.centre(620, 340 if self.problem else 268)
        run = self.place(88, bottomright=inner.bottomright)
        self._entry = Rect(inner.left, run.top - px(16 + BUTTON_HEIGHT), inner.width, px(BUTTON_HEIGHT))
        self.layer.entry(self._entry, self.call, LONGEST_CALL, self._type, CALL_TIP)
        self._run_button = self.layer.button(run, "Run", self.run, "Run the file, and let it play (Enter)")
        self.layer.button(run.move(-px(96), 0), "Cancel", self.close, "Run nothing (Esc)")

    def keys(self) -> Keys:
        return {"enter": self.run}

    def _type(self, text: str) -> None:
        self.call = text

    def run(self) -> None:
        if self._opening is None:
            try:
                spec = FileSpec.read(str(self._path)).with_call(self.call)
            except InputError as error:
                self._fail(error)
            else:
                self._opening = start_opening(spec, self._screen.session.game)

    def close(self) -> None:
        super().close()
        if self._opening:
            self._opening.cancel()

    def update(self, seconds: float) -> bool:
        moving, opening = super().update(seconds), self._opening
        self._run_button.set(enabled=opening is None)
        if opening is None or not opening.done() or not self.is_open:
            return moving or opening is not None
        self._opening = None
        if opening.error:
            self._fail(opening.error)
        else:
            self.close()
            self._screen.session.take_own_player(opening.result())
        return True

    def _fail(self, error: BaseException) -> None:
        self.problem = showable(str(error) if isinstance(error, InputError) else describe_error(error))
        if isinstance(error, FileError) and error.suggested_call:
            self.problem = self.problem.replace("--call ", "")  # here the call is typed below
            self.call = self.call or error.suggested_call
        self.arrange(self.ui)

    def draw(self) -> None:
        if self.is_open:
            super().draw()

    def draw_content(self) -> None:
        canvas, px, inner, name = self.ui.canvas, self.ui.px, self._inner, showable(self._path.name)
        title = f"{name} cannot play yet" if self.problem else f"Run {name}?"
        canvas.text(title, inner.topleft, 17, anchor="topleft", bold=True, width=inner.width)
        area = Rect(inner.left, inner.top + px(34), inner.width, self._entry.top - inner.top - px(64))
        text = f"{self.problem.rstrip('.')}." if self.problem else WARNING
        canvas.paragraph(
            text, area, canvas.size_to_hold(text, area, 14), colours.ERROR if self.problem else ""
        )
        canvas.text(CALL_LABEL, (inner.left, self._entry.top - px(14)), 13, colours.MUTED, "midleft")
        if self._opening:
            at = (inner.left, self._run_button.rect.centery)
            canvas.text("Looking for its search…", at, 14, colours.MUTED, "midleft")


class OutputDialog(Dialog):
    def __init__(self, ui: Ui, name: str, output: str) -> None:
        self._name = name
        lines = (showable(line.expandtabs()) for line in output.splitlines())
        self.rows = [
            line[start : start + OUTPUT_COLUMNS]
            for line in lines
            for start in range(0, max(1, len(line)), OUTPUT_COLUMNS)
        ]
        self._scroll = Scroll(lambda: len(self.rows), OUTPUT_ROWS)
        super().__init__(ui)

    def build(self) -> None:
        px = self.ui.px
        self._inner = inner = self.centre(780, OUTPUT_ROWS * ROW_HEIGHT + 136)
        self._area = area = Rect(
            inner.left, inner.top + px(34), inner.width, px(OUTPUT_ROWS * ROW_HEIGHT + 16)
        )
        top_row = Rect(area.left + px(10), area.top + px(8), area.width - px(20), px(ROW_HEIGHT))
        grip = Rect(area.right - px(16), area.top, px(16), area.height)
        self._list = ScrollList(self.ui, self._scroll, top_row, lambda _row: None, area, area, grip)
        self.layer.button(
            self.place(88, bottomright=inner.bottomright), "Close", self.close, "Back to the game (Esc)"
        )

    def keys(self) -> Keys:
        moves = {"up": -1, "down": 1, "page up": -OUTPUT_ROWS, "page down": OUTPUT_ROWS}
        return {key: partial(self._move, rows) for key, rows in moves.items()}

    def _move(self, rows: int) -> None:
        self._scroll.go_to(self._scroll.first + rows)

    def handle(self, event: Event) -> bool:
        return self._list.handle(event) or super().handle(event)

    def draw_content(self) -> None:
        canvas, title = self.ui.canvas, f"What {showable(self._name)} printed in its last search"
        canvas.text(title, self._inner.topleft, 17, anchor="topleft", bold=True, width=self._inner.width)
        canvas.box(self._area, colours.PAGE, 8)
        for index, row in self._list.rows.items():
            if text := self.rows[index]:
                canvas.put(fonts.rendered_code(text, canvas.px(13), colours.TEXT), row.midleft, "midleft")
        self._list.draw_bar()
