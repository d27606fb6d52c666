"""The row of controls that chooses an exercise, and saves it for printing."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from pygame import Rect

from engines.errors import InputError
from engines.teaching.exercises.registry import KINDS, settings_of
from engines.teaching.exercises.spec import BRANCHING, DEPTH, EQUALITY, FAIL, Setting
from gameui.controller.exercises.practice import Practice
from gameui.desktop.exercises.own_tree import OwnTreeDialog
from gameui.desktop.exercises.settings import ExerciseSettingsDialog
from gameui.desktop.storage.file_dialog import FileDialog
from gameui.desktop.toolkit.menu import Item, Menu
from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.ui import Keys, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, Layer
from gameui.export.exercises.sheet import check_target, file_name, save_sheet
from gameui.render import colours
from gameui.showable import showable

MARGIN, TOP, HEIGHT, TITLE_WIDTH, KIND_WIDTH, SEED_WIDTH = 16, 10, 52, 104, 160, 104
SETTING_KEYS = {"d": DEPTH, "b": BRANCHING, "e": EQUALITY, "f": FAIL}


class ExerciseBar:
    def __init__(self, ui: Ui, layer: Layer, practice: Practice, close: Callable[[], None]) -> None:
        self._ui, self._practice, px = ui, practice, ui.px
        place = Rect(px(MARGIN + TITLE_WIDTH), px(TOP), px(KIND_WIDTH), px(BUTTON_HEIGHT))
        self.kind = layer.button(place, "", self._show_kinds, "The kind of question (K)", icon="down")
        left = place.right + px(8)
        row = ButtonRow(layer, Rect(left, place.top, ui.size[0] - px(MARGIN) - left, place.height), px(8))
        self._settings = row.add_left(
            "Settings…", self._show_settings, "The tree's size, and your course's conventions (M)"
        )
        row.add_left("Own tree…", self._ask_for_tree, "Type or paste a tree, such as an exam's (T)")
        row.add_right("Close", close, "Back to the game; your work is kept (Esc)")
        self._print = row.add_right("Print", self._show_sheets, "Save a sheet to print (P)", icon="down")
        row.add_right("New", practice.new, "Another tree for this kind of question (N)")
        place = Rect(row.free.right - px(SEED_WIDTH), place.top, px(SEED_WIDTH), place.height)
        self.seed = layer.button(place, "", practice.begin_seed, "Type a seed, such as a printed sheet's (G)")

    def keys(self) -> Keys:
        return {
            **{key: partial(self._cycle, setting) for key, setting in SETTING_KEYS.items()},
            "a": self._next_kind,
            "k": self._show_kinds,
            "m": self._show_settings,
            "t": self._ask_for_tree,
            "p": self._show_sheets,
            "n": self._practice.new,
            "g": self._practice.begin_seed,
        }

    def _show_kinds(self) -> None:
        items = [
            Item(kind.title, partial(self._practice.choose_kind, name), kind.about)
            for name, kind in KINDS.items()
        ]
        self._ui.open(Menu(self._ui, self.kind.rect, items))

    def _next_kind(self) -> None:
        names = list(KINDS)
        self._practice.choose_kind(names[(names.index(self._practice.spec.algorithm) + 1) % len(names)])

    def _cycle(self, setting: Setting) -> None:
        """To the next value for which there is an exercise."""
        if setting in settings_of(self._practice.spec):
            after = setting.choices.index(getattr(self._practice.spec, setting.name)) + 1
            for choice in (*setting.choices[after:], *setting.choices[:after]):
                with suppress(InputError):
                    self._practice.change(setting.name, choice)
                    return

    def _show_settings(self) -> None:
        if settings_of(self._practice.spec):
            self._ui.open(ExerciseSettingsDialog(self._ui, self._practice))

    def _ask_for_tree(self) -> None:
        self._ui.open(OwnTreeDialog(self._ui, self._practice))

    def _show_sheets(self) -> None:
        items = [
            Item("Blank sheet…", partial(self._ask_where, False)),
            Item("Solution…", partial(self._ask_where, True)),
        ]
        self._ui.open(Menu(self._ui, self._print.rect, items))

    def _ask_where(self, solved: bool) -> None:
        title, name = "Save a page to print from a browser", file_name(self._practice.spec, solved)
        self._ui.open(FileDialog(self._ui, title, [".html"], partial(self._save, solved), name, check_target))

    def _save(self, solved: bool, file: Path) -> None:
        save_sheet(self._practice.exercise, solved, file)
        self._practice.tell("Saved", f"Open {showable(str(file))} in a browser, and print it from there.")

    def update(self) -> None:
        spec, typed = self._practice.spec, self._practice.seed_text
        self.kind.label = self._practice.exercise.title
        self._settings.set(enabled=bool(settings_of(spec)))
        self.seed.label = f"{typed}|" if typed is not None else "own tree" if spec.tree else str(spec.seed)
        self.seed.set(lit=typed is not None)

    def draw(self) -> None:
        canvas, px, seed = self._ui.canvas, self._ui.px, self.seed.rect
        canvas.fill(Rect(0, 0, self._ui.size[0], px(HEIGHT)), colours.PANEL)
        canvas.text("Exercises", (px(MARGIN), seed.centery), 19, anchor="midleft", bold=True)
        canvas.text("Seed", (seed.left - px(10), seed.centery), 14, colours.MUTED, "midright")
