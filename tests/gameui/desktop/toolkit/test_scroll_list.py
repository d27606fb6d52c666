import pygame
import pytest
from pygame import Event, Rect, Surface

from gameui.desktop.toolkit.scroll_list import ScrollList
from gameui.desktop.toolkit.widgets import Display
from gameui.layout.scroll import Scroll
from gameui.render.canvas import Canvas

AREA, GRIP = Rect(0, 0, 100, 100), Rect(90, 0, 10, 100)
PRESS = Event(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT)
RELEASE = Event(pygame.MOUSEBUTTONUP, button=pygame.BUTTON_LEFT)
MOTION, WHEEL_DOWN = Event(pygame.MOUSEMOTION), Event(pygame.MOUSEWHEEL, y=-1)


@pytest.fixture
def long_list():
    ui, clicked = Display(Canvas(Surface(AREA.size), 1), 1), []
    rows = ScrollList(ui, Scroll(lambda: 10**6, 5), Rect(0, 0, 90, 20), clicked.append, AREA, AREA, GRIP)

    def send(event, pointer):
        ui.pointer = pointer
        return rows.handle(event)

    return rows, send, clicked


def test_a_click_names_the_row_that_was_scrolled_under_the_mouse(long_list):
    rows, send, clicked = long_list
    assert not send(WHEEL_DOWN, (150, 30))
    assert send(WHEEL_DOWN, (10, 30)) and send(PRESS, (10, 30))
    assert (clicked, list(rows.rows)) == ([4], [3, 4, 5, 6, 7])


def test_the_bar_is_dragged_until_the_button_is_released(long_list):
    rows, send, clicked = long_list
    send(PRESS, (95, 10))
    send(MOTION, (300, 100))
    send(RELEASE, (300, 100))
    assert not send(MOTION, (95, 0))
    assert (clicked, max(rows.rows)) == ([], 10**6 - 1)
