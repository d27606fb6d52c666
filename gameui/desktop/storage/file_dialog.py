"""Choose a file to save or to open. pygame-gui's dialog can delete files, and crashes on some names."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

import pygame
from pygame import Event, Rect

from engines.errors import InputError
from gameui.controller.play.notices import as_sentence
from gameui.controller.storage.file_chooser import MAX_READ, UP, FileChooser
from gameui.desktop.toolkit.keys import key_name
from gameui.desktop.toolkit.scroll_list import ScrollList
from gameui.desktop.toolkit.ui import PADDING, Dialog, Keys, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT
from gameui.layout.scroll import Scroll
from gameui.render import art, colours
from gameui.showable import showable

WIDTH, ROWS, ROW_HEIGHT, LONGEST_PATH = 620, 11, 27, 4096
FOLDER = '<path d="M8 20h30l10 12h44v50H8z" fill="{}" stroke-linejoin="round"/>'
FILE = '<path d="M24 12h36l18 18v58H24z" fill="none" stroke="{}" stroke-width="7"/>'


class FileDialog(Dialog):
    """Typing always goes to the name, while the arrow keys move through the list."""

    last_folder: ClassVar[Path | None] = None

    def __init__(
        self,
        ui: Ui,
        title: str,
        suffixes: Sequence[str],
        action: Callable[[Path], None],
        save_as: str | None = None,
        check: Callable[[Path], bool | None] = lambda _path: None,
    ) -> None:
        """With a name to `save_as` it saves, and otherwise it opens.

        `action` is given the file. If it raises InputError, the dialog stays open and shows the cause.
        So may `check`, which is first given a file that exists. It returns True if the contents will be kept.
        """
        self._title, self._action, self._saving = title, action, save_as is not None
        self._check = check
        self._kinds = ", ".join(suffixes)
        self.chooser = FileChooser(FileDialog.last_folder, suffixes, self._saving)
        self.problem, self._suggested = "", save_as or ""
        self._name = self._typed = save_as or ""  # what the entry holds, and what was last typed there
        self._selected: int | None = None
        self._scroll = Scroll(lambda: len(self.chooser.listing), ROWS)
        super().__init__(ui)

    def build(self) -> None:
        px, layer = self.ui.px, self.layer
        inner = self.centre(WIDTH, ROWS * ROW_HEIGHT + 222)
        home = layer.button(
            self.place(72, topright=(inner.right, inner.top + px(28))),
            "Home",
            self._go_home,
            "Your own folder (type ~)",
        )
        up = layer.button(home.rect.move(-px(72) - px(6), 0), "Up", self._go_up, "The folder above (Alt+Up)")
        self._where = Rect(inner.left, up.rect.top, up.rect.left - px(10) - inner.left, up.rect.height)
        self._area = Rect(inner.left, up.rect.bottom + px(8), inner.width, ROWS * px(ROW_HEIGHT))
        top_row = Rect(inner.left + px(3), self._area.top, inner.width - px(12), px(ROW_HEIGHT))
        bar = self._area.inflate(-px(4), 0)
        self._list = ScrollList(self.ui, self._scroll, top_row, self._click, self._area, bar)
        field = Rect(inner.left + px(52), self._area.bottom + px(14), inner.width - px(52), px(BUTTON_HEIGHT))
        self.entry = layer.entry(field, self._name, LONGEST_PATH, self._type, "A name, or a whole path")
        self.entry.keeps_focus = True
        self.entry.focus()
        verb, last = "Save" if self._saving else "Open", self.place(84, bottomright=inner.bottomright)
        self._accept_button = layer.button(last, verb, self._press_button, f"{verb} it (Enter)")
        cancel = layer.button(last.move(-px(92), 0), "Cancel", self.close, "Go back (Esc)")
        self._message = Rect(
            inner.left, field.bottom + px(10), cancel.rect.left - px(12) - inner.left, px(60)
        )

    def handle(self, event: Event) -> bool:
        keys: dict[str, Callable[[], None]] = {
            "enter": self._accept,
            "escape": self.close,
            "alt+up": self._go_up,
            "up": partial(self._move, -1),
            "down": partial(self._move, 1),
            "page up": partial(self._move, -ROWS),
            "page down": partial(self._move, ROWS),
        }
        if event.type == pygame.KEYDOWN and key_name(event) in keys:
            keys[key_name(event)]()
        elif not self._list.handle(event):
            self.layer.handle(event)  # a click outside does not close it: a typed path would be lost
        return True

    def _type(self, text: str) -> None:
        self._name = self._typed = text
        self._selected, self.problem = None, ""
        if text and (index := self.chooser.first_starting(text)) is not None:
            self._scroll.go_to(index)

    def _show_name(self, text: str) -> None:
        self._name = self.entry.text = text
        self.entry.focus()

    def _select(self, index: int) -> None:
        self._selected, self.problem = index, ""
        self._show_name(self.chooser.listing[index].label)
        self._scroll.reveal(index)

    def _move(self, rows: int) -> None:
        if listing := self.chooser.listing:
            index = self._scroll.first if self._selected is None else self._selected + rows
            self._select(max(0, min(index, len(listing) - 1)))

    def _click(self, index: int) -> None:
        if index == self._selected and self._list.is_double_click:
            self._accept()
        else:
            self._select(index)

    def _go_up(self) -> None:
        self._take(partial(self.chooser.take_typed, UP))

    def _go_home(self) -> None:
        self._take(partial(self.chooser.take_typed, "~/"))

    def _press_button(self) -> None:
        self._accept()

    def _accept(self) -> None:
        if self._selected is not None:
            self._take(partial(self.chooser.take_listed, self.chooser.listing[self._selected]))
        else:
            self._take(partial(self.chooser.take_typed, self._name), is_typed=True)

    def _take(self, find: Callable[[], Path | None], is_typed: bool = False) -> None:
        try:
            path = find()
            is_kept = bool(path and self._saving and path.exists() and self._check(path))
        except InputError as error:
            self.problem = as_sentence(error)
            return
        if path is None:
            self._selected, self.problem = None, ""
            self._scroll.go_to(0)
            self._typed = self._suggested if is_typed else self._typed
            self._show_name(self._typed)
        elif self._saving and path.exists():
            self.ui.open(ReplaceDialog(self.ui, path, partial(self._finish, path), is_kept))
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        try:
            self._action(path)
        except InputError as error:
            self.problem = as_sentence(error)
        else:
            FileDialog.last_folder = path.parent
            self.close()

    def update(self, seconds: float) -> bool:
        moving = super().update(seconds)
        self._accept_button.label = self._verb
        self._accept_button.set(lit=True)
        self.entry.is_wrong = bool(self.problem)
        return moving

    @property
    def _verb(self) -> str:
        is_folder = self._selected is not None and self.chooser.listing[self._selected].is_folder
        return "Save" if self._saving and not is_folder else "Open"

    @property
    def _advice(self) -> str:
        if not self._kinds:
            return "Type a name for the new folder. The arrow keys choose where it goes."
        return f"Showing folders and {self._kinds}. Type a name or a path, or use the arrow keys."

    def draw_content(self) -> None:
        canvas, px = self.ui.canvas, self.ui.px
        canvas.text(self._title, (self._area.left, self.rect.top + px(28)), 17, anchor="midleft", bold=True)
        parts = [showable(part) for part in self.chooser.folder.parts]
        while len(parts) > 2 and canvas.width_of(str(Path(*parts)), 13.5) > self._where.width:
            parts[:2] = ["…"]  # the end of a path says most
        canvas.text(
            str(Path(*parts)), self._where.midleft, 13.5, colours.MUTED, "midleft", width=self._where.width
        )
        canvas.box(self._area.inflate(0, px(6)), colours.PAGE, 8)
        hover_fill = colours.CARD if self.ui.top_dialog is self else None
        self._list.draw(self._draw_row, self._selected, colours.HOVER, hover_fill)
        canvas.text("Name", (self._area.left, self.entry.rect.centery), 14, anchor="midleft")
        advice = self._advice
        if self.chooser.is_cut_short:
            advice = f"Only {MAX_READ:,} of this folder's entries were read. Type the name of any other."
        canvas.paragraph(
            self.problem or advice, self._message, 12.5, colours.ERROR if self.problem else colours.MUTED
        )

    def _draw_row(self, index: int, row: Rect) -> None:
        canvas, px, listed = self.ui.canvas, self.ui.px, self.chooser.listing[index]
        icon = FOLDER.format(colours.SELECTION) if listed.is_folder else FILE.format(colours.MUTED)
        canvas.put(art.sprite(icon, px(17)), (row.left + px(18), row.centery))
        at = (row.left + px(36), row.centery)
        canvas.text(listed.label, at, 14, anchor="midleft", width=row.width - px(44))


class ReplaceDialog(Dialog):
    """Enter keeps the file, so that pressing it once too often loses nothing."""

    def __init__(self, ui: Ui, path: Path, action: Callable[[], None], is_kept: bool) -> None:
        self._path, self._action, self._is_kept = path, action, is_kept
        super().__init__(ui)

    def build(self) -> None:
        px = self.ui.px
        place = self.place(110, bottomright=self.centre(440, 150).bottomright)
        self._keep = self.layer.button(
            place, "Cancel" if self._is_kept else "Keep it", self.close, "Choose another name (Enter or Esc)"
        )
        label, tip = "Replace (R)", "What it holds now is lost"
        if self._is_kept:
            label, tip = "Add (A)", "The game goes at the end, unless it is there already"
        self.layer.button(place.move(-px(118), 0), label, self._replace, tip)

    def _replace(self) -> None:
        self.close()
        self._action()

    def keys(self) -> Keys:
        return dict.fromkeys(("r", "a") if self._is_kept else ("r",), self._replace)

    def update(self, seconds: float) -> bool:
        moving = super().update(seconds)
        self._keep.set(lit=True)
        return moving

    def draw_content(self) -> None:
        canvas, px = self.ui.canvas, self.ui.px
        left, width = self.rect.left + px(PADDING), self.rect.width - 2 * px(PADDING)
        canvas.text(
            "Add the game to what that file holds?"
            if self._is_kept
            else "Replace that file, and all that is in it?",
            (left, self.rect.top + px(30)),
            17,
            anchor="midleft",
            bold=True,
        )
        name = showable(self._path.name)
        canvas.text(name, (left, self.rect.top + px(62)), 14, colours.MUTED, "midleft", width=width)
