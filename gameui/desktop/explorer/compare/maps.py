"""The compared maps, one above another. They share a scale, a selection, a branch and a legend."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from pygame import Event, Rect

from engines.inspection.snapshot import Node, Path, moves_along
from engines.teaching.race import work_of
from gameui.controller.comparison import Comparison
from gameui.desktop.explorer.compare.lane import Lane
from gameui.desktop.explorer.map.view import HINT
from gameui.desktop.toolkit.cached_surface import CachedSurface
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer, is_click
from gameui.render import colours

if TYPE_CHECKING:  # these import NumPy, which a viewer's thread loads when the first map is asked for
    from gameui.desktop.explorer.map.marks import Marks
    from gameui.render.map.picture import MapPicture

LEGEND_HEIGHT = 24  # points


class ComparedMaps(Part):
    def __init__(self, ui: Ui, layer: Layer, rect: Rect, comparison: Comparison) -> None:
        self._ui, self._race = ui, comparison.race
        self._foot = Rect(rect.left, rect.bottom - ui.px(LEGEND_HEIGHT), rect.width, ui.px(LEGEND_HEIGHT))
        self._legend = CachedSurface(ui.canvas, self._foot)
        count = len(comparison.players)
        place = Rect(rect.topleft, (rect.width, (self._foot.top - rect.top) // count))
        self.lanes = [
            Lane(ui, layer, place.move(0, index * place.height), comparison, index) for index in range(count)
        ]
        self.active = self.lanes[0]  # the one that was clicked last, and that the keys act on
        self._followed = self._place_of_active()

    @property
    def hovered(self) -> Node | None:
        return next((lane.view.hovered for lane in self.lanes if lane.view.hovered), None)

    @property
    def _pictures(self) -> list[MapPicture]:
        return [lane.view.picture for lane in self.lanes if lane.view.picture]

    def shortcuts(self) -> list[Shortcut]:
        view = self.active.view
        turning = {"shift+down": lambda: self._turn_keys(1), "shift+up": lambda: self._turn_keys(-1)}
        return [
            Shortcut("Arrows", "Walk through the underlined search", view.arrow_keys()),
            Shortcut("Shift+Up, Down", "Underline another search", turning),
            Shortcut("Enter", "Go into the selected branch", {"enter": view.toggle_selected}),
            Shortcut("+   −", "One ply in, or out", view.zoom_keys()),
            Shortcut("F", "Back to the whole trees", {"f": view.fit}),
            Shortcut("W", "Equal widths, or by nodes searched", {"w": self._toggle_widths}),
        ]

    def _turn_keys(self, by: int) -> None:
        self.active = self.lanes[(self.lanes.index(self.active) + by) % len(self.lanes)]
        self._followed = self._place_of_active()

    @property
    def _are_widths_by_work(self) -> bool:
        """In any map that could have equal widths."""
        return any(
            each.geometry.tree.can_share_equally and each.geometry.tree.by_work for each in self._pictures
        )

    def _toggle_widths(self) -> None:
        self._race.set_widths(by_work=not self._are_widths_by_work)

    def handle(self, event: Event) -> bool:
        if is_click(event) and self.trail and (path := self.trail.trail_at(self._ui.pointer)) is not None:
            self._race.go_into(path)
            return True
        for lane in self.lanes:
            before = self._place_of(lane)
            if lane.handle(event):
                self.active, self._followed = lane, before
                return True
        return False

    def _place_of(self, lane: Lane) -> tuple[int, Path]:
        return lane.explorer.selections, lane.explorer.map_root

    def _place_of_active(self) -> tuple[int, Path]:
        return self._place_of(self.active)

    def update(self, seconds: float) -> bool:
        followed, self._followed = self._followed, self._place_of_active()
        if has_moved := followed != self._followed:
            self._race.take_along(self.active.explorer, selection=followed[0] != self._followed[0])
        if self.active.explorer.map_by_work is None and self._are_widths_by_work:
            self._race.set_widths(by_work=True)
        asked = [lane.explorer.map_painter for lane in self.lanes]
        plies, work = self._scale()
        for lane in self.lanes:
            lane.view.size = replace(lane.view.size, least_plies=plies, full_work=work)
        moving = [lane.update(seconds) for lane in self.lanes]
        return has_moved or any(moving) or asked != [lane.explorer.map_painter for lane in self.lanes]

    def _scale(self) -> tuple[int, int]:
        """The plies that every map has rows for, and the work that the thickest branch stands for.

        Both come from the finished searches where they can, so that they stay as the maps grow.
        """
        searches, path = self._race.clock.searches if self._race.clock else (), self.active.explorer.map_root
        maps = [each.geometry for each in self._pictures]
        maps = [each for each in maps if moves_along(each.tree.path) == moves_along(path)]
        plies = [search.finished.depth - len(path) for search in searches]
        work = [each.top.stats.samples or each.top.nodes for each in maps] if path else map(work_of, searches)
        return max([1, *plies, *(each.tree.plies for each in maps)]), max(work, default=0)

    @property
    def trail(self) -> Marks | None:
        """Inside a branch, the way back takes the legend's place."""
        deepest = max(self._pictures, key=lambda each: len(each.geometry.tree.path), default=None)
        if deepest is None or not deepest.geometry.tree.path:
            return None
        from gameui.desktop.explorer.map.marks import Marks

        return Marks(self._ui.canvas, self._foot, deepest)

    def draw(self) -> None:
        canvas, px, hovered = self._ui.canvas, self._ui.px, self.hovered
        for lane in self.lanes:
            lane.draw()
            if hovered and lane.view.marks and lane.view.picture and not lane.view.hovered:
                tree, path = lane.view.picture.geometry.tree, moves_along(hovered.path)
                if reached := len(tree.places_along(path)):  # as much of that line as this search has
                    lane.view.marks.draw_path(path[: len(tree.path) + reached])
        if self.active.explorer.selected:
            under = self.active.button.rect
            canvas.box(
                Rect(under.left + px(8), under.bottom - px(1), under.width - px(16), px(2)),
                colours.SELECTION,
                1,
            )
        if trail := self.trail:
            trail.draw_trail()
        elif pictures := self._pictures:
            self._legend.draw(self._draw_legend, *pictures)
        else:
            self._legend.forget()  # or it would keep the searches alive

    def _draw_legend(self) -> None:
        from gameui.render.map.labels import MapLabels

        picture = max(self._pictures, key=lambda each: each.geometry.tree.has_gaps)
        origin = (self._foot.left, self._foot.bottom - picture.geometry.size.height)
        MapLabels(self._ui.canvas, origin, picture, raw=False, flipped=False).draw_legend(HINT)
