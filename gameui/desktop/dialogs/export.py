"""Save the map, the open cards or their steps, or copy the command that repeats its search."""

import logging
import threading
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import ClassVar

import pygame
from pygame import Rect

from engines.algorithms.base import Search
from engines.errors import InputError, describe_error
from engines.inspection.words import count_of
from engines.system.background import CancelToken, Task
from gameui.controller.play.notices import Notice, as_sentence
from gameui.controller.session import Session
from gameui.desktop import appearance
from gameui.desktop.storage.file_dialog import FileDialog
from gameui.desktop.toolkit import clipboard
from gameui.desktop.toolkit.ui import Dialog, Keys, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT
from gameui.export.command import LONGEST_IN_CMD, command_for
from gameui.export.exported_maps import ExportedMap, ExportedMaps
from gameui.export.exported_steps import ExportedSteps
from gameui.export.exported_tree import ExportedTree
from gameui.export.formats import FORMATS, Exported, Format, check_target, format_of
from gameui.export.steps import FRAMES, GIF, StepFormat
from gameui.render import colours, fonts
from gameui.render.map.picture import MapPicture
from gameui.showable import showable

NO_COMMAND = "No command gives this tree: it is a review's, or its game went on past a draw."

log = logging.getLogger(__name__)

WIDTH, HEIGHT, COMMAND_LINES, COMMAND_SIZE, COMMAND_PITCH = 580, 460, 4, 12.5, 18
LABEL_WIDTH, BUTTON_PITCH, ROW_PITCH = 92, 75, 40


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

    last_format: ClassVar[Format | StepFormat] = FORMATS[0]

    def __init__(self, ui: Ui, session: Session, exported: Exported | None = None) -> None:
        """By default, it exports what the explorer shows."""
        self._session = session
        self._exported = exported = exported or shown_in(session)
        self._heading = (exported.title, exported.subtitle)
        self._frames = (
            [each.frame for each in exported.maps] if isinstance(exported, ExportedMaps) else [exported.frame]
        )
        self._is_map = isinstance(exported, ExportedMaps)
        self._stills = [each for each in FORMATS if each.draws_maps or not self._is_map]
        self._step_formats = [GIF, FRAMES] if len(self._frames) == 1 else []
        self._offered: list[Format | StepFormat] = [*self._stills, *self._step_formats]
        self._steps = ExportedSteps(ExportedTree(self._frames[0], exported.raw, exported.flipped))
        self._frames_drawn: int | None = None  # while steps are being saved
        self.outcome: Notice | None = None
        self._saving: Task[None] | None = None
        self._choose(ExportDialog.last_format if ExportDialog.last_format in self._offered else FORMATS[0])
        super().__init__(ui)

    def build(self) -> None:
        px, layer = self.ui.px, self.layer
        self._inner = inner = self.centre(WIDTH, HEIGHT)

        def place(left: int, top: int, width: int) -> Rect:
            return Rect(inner.left + px(left), inner.top + px(top), px(width), px(BUTTON_HEIGHT))

        rows: list[Sequence[Format | StepFormat]] = [self._stills, self._step_formats]
        self._formats = [
            layer.button(
                place(LABEL_WIDTH + BUTTON_PITCH * index, 78 + ROW_PITCH * row, BUTTON_PITCH - 4),
                each.name,
                partial(self._choose, each),
                f"{each.purpose} (← →)",
            )
            for row, formats in enumerate(rows)
            for index, each in enumerate(formats)
        ]
        self._save = layer.button(
            place(430, 118, 110), "Save…", self._ask_where, "Choose where to save it (Enter)"
        )
        copy = layer.button(
            place(400, 224, 140), "Copy command", self._copy, "Put this line on the clipboard (C)"
        )
        copy.set(enabled=bool(self.command))
        self._close = layer.button(place(456, 388, 84), "Close", self.close, "Back to the game (Esc)")
        self._box = Rect(inner.left, inner.top + px(264), inner.width, px(COMMAND_LINES * COMMAND_PITCH + 18))

    def close(self) -> None:
        """While steps are being saved, this cancels them and the dialog stays."""
        if self._saving and self._frames_drawn is not None:
            self._saving.cancel()
        else:
            super().close()

    def _command(self) -> str:
        """A line for each search. A map's line also saves the map, at the step on show."""
        if isinstance(self.format, StepFormat):
            frame, is_gif = self._frames[0], self.format is GIF
            target = [
                "--export" if is_gif else "--frames",
                self._file_name(frame.search, "" if is_gif else "-frames"),
            ]
            flags = ["--view", "map" if self._is_map else "cards", "--theme", colours.theme, *target]
            return command_for(frame.search, 0 if frame.final else frame.snapshot.step, flags)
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

    def _check(self, form: Format | StepFormat) -> None:
        if isinstance(form, Format):
            form.check(self._exported)
        else:
            form.check(self._steps)

    def _choose(self, form: Format | StepFormat) -> None:
        self.format = ExportDialog.last_format = form
        self.obstacle, self.command = "", self._command()
        try:
            self._check(form)
        except InputError as error:
            self.obstacle = as_sentence(error)
        self._about = f"{form.purpose} {self._contents()}"

    def _contents(self) -> str:
        if isinstance(self.format, StepFormat):
            until = "" if self._frames[0].final else ", up to the step on show"
            return f"It will have {self._steps.contents}{until}."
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
        search = self._frames[0].search
        if self.format is FRAMES:
            name = self._file_name(search, "-frames")
            self.ui.open(
                FileDialog(self.ui, "Save the frames", [], self._start_saving, name, FRAMES.check_target)
            )
            return
        others = (each.suffix for each in self._offered if each.suffix and each is not self.format)
        name = self._file_name(search, "-compared" if len(self._frames) > 1 else "")
        suffixes = [self.format.suffix, *others]
        self.ui.open(FileDialog(self.ui, "Save the tree", suffixes, self._start_saving, name, check_target))

    def _start_saving(self, path: Path) -> None:
        form = FRAMES if self.format is FRAMES else format_of(path)  # a typed suffix outweighs the button
        self._check(form)
        self._choose(form)
        self.outcome, token = Notice(f"Saving {showable(path.name)}…"), CancelToken()
        self._frames_drawn = 0 if isinstance(form, StepFormat) else None
        write = partial(self._write, form, path, token)
        self._saving = Task(write, "export", token=token, low_priority=True, finish_before_exit=True)

    def _write(self, form: Format | StepFormat, path: Path, token: CancelToken) -> None:
        try:
            if isinstance(form, Format):
                form.save(self._exported, path)
                is_saved = True
            else:
                is_saved = self._write_steps(form, path, token)
            saved = f"Saved {showable(path.name)} in {showable(str(path.parent))}"
            self.outcome = Notice(saved if is_saved else "Cancelled. Nothing was saved.")
        except InputError as error:
            self.outcome = Notice(as_sentence(error), is_error=True)
        except Exception as error:
            log.exception("The export failed")
            self.outcome = Notice(f"The export failed: {describe_error(error)}", is_error=True)
        self._frames_drawn = None
        if not self.is_open:
            self._session.notices.current = self.outcome
            appearance.wake()

    def _write_steps(self, form: StepFormat, path: Path, token: CancelToken) -> bool:
        """Says whether they were saved."""
        total = len(self._steps.numbers)
        for count in form.save(self._steps, path, token):
            self._frames_drawn = count
            self.outcome = Notice(f"Saving {showable(path.name)}: frame {count:,} of {total:,}")
            if not threading.main_thread().is_alive():  # the window was closed
                token.cancel()
        return self._frames_drawn == total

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
        self._close.label = "Close" if self._frames_drawn is None else "Cancel"
        self._save.set(enabled=not (self.obstacle or self._saving))
        return moving or was_saving

    def draw_content(self) -> None:
        canvas, px, inner = self.ui.canvas, self.ui.px, self._inner

        def write(text: str, top: int, size: float, colour: str = colours.MUTED, bold: bool = False) -> None:
            canvas.text(text, (inner.left, inner.top + px(top)), size, colour, "midleft", bold, inner.width)

        write("Export the map" if self._is_map else "Export the open tree", 8, 17, colours.TEXT, bold=True)
        write(self._heading[0], 36, 13.5, colours.TEXT)
        write(self._heading[1], 56, 12.5)
        write("This step", 78 + BUTTON_HEIGHT // 2, 13)
        if self._step_formats:
            write("Step by step", 78 + ROW_PITCH + BUTTON_HEIGHT // 2, 13)
        about = Rect(inner.left, inner.top + px(160), inner.width, px(40))
        words = self.obstacle or self._about
        canvas.paragraph(words, about, 13, colours.ERROR if self.obstacle else colours.MUTED)
        canvas.fill(Rect(inner.left, inner.top + px(208), inner.width, max(1, px(1))), colours.LINE)
        write("Repeat this search in a terminal", 240, 14, colours.TEXT)
        canvas.box(self._box, colours.PAGE, 8)
        lines = _broken(self.command or NO_COMMAND, self._box.width - px(24), px(COMMAND_SIZE))
        for index, line in enumerate(lines):
            at = (self._box.left + px(12), self._box.top + px(18 + COMMAND_PITCH * index))
            canvas.text(line, at, COMMAND_SIZE, anchor="midleft")
        if (drawn := self._frames_drawn) is not None:
            bar = Rect(inner.left, self._box.bottom + px(52), inner.width - px(100), px(6))
            canvas.box(bar, colours.LINE, 3)
            if width := bar.width * drawn // len(self._steps.numbers):
                canvas.box(Rect(bar.topleft, (width, bar.height)), colours.BEST, 3)
        if outcome := self.outcome:
            place = Rect(inner.left, self._box.bottom + px(14), inner.width - px(100), px(58))
            canvas.paragraph(outcome.text, place, 13, colours.ERROR if outcome.is_error else colours.BEST)
