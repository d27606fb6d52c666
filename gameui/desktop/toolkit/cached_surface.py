"""A rectangle of the screen that is painted only when its contents change."""

from collections.abc import Callable

from pygame import Rect, Surface

from gameui.render.canvas import Canvas


class CachedSurface:
    """The background is cached too. Parts are rebuilt for a new size or theme, so it cannot go stale."""

    def __init__(self, canvas: Canvas, rect: Rect) -> None:
        self._canvas, self._rect = canvas, rect.clip(canvas.surface.get_rect())
        self.surface = Surface(self._rect.size, 0, canvas.surface)
        self._key: tuple[object, ...] | None = None

    def draw(self, paint: Callable[[], None], *key: object) -> None:
        """Call `paint` if `key`, which is everything that it depends on, has changed."""
        surface = self._canvas.surface
        if key == self._key:
            surface.blit(self.surface, self._rect)
            return
        with self._canvas.clipped(self._rect):
            paint()
        self.surface.blit(surface, (0, 0), self._rect)
        self._key = key

    def forget(self) -> None:
        self._key = None
