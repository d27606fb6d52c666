import pytest

from gameui.desktop.toolkit.cached_surface import CachedSurface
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
