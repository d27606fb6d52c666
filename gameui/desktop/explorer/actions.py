"""What can be done with the node in focus."""

from pygame import Rect

from gameui.controller.session import Session
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer

WIDE_ENOUGH = 440  # points; a narrower row gets shorter labels


class Actions(Part):
    def __init__(self, ui: Ui, layer: Layer, rect: Rect, session: Session) -> None:
        self._ui, self._session, self._explorer = ui, session, session.explorer
        add = ButtonRow(layer, rect, ui.px(6)).add_left
        label = "Reveal what was pruned" if rect.width >= ui.px(WIDE_ENOUGH) else "Reveal"
        self._play = add(
            "Play from here", self._play_from_here, "Put this node on the board; your game is kept (B)"
        )
        self._export = add("Export", self._open_export, "Save the open tree, or copy the command for it (E)")
        self._reveal = add(
            label, self._explorer.reveal, "Search the pruned moves now, to see what they held (V)"
        )

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut("V", "Reveal what was pruned", {"v": self._explorer.reveal}),
            Shortcut("E", "Export the tree", {"e": self._open_export}),
            Shortcut("B", "Play from the selected node", {"b": self._play_from_here}),
        ]

    def _open_export(self) -> None:
        if self._explorer.frame:
            from gameui.desktop.dialogs.export import ExportDialog  # slow to import, and seldom needed

            self._ui.open(ExportDialog(self._ui, self._session))

    def _play_from_here(self) -> None:
        if slot := self._explorer.selected_slot:
            self._session.start_side_game(slot.node.position)

    def update(self, seconds: float) -> bool:
        frame = self._explorer.frame
        self._play.set(visible=frame is not None)
        self._export.set(visible=frame is not None)
        prunes = frame is not None and frame.search.can_reveal
        self._reveal.set(enabled=bool(self._explorer.skipped()), visible=prunes)
        return False

    def draw(self) -> None:
        """The layer draws its buttons."""
