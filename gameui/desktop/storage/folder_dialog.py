"""Choose a folder: one to read, or one to save several files in."""

from collections.abc import Callable, Sequence
from pathlib import Path

from gameui.desktop.storage.file_dialog import FileDialog
from gameui.desktop.toolkit.ui import Ui


class FolderDialog(FileDialog):
    """It takes the folder that is selected or typed, or else the one on show. Enter opens a selected one."""

    def __init__(
        self, ui: Ui, title: str, suffixes: Sequence[str], action: Callable[[Path], None], new_name: str = ""
    ) -> None:
        """Files with these `suffixes` are listed too. With a `new_name` to suggest, it saves."""
        super().__init__(ui, title, suffixes, action, new_name or None)

    def build(self) -> None:
        super().build()
        self._accept_button.tip = "Use the folder that is named, or else the one on show"

    def _press_button(self) -> None:
        listed = None if self._selected is None else self.chooser.listing[self._selected]
        if listed:
            self._finish((self.chooser.folder / (listed.name if listed.is_folder else "")).resolve())
        else:
            self._finish(self.chooser.path_typed(self._name))

    def _accept(self) -> None:
        if self._selected is not None and self.chooser.listing[self._selected].is_folder:
            super()._accept()
        else:
            self._press_button()

    @property
    def _verb(self) -> str:
        return "Save" if self._saving else "Choose"

    @property
    def _advice(self) -> str:
        if self._saving:
            return "Name a folder for the files. It is made if it does not exist."
        return "Double-click a folder to look inside. Choose takes the selected one, or the one on show."
