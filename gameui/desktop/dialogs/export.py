"""Save the map or the open cards as a file, or copy the command that repeats its search."""

import logging
from functools import lru_cache, partial
from pathlib import Path
from typing import ClassVar

import pygame
from pygame import Rect

from engines.algorithms.base import Search
from engines.errors import InputError, describe_error
from engines.inspection.words import count_of
from engines.system.background import Task
from gameui.controller.play.notices import Notice, as_sentence
from gameui.controller.session import Session
from gameui.desktop import appearance
from gameui.desktop.storage.file_dialog import FileDialog
from gameui.desktop.toolkit import clipboard
from gameui.desktop.toolkit.ui import Dialog, Keys, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT
from gameui.export.command import LONGEST_IN_CMD, command_for
from gameui.export.exported_maps import ExportedMap, ExportedMaps
from gameui.export.exported_tree import ExportedTree
from gameui.export.formats import FORMATS, Exported, Format, check_target, format_of
from gameui.render import colours, fonts
from gameui.render.map.picture import MapPicture
from gameui.showable import showable

NO_COMMAND = "No command gives this tree: it is a review's, or its game went on past a draw."

log = logging.getLogger(__name__)

WIDTH, HEIGHT, COMMAND_LINES, COMMAND_SIZE, COMMAND_PITCH = 580, 420, 4, 12.5, 18


def shown_in(session: Session) -> Exported:
    frame, raw = session.explorer.frame, session.explorer.raw_values
    assert frame is not None
    if frame.picture:
        return ExportedMaps([ExportedMap(frame)], raw, session.flipped)
    return ExportedTree(frame, raw, session.flipped)


@lru_cache(maxsize=4)
def _broken(text: str, width: int, size: int) -> list[str]:
    """Lines that fit. A word may be longer than a line, so one is broken wherever it must be."""
    lines = [""]
    for character in text:
        is_end = character == "\n"
        if is_end or fonts.width_of(lines[-1] + character, size) > width:
            if len(lines) == COMMAND_LINES:
                return [*lines[:-1], lines[-1][:-2] + "…"]
            cut = (0 if is_end else max(lines[-1].rfind(each) for each in " ,") + 1) or len(lines[-1])
            lines[-1:] = [lines[-1][:cut], lines[-1][cut:]]
        lines[-1] += character.strip("\n")
    return lines


