"""The map's animations: a step's progress, and a branch that spreads over the whole width."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface

from gameui.desktop import appearance
from gameui.render.canvas import Canvas, Point

if TYPE_CHECKING:
    from gameui.layout.map.geometry import MapGeometry

ZOOM_SECONDS = 0.35


class Motion:
    def __init__(self, seconds: float) -> None:
        self._seconds, self._passed = 0 if appearance.is_motion_reduced() else seconds, 0.0

    def advance(self, seconds: float) -> bool:
        """Returns whether it is still going on."""
        self._passed += seconds
        return not self.is_over

    @property
    def is_over(self) -> bool:
        return self._passed >= self._seconds

    @property
    def progress(self) -> float:
        """From 0 to 1, slowly at both ends."""
        share = 1 if self.is_over else self._passed / self._seconds
        return share * share * (3 - 2 * share)


class Zoom(Motion):
    """The inner map's tree grows out of its place in the outer one, or shrinks back into it."""

    def __init__(self, old: MapGeometry, new: MapGeometry, earlier: Surface, place: Rect) -> None:
        super().__init__(ZOOM_SECONDS)
        self._earlier, self._place = earlier, place
        self._goes_in = len(new.tree.path) > len(old.tree.path)
        self._area = Rect((new if self._goes_in else old).tree_area)

    @classmethod
    def between(cls, old: MapGeometry, new: MapGeometry, earlier: Surface) -> Zoom | None:
        """None unless one map is a part of the other. `earlier` is a picture of the old one."""
        outer, inner = sorted((old, new), key=lambda geometry: len(geometry.tree.path))
        area = outer.area_below(inner.tree.path)
        return cls(old, new, earlier.copy(), Rect(area)) if area else None

    def draw(self, canvas: Canvas, origin: Point, later: Surface) -> None:
        """Over the new map, of which `later` is a picture."""
        spread = self.progress if self._goes_in else 1 - self.progress
        if self._goes_in:
            canvas.surface.blit(self._earlier, self._area.move(origin), self._area)
        inner = later if self._goes_in else self._earlier
        rect = Rect([a + (b - a) * spread for a, b in zip(self._place, self._area, strict=True)])
        tree = inner.subsurface(self._area.clip(inner.get_rect()))
        canvas.surface.blit(pygame.transform.scale(tree, rect.size), rect.move(origin))
