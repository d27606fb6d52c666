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
def stills_are_never_stale(monkeypatch):
    """Whenever a kept picture is about to be used, paint afresh and compare."""
    draw = CachedSurface.draw

    def checked_draw(still, paint, *look):
        kept = still._picture.get_buffer().raw if look == still._look else None
        still.forget()
        draw(still, paint, *look)
        is_true = kept in (None, still._picture.get_buffer().raw)
        assert is_true, "a kept picture changed, but its look did not"
        still._canvas.fill(still._rect, "magenta")
        draw(still, paint, *look)

    monkeypatch.setattr(CachedSurface, "draw", checked_draw)
