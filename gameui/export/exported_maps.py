"""What is exported as a map: one search, or several that are stacked in one figure."""

from collections.abc import Sequence
from dataclasses import dataclass

from gameui.export.exported_tree import ExportedTree
from gameui.layout.frame import TreeFrame


@dataclass(frozen=True)
class ExportedMap:
    """The frame's picture must be a map. The export has its step, its branch, its widths and its scale."""

    frame: TreeFrame
    title: str = ""  # by default, the game and the algorithm

    @property
    def name(self) -> str:
        return self.title or ExportedTree(self.frame).title


@dataclass(frozen=True)
class ExportedMaps:
    maps: Sequence[ExportedMap]  # from the top down
    raw: bool = False  # estimates are in the evaluation's own units
    flipped: bool = False  # the second player's side is at the bottom of the boards
    note: str = ""  # under the last map

    @property
    def title(self) -> str:
        return " · ".join(each.name for each in self.maps)

    @property
    def subtitle(self) -> str:
        return self.note or ExportedTree(self.maps[0].frame).subtitle
