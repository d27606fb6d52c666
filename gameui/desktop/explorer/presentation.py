"""The interface of a way to show a search tree. The tabs use nothing else of it."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial

from pygame import Rect

from engines.inspection.description import Description
from engines.inspection.snapshot import Node, Path
from gameui.controller.explorer.explorer import Explorer
from gameui.desktop.toolkit.keys import ARROWS
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.ui import Ui
from gameui.layout.frame import TreeFrame
from gameui.render.canvas import Point

ZOOM_KEYS = {"+": 1, "=": 1, "-": -1}


class TreePresentation(Part):
    """Shows the explorer's tree in a rectangle.

    The explorer owns the step, the selection and which nodes are open. A presentation owns the geometry,
    and the mouse inside its rectangle (`handle`).
    """

    def __init__(self, ui: Ui, rect: Rect, explorer: Explorer) -> None:
        self._ui, self._rect, self._explorer = ui, rect, explorer
        self.frame: TreeFrame | None = None  # the one that was last laid out
        # The tab sets these before `draw`.
        self.flipped = False  # small boards have the second player at the bottom
        self.description: Description | None = None  # of the node in focus, whose cited nodes are marked

    @abstractmethod
    def lay_out(self, frame: TreeFrame | None, seconds: float) -> bool:
        """Place the nodes of `frame`. Returns whether anything is still moving.

        `self.frame` is still the one that was laid out before.
        """

    @abstractmethod
    def draw(self) -> None: ...

    @abstractmethod
    def node_at(self, point: Point) -> Node | None:
        """The node that is drawn at a point of the window."""

    @abstractmethod
    def rect_of(self, path: Path) -> Rect | None:
        """Where a node is drawn, or None if it is out of view."""

    @abstractmethod
    def neighbour(self, across: int, down: int) -> Path | None:
        """The node that an arrow key leads to from the one in focus. One of the two steps is ±1."""

    @abstractmethod
    def fit(self) -> None:
        """Bring the whole tree into view."""

    @abstractmethod
    def zoom(self, notches: float) -> None:
        """Zoom in on the selected node, or out if `notches` is negative."""

    def update(self, seconds: float) -> bool:
        frame = self._explorer.frame
        moving = self.lay_out(frame, seconds)
        self.frame = frame
        return moving

    @property
    def hovered(self) -> Node | None:
        return self.node_at(self._ui.pointer)

    def move_selection(self, across: int, down: int) -> None:
        """Select a neighbour. Going down from a closed node that has none opens it."""
        if (path := self.neighbour(across, down)) is not None:
            self._explorer.select(path)
        elif down > 0 and (slot := self._explorer.selected_slot) and slot.node.child_count:
            self._explorer.toggle(slot.node)

    def toggle_selected(self) -> None:
        if slot := self._explorer.selected_slot:
            self._explorer.toggle(slot.node)

    def arrow_keys(self) -> dict[str, Callable[[], None]]:
        return {key: partial(self.move_selection, *step) for key, step in ARROWS.items()}

    def zoom_keys(self) -> dict[str, Callable[[], None]]:
        return {key: partial(self.zoom, notches) for key, notches in ZOOM_KEYS.items()}


PresentationFactory = Callable[[Ui, Rect, Explorer], TreePresentation]
