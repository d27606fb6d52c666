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
        row = ButtonRow(layer, rect, ui.px(6))
        # Without details they share the title's row, and only those about the node in focus are shown.
        self._shows_all = session.explorer.shows_details
        add = row.add_left if self._shows_all else row.add_right
        is_wide = self._shows_all and rect.width >= ui.px(WIDE_ENOUGH)
        self._analyse = add("Analyse this", self._analyse_node, "Take this node to the analysis board (B)")
        self._reveal = add(
            "Reveal what was pruned" if is_wide else "Reveal",
            self._explorer.reveal,
            "Search the pruned moves now, to see what they held (V)",
        )
        self._export = row.add_right(
            "Export", self._open_export, "Save the open tree, or copy the command for it (E)"
        )

    @property
    def width_in_title(self) -> int:
        """How much of the title's row the visible buttons take."""
        shown = [each.rect for each in (self._analyse, self._reveal) if each.element.visible]
        return 0 if self._shows_all or not shown else shown[0].unionall(shown).width + self._ui.px(8)

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut("V", "Reveal what was pruned", {"v": self._explorer.reveal}),
            Shortcut("E", "Export the tree", {"e": self._open_export}),
            Shortcut("B", "Analyse the selected node", {"b": self._analyse_node}),
        ]

    def _open_export(self) -> None:
        if self._explorer.frame:
            from gameui.desktop.dialogs.export import ExportDialog  # slow to import, and seldom needed

            self._ui.open(ExportDialog(self._ui, self._session))

    def _analyse_node(self) -> None:
        if slot := self._explorer.selected_slot:
            self._session.analyse(slot.node.position)

    def update(self, seconds: float) -> bool:
        frame, can_reveal = self._explorer.frame, bool(self._explorer.skipped())
        shows_all = self._shows_all and frame is not None
        is_selected = frame is not None and bool(self._explorer.selected)
        self._analyse.set(visible=self._session.can_analyse and (shows_all or is_selected))
        self._export.set(visible=shows_all)
        prunes = frame is not None and frame.search.can_reveal
        self._reveal.set(enabled=can_reveal, visible=prunes and (shows_all or (is_selected and can_reveal)))
        return False

    def draw(self) -> None:
        """The layer draws its buttons."""
