"""How large the window opens and where, so that all of it is on the screen. Sizes are in points."""

import ctypes
import sys

import pygame
from pygame import Rect

from gameui.arguments import SMALLEST_WINDOW

SHARE_OF_DESKTOP = 0.9  # leaves room for a title bar and a task bar whose sizes are not known
TITLE_BAR, BORDER = 32, 4  # of a window on Windows


def room_on_screen() -> Rect:
    """The part of the main screen that the inside of a window may cover."""
    if sys.platform == "win32" and (usable := _usable_bounds()):
        room = usable.inflate(-2 * BORDER, -TITLE_BAR - BORDER)
        return room.move_to(bottom=usable.bottom - BORDER)
    return Rect((0, 0), pygame.display.get_desktop_sizes()[0]).scale_by(SHARE_OF_DESKTOP)


def _usable_bounds() -> Rect | None:
    """The screen without the task bar. On Windows pygame gives only the whole screen, and that in pixels."""
    bounds = (ctypes.c_int * 4)()
    try:
        failed = ctypes.CDLL("SDL2.dll").SDL_GetDisplayUsableBounds(0, bounds)  # the copy that pygame loaded
    except (OSError, AttributeError):
        return None
    return None if failed else Rect(*bounds)


def place_for(wanted: tuple[int, int], room: Rect) -> Rect:
    """In the middle of the room, and no larger than it."""
    return Rect(0, 0, min(wanted[0], room.width), min(wanted[1], room.height)).move_to(center=room.center)


def smallest_size(opened_at: tuple[int, int]) -> tuple[int, int]:
    """A screen that is too small for the usual limit gets a lower one, and smaller text."""
    return min(opened_at[0], SMALLEST_WINDOW[0]), min(opened_at[1], SMALLEST_WINDOW[1])
