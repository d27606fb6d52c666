"""The row of a player's options that chooses its network."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from engines.algorithms.options import NetworkFile
from engines.errors import InputError
from engines.model.game import GameDefinition
from gameui.controller.learning import kept
from gameui.controller.play.notices import as_sentence
from gameui.desktop.toolkit.rows import cells_of
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer
from gameui.showable import showable


class NetworkButtons:
    def __init__(
        self,
        ui: Ui,
        layer: Layer,
        rect: Rect,
        option: NetworkFile,
        game: GameDefinition,
        choose: Callable[[str], None],
    ) -> None:
        self._ui, self.option, self._game, self._choose = ui, option, game, choose
        self._value = self._problem = ""
        self._own_path = kept.network_path(game)
        self._has_own = self._own_path.is_file()
        *cells, own, file = cells_of(rect, len(option.named) + 2, ui.px(6))
        self._named = {
            value: layer.button(cell, label, partial(choose, value))
            for (label, value), cell in zip(option.named, cells, strict=True)
        }
        self._own = layer.button(own, "Yours", self._take_own, "The one from Learn, Watch a network learn")
        self._file = layer.button(
            file, "File…", self._open_file, "A network that was saved, or made by plyscope learn"
        )

    @property
    def note(self) -> str:
        """Which file is in use, or why one could not be."""
        is_file = self._value.lower() not in self._named
        return showable(self._problem or (f"The network is {Path(self._value).name}" if is_file else ""))

    def show(self, value: str) -> None:
        if value != self._value:
            self._value, self._problem = value, ""
        for named, button in self._named.items():
            button.set(lit=named == value.lower())
        is_own = Path(value).name.startswith(self._own_path.stem)
        self._own.set(enabled=self._has_own, lit=is_own)
        self._file.set(lit=not is_own and value.lower() not in self._named)

    def _take_own(self) -> None:
        try:
            self._take(self._own_path)
        except InputError as error:
            self._problem = as_sentence(error)

    def _open_file(self) -> None:
        from gameui.desktop.storage.file_dialog import FileDialog  # the first screen does not need it

        self._ui.open(FileDialog(self._ui, "Open a network", (".npz",), self._take))

    def _take(self, path: Path) -> None:
        self._choose(str(kept.adopt(self._game, path)))
