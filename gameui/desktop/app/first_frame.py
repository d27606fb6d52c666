"""Opens the window and shows the board at once, before the widget toolkit has even been loaded."""

import os
import sys

import pygame

from engines.errors import InputError
from engines.model.game import Position
from gameui.arguments import COMMANDS
from gameui.desktop import appearance
from gameui.desktop.app.placement import place_for, room_on_screen, smallest_size
from gameui.desktop.regions import LEAST_TEXT_PIXELS, PANEL_RADIUS, board_area, regions_for, scale_for
from gameui.render import colours, fonts
from gameui.render.art import ASSETS
from gameui.render.boards import view_for
from gameui.render.boards.view import Scene
from gameui.render.canvas import Canvas


def start_pygame(unseen: bool = False) -> None:
    if unseen:
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    try:
        pygame.display.init()
        # With no display SDL quietly falls back on a driver that shows nothing.
        has_display = (
            pygame.display.get_driver() not in ("offscreen", "dummy") or "SDL_VIDEODRIVER" in os.environ
        )
    except pygame.error:
        has_display = False
    if not has_display:
        names = ", ".join(f"'{name}'" for name in COMMANDS)
        raise InputError(
            f"there is no display to open a window on; {names} and '--screenshot OUT.png' need none"
        )
    fonts.start()


def new_native_window(size: tuple[int, int] | None = None) -> pygame.Window:
    """With no size, it is as large as it was last time, if the screen has room for that."""
    position: int | tuple[int, int] = pygame.WINDOWPOS_UNDEFINED
    if size is None:
        place = place_for(appearance.last_size(), room_on_screen())
        size = place.size
        if sys.platform == "win32":  # other systems keep a new window clear of their bars
            position = place.topleft
    native = pygame.Window("Plyscope", size, position, resizable=True, allow_high_dpi=True)
    native.minimum_size = smallest_size(size)
    native.set_icon(pygame.image.load(ASSETS / "icon.svg"))
    return native


def canvas_of(native: pygame.Window) -> tuple[Canvas, float]:
    """The window's canvas, and how many of its pixels make one of the units that the mouse moves in."""
    surface = native.get_surface()
    pixel_ratio = surface.width / native.size[0]
    scale = scale_for(surface.size, pixel_ratio)
    return Canvas(surface, scale, LEAST_TEXT_PIXELS * pixel_ratio / scale), pixel_ratio


def show_board(native: pygame.Window, position: Position, flipped: bool, tree_visible: bool) -> None:
    canvas = canvas_of(native)[0]
    regions = regions_for(canvas, tree_visible)
    canvas.surface.fill(colours.PAGE)
    canvas.fill(regions.toolbar, colours.PANEL)
    for panel in filter(None, (*regions.seats, regions.board, regions.moves, regions.tree)):
        canvas.box(panel, colours.PANEL, PANEL_RADIUS)
    view_for(position.game).draw(canvas, board_area(canvas, regions.board), Scene(position, flipped))
    native.flip()
