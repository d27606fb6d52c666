"""The lower part of the tree editor shows one of several pages, each made of rows."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from pygame import Rect

from gameui.controller.textbook.editor import TreeEditor
from gameui.desktop.toolkit.entry import Entry
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.rows import weighted_cells
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer
from gameui.render import colours

ROW, GAP, ROWS = 30, 6, 5
LABEL_SIZE, NOTE_SIZE = 13.5, 13


class EditorPage(Part):
    title: ClassVar[str]
    tip: ClassVar[str]

    def __init__(self, ui: Ui, layer: Layer, area: Rect, editor: TreeEditor) -> None:
        self.ui, self.layer, self.area, self.editor = ui, layer, area, editor
        self.entries: dict[str, Entry] = {}  # by the name that the editor's errors give them
        self._labels: list[tuple[str, Rect]] = []
        self.build()

    @abstractmethod
    def build(self) -> None: ...

    def row(self, index: int, count: int = 1) -> Rect:
        px, area = self.ui.px, self.area
        return Rect(area.left, area.top + index * px(ROW + GAP), area.width, count * px(ROW + GAP) - px(GAP))

    def cells(self, row: Rect, weights: Sequence[float]) -> list[Rect]:
        return weighted_cells(row, weights, self.ui.px(GAP))

    def cells_for(self, row: Rect, labels: Sequence[str]) -> list[Rect]:
        """For buttons with these labels."""
        return self.cells(row, [self.layer.button_width(label) for label in labels])

    def after_label(self, row: Rect, label: str, width: float) -> Rect:
        self._labels.append((label, row))
        return row.move(self.ui.px(width), 0).clip(row)

    def note(self, text: str, place: Rect, colour: str = "") -> None:
        canvas = self.ui.canvas
        canvas.paragraph(text, place, canvas.size_to_hold(text, place, NOTE_SIZE), colour or colours.MUTED)

    def draw(self) -> None:
        for label, row in self._labels:
            self.ui.canvas.text(label, row.midleft, LABEL_SIZE, anchor="midleft")