class ExportDialog(Dialog):
    """It exports the tree as it was when the dialog opened, so there must be a `TreeFrame` by then."""

    last_format: ClassVar[Format] = FORMATS[0]

    def __init__(self, ui: Ui, session: Session, exported: Exported | None = None) -> None:
        """By default, it exports what the explorer shows."""
        self._session = session
        self._exported = exported = exported or shown_in(session)
        self._heading = (exported.title, exported.subtitle)
        self._frames = (
            [each.frame for each in exported.maps] if isinstance(exported, ExportedMaps) else [exported.frame]
        )
        self._is_map = isinstance(exported, ExportedMaps)
        self._offered = [each for each in FORMATS if each.draws_maps or not self._is_map]
        self.outcome: Notice | None = None
        self._saving: Task[None] | None = None
        self._choose(ExportDialog.last_format if ExportDialog.last_format in self._offered else FORMATS[0])
        super().__init__(ui)

    def build(self) -> None:
        px, layer = self.ui.px, self.layer
        self._inner = inner = self.centre(WIDTH, HEIGHT)

        def place(left: int, top: int, width: int) -> Rect:
            return Rect(inner.left + px(left), inner.top + px(top), px(width), px(BUTTON_HEIGHT))

        self._formats = [
            layer.button(
                place(78 * index, 78, 72), each.name, partial(self._choose, each), f"{each.purpose} (← →)"
            )
            for index, each in enumerate(self._offered)
        ]
        self._save = layer.button(
            place(430, 78, 110), "Save…", self._ask_where, "Choose where to save it (Enter)"
        )
        copy = layer.button(
            place(400, 184, 140), "Copy command", self._copy, "Put this line on the clipboard (C)"
        )
        copy.set(enabled=bool(self.command))
        layer.button(place(456, 348, 84), "Close", self.close, "Back to the game (Esc)")
        self._box = Rect(inner.left, inner.top + px(224), inner.width, px(COMMAND_LINES * COMMAND_PITCH + 18))

    def _command(self) -> str:
        """A line for each search. A map's line also saves the map, at the step on show."""
        if not self._is_map:
            return command_for(self._frames[0].search)
        lines = []
        for number, frame in enumerate(self._frames, 1):
            name = self._file_name(frame.search, f"-{number}" if len(self._frames) > 1 else "")
            flags = ["--view", "map", "--theme", colours.theme, "--export", name]
            lines.append(command_for(frame.search, 0 if frame.final else frame.snapshot.step, flags))
        return "\n".join(lines) if all(lines) else ""

    def _file_name(self, search: Search, ending: str = "") -> str:
        game, algorithm = Path(search.position.game.name).stem, Path(search.player.algorithm.name).stem
        return f"{game}-{algorithm}{ending}{self.format.suffix}"

    def _choose(self, form: Format) -> None:
        self.format = ExportDialog.last_format = form
        self.obstacle, self.command = "", self._command()
        try:
            form.check(self._exported)
        except InputError as error:
            self.obstacle = as_sentence(error)
        self._about = f"{form.purpose} {self._contents()}"

    def _contents(self) -> str:
        if isinstance(self._exported, ExportedTree):
            return f"It will have {count_of(self.format.nodes_in(self._exported), 'node')}."
        if len(self._frames) > 1:
            return "It has all the maps, on one scale. The commands save them one by one."
        picture = self._frames[0].picture
        is_branch = isinstance(picture, MapPicture) and picture.geometry.tree.path
        if is_branch or self._session.explorer.map_by_work is not None:
            return (
                "It has the branch and widths on show; the command saves the whole tree, with default widths."
            )
        return "It has the map at the step on show."

    def _turn(self, by: int) -> None:
        self._choose(self._offered[(self._offered.index(self.format) + by) % len(self._offered)])

    def _copy(self) -> None:
        if not self.command:
            return
        try:
            clipboard.copy(self.command)
        except pygame.error as error:
            self.outcome = Notice(f"The clipboard refused it: {error}.", is_error=True)
        else:
            is_long = len(self.command) > LONGEST_IN_CMD
            caveat = " It is too long for the Windows command prompt." if is_long else ""
            self.outcome = Notice(f"Copied.{caveat}")

    def _ask_where(self) -> None:
        if self.obstacle or self._saving:
            return
        suffixes = [self.format.suffix, *(each.suffix for each in self._offered if each is not self.format)]
        name = self._file_name(self._frames[0].search, "-compared" if len(self._frames) > 1 else "")
        self.ui.open(FileDialog(self.ui, "Save the tree", suffixes, self._start_saving, name, check_target))

    def _start_saving(self, path: Path) -> None:
        form = format_of(path)  # a suffix that was typed outweighs the button
        form.check(self._exported)
        self._choose(form)
        self.outcome = Notice(f"Saving {showable(path.name)}…")
        write = partial(self._write, form, path)
        self._saving = Task(write, "export", low_priority=True, finish_before_exit=True)

    def _write(self, form: Format, path: Path) -> None:
        try:
            form.save(self._exported, path)
            self.outcome = Notice(f"Saved {showable(path.name)} in {showable(str(path.parent))}")
        except InputError as error:
            self.outcome = Notice(as_sentence(error), is_error=True)
        except Exception as error:
            log.exception("The export failed")
            self.outcome = Notice(f"The export failed: {describe_error(error)}", is_error=True)
        if not self.is_open:
            self._session.notices.current = self.outcome
            appearance.wake()

    def keys(self) -> Keys:
        return {
            "left": partial(self._turn, -1),
            "right": partial(self._turn, 1),
            **dict.fromkeys(("enter", "ctrl+s"), self._ask_where),
            **dict.fromkeys(("c", "ctrl+c"), self._copy),
        }

    def update(self, seconds: float) -> bool:
        moving, was_saving = super().update(seconds), self._saving is not None
        if self._saving and self._saving.done():
            self._saving = None
        for form, button in zip(self._offered, self._formats, strict=True):
            button.set(lit=form is self.format)
        self._save.set(enabled=not (self.obstacle or self._saving))
        return moving or was_saving

    def draw_content(self) -> None:
        canvas, px, inner = self.ui.canvas, self.ui.px, self._inner

        def write(text: str, top: int, size: float, colour: str = colours.MUTED, bold: bool = False) -> None:
            canvas.text(text, (inner.left, inner.top + px(top)), size, colour, "midleft", bold, inner.width)

        write("Export the map" if self._is_map else "Export the open tree", 8, 17, colours.TEXT, bold=True)
        write(self._heading[0], 36, 13.5, colours.TEXT)
        write(self._heading[1], 56, 12.5)
        about = Rect(inner.left, inner.top + px(120), inner.width, px(40))
        words = self.obstacle or self._about
        canvas.paragraph(words, about, 13, colours.ERROR if self.obstacle else colours.MUTED)
        canvas.fill(Rect(inner.left, inner.top + px(168), inner.width, max(1, px(1))), colours.LINE)
        write("Repeat this search in a terminal", 200, 14, colours.TEXT)
        canvas.box(self._box, colours.PAGE, 8)
        lines = _broken(self.command or NO_COMMAND, self._box.width - px(24), px(COMMAND_SIZE))
        for index, line in enumerate(lines):
            at = (self._box.left + px(12), self._box.top + px(18 + COMMAND_PITCH * index))
            canvas.text(line, at, COMMAND_SIZE, anchor="midleft")
        if outcome := self.outcome:
            place = Rect(inner.left, self._box.bottom + px(14), inner.width - px(100), px(58))
            canvas.paragraph(outcome.text, place, 13, colours.ERROR if outcome.is_error else colours.BEST)
