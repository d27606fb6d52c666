import pytest

from gameui.desktop.toolkit.cached_surface import CachedSurface
from gameui.render.canvas import Canvas
from tests.gameui.desktop.driver import Driver


@pytest.fixture
def open_window():
    drivers = []

    def open_one(*arguments, **options):
        drivers.append(Driver(*arguments, **options))
        return drivers[-1]

    yield open_one
    for driver in drivers:
        driver.close()


@pytest.fixture
def written(monkeypatch):
    """The words that are drawn, each with its size in pixels and its place."""
    found, write = [], Canvas._write

    def note_and_write(canvas, text, at, pixels, *style):
        found.append((text, pixels, write(canvas, text, at, pixels, *style)))
        return found[-1][2]

    monkeypatch.setattr(Canvas, "_write", note_and_write)
    return found


@pytest.fixture(autouse=True)
def cached_surfaces_are_never_stale(monkeypatch):
    """Whenever a kept picture is about to be used, paint afresh and compare."""
    draw = CachedSurface.draw

    def checked_draw(cache, paint, *key):
        kept = cache.surface.get_buffer().raw if key == cache._key else None
        cache.forget()
        draw(cache, paint, *key)
        is_true = kept in (None, cache.surface.get_buffer().raw)
        assert is_true, "a kept picture changed, but its key did not"
        cache._canvas.fill(cache._rect, "magenta")
        draw(cache, paint, *key)

    monkeypatch.setattr(CachedSurface, "draw", checked_draw)
