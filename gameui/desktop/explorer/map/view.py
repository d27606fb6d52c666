"""The map in the window: pointing, selecting, and going into a branch."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, cast

import pygame
from pygame import Event, Rect

from engines.inspection.snapshot import Node, Path
from gameui.controller.explorer.explorer import Explorer
from gameui.desktop.explorer.map.motion import Motion, Zoom
from gameui.desktop.explorer.presentation import TreePresentation
from gameui.desktop.toolkit.cached_surface import CachedSurface
from gameui.desktop.toolkit.double_click import DoubleClick
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import is_click
from gameui.layout.frame import TreeFrame
from gameui.layout.map.options import MapSize
from gameui.render.canvas import Point
from gameui.render.map.painter import MapPainter

if TYPE_CHECKING:  # these import NumPy, which the viewer's thread loads when the first map is asked for
    from gameui.desktop.explorer.map.marks import Marks
    from gameui.render.map.picture import MapPicture

STEP_SECONDS = 0.5
HINT = "Double-click a branch to go into it"


class MapPresentation(TreePresentation):
    def __init__(self, ui: Ui, rect: Rect, explorer: Explorer) -> None:
        """The owner may change `size` and `hint` at any time."""
        super().__init__(ui, rect, explorer)
        self.size = MapSize(rect.width, rect.height, ui.canvas.scale)
        self.hint = HINT
        self.picture: MapPicture | None = None
        self.marks: Marks | None = None
        self._canvas = ui.canvas
        self._cache = CachedSurface(ui.canvas, rect)
        self._zoom: Zoom | None = None
        self._step = Motion(0)
        self._double_click = DoubleClick()

    def lay_out(self, frame: TreeFrame | None, seconds: float) -> bool:
        explorer, before = self._explorer, self.picture
        size = replace(self.size, has_truth_row=explorer.truth is not None)
        explorer.map_painter = MapPainter(size, explorer.map_by_work)
        picture = cast("MapPicture | None", frame and frame.picture)
        if picture and picture.geometry.size.pixels != self.size.pixels:
            picture = None  # it was painted for the window as it was before
        if picture is not before:
            self._change_to(picture)
        self._step.advance(seconds)
        if self._zoom and not self._zoom.advance(seconds):
            self._zoom = None
        pointed = self.path_at(self._ui.pointer) or ()
        is_moving = picture is not before or pointed != explorer.pointed
        explorer.pointed = pointed
        is_stepping = frame is not None and frame.follows_search
        return is_moving or self._zoom is not None or (is_stepping and not self._step.is_over)

    def _change_to(self, picture: MapPicture | None) -> None:
        before, self.picture, self.marks = self.picture, picture, None
        if picture is None:
            self._zoom = None
            self._cache.forget()  # or it would keep the whole search alive
            return
        from gameui.desktop.explorer.map.marks import Marks

        self.marks = Marks(self._canvas, self._rect, picture)
        if before and before.search is picture.search:
            self._zoom = Zoom.between(before.geometry, picture.geometry, self._cache.surface) or self._zoom
        self._step = Motion(STEP_SECONDS)

    # Where things are

    def path_at(self, point: Point) -> Path | None:
        if self.picture is None or self._zoom or not self._rect.collidepoint(point) or self._ui.top_dialog:
            return None
        return self.picture.geometry.path_at(point[0] - self._rect.left, point[1] - self._rect.top)

    def node_at(self, point: Point) -> Node | None:
        """A node that has just been pointed at is read in the next frame or two."""
        path = self.path_at(point)
        return self.frame.snapshot.root.find(path) if path and self.frame else None

    def rect_of(self, path: Path) -> Rect | None:
        return self.marks.rect_of(path) if self.marks else None

    def neighbour(self, across: int, down: int) -> Path | None:
        if self.frame is None or (slot := self._explorer.selected_slot) is None:
            return None
        node = slot.node
        if down < 0:
            return node.path[:-1]
        if down > 0 and node.best_visit is not None:
            return (*node.path, node.best_visit)
        parent = node if down else self.frame.snapshot.parent_of(node)
        shown = [
            each for each in (parent.children if parent else ()) if self._has_width(each) or each is node
        ]
        if not shown:
            return None
        return shown[0 if down else min(max(shown.index(node) + across, 0), len(shown) - 1)].path

    def _has_width(self, node: Node) -> bool:
        return not (node.is_unsearched and self.picture and self.picture.geometry.tree.by_work)

    # Going in and out

    def move_selection(self, across: int, down: int) -> None:
        """The map goes back out as far as it must to show the selection."""
        super().move_selection(across, down)
        explorer = self._explorer
        while explorer.selected[: len(explorer.map_root)] != explorer.map_root:
            explorer.map_root = explorer.map_root[:-1]

    def toggle_selected(self) -> None:
        if slot := self._explorer.selected_slot:
            self.go_into(slot.node)

    def go_into(self, node: Node) -> None:
        """A leaf has nothing below it, so then it is its parent that fills the map."""
        self._explorer.select(node.path)
        self._explorer.map_root = node.path if node.child_count else node.path[:-1]

    def fit(self) -> None:
        self._explorer.map_root = ()

    def zoom(self, notches: float, towards: Path | None = None) -> None:
        """One ply in, towards the selected node or else along the best line; or one ply out."""
        if self.picture is None or self.frame is None:
            return
        top = self.picture.geometry.top
        if notches < 0:
            self._explorer.map_root = top.path[:-1]
            return
        path = towards or self._explorer.selected
        is_below = len(path) > len(top.path) and path[: len(top.path)] == top.path
        visit = path[len(top.path)] if is_below else top.best_visit
        if visit is not None and (child := top.find((visit,))) and child.child_count:
            self._explorer.map_root = child.path

    def toggle_widths(self) -> None:
        if self.picture and self.picture.geometry.tree.can_share_equally:
            self._explorer.map_by_work = not self.picture.geometry.tree.by_work

    def handle(self, event: Event) -> bool:
        pointer = self._ui.pointer
        if self.marks is None or not self._rect.collidepoint(pointer):
            return False
        if event.type == pygame.MOUSEWHEEL:
            if event.y and self._zoom is None:
                self.zoom(event.y, self.path_at(pointer))
            return True
        if not is_click(event):
            return False
        if not self.size.is_stacked and (earlier := self.marks.trail_at(pointer)) is not None:
            self._explorer.map_root = earlier
        else:
            self._click(self.path_at(pointer))
        return True

    def _click(self, path: Path | None) -> None:
        self._explorer.select(path or self._explorer.map_root)
        if self._double_click.is_second(path) and path:
            self._explorer.map_root = path  # of a leaf, the map shows the nearest node above

    # Drawing

    def draw(self) -> None:
        explorer, frame, marks = self._explorer, self.frame, self.marks
        if frame is None or marks is None:
            return
        style = explorer.raw_values, self.flipped, self.hint, explorer.truth
        self._cache.draw(partial(marks.draw_map, *style), self.picture, style)
        with self._canvas.clipped(self._rect):
            if self._zoom:
                self._zoom.draw(self._canvas, self._rect.topleft, self._cache.surface)
                return
            if now := explorer.moment_in(frame):
                marks.draw_step(frame.snapshot, now, self._step.progress, explorer.raw_values)
            elif explorer.selected:
                marks.draw_path(explorer.selected)
                for path, tag in self.description.cited if self.description else ():
                    marks.draw_citation(path, tag)
            if node := self.hovered:
                marks.draw_pointed(node, explorer.raw_values, self.flipped, node.path == explorer.selected)
