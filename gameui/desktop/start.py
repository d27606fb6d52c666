"""From the command line's options to an open window, or to a picture of one."""

import os
import time
from argparse import Namespace
from pathlib import Path

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # or Windows stretches the window, and blurs it
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "Plyscope")

import pygame

from engines.catalog import game_named, player_named
from engines.definition import GameDefinition
from engines.errors import InputError
from engines.players.spec import Player
from engines.runtime.kernels import best_kernel
from gameui.arguments import COMMANDS, SMALLEST_WINDOW
from gameui.controller.playback import INSTANT, TWO_SECONDS
from gameui.controller.session import Session, default_players
from gameui.desktop import fonts
from gameui.desktop.regions import DESIGN_SIZE
from gameui.desktop.window import Window
from gameui.where import one_position

SHARE_OF_DESKTOP = 0.9  # leaves room for a title bar and a task bar


def open_window(options: Namespace) -> None:
    game = game_named(options.game)
    position, players = one_position(game, options), players_for(game, options.players or [])
    start_pygame(unseen=options.screenshot is not None)
    session = Session(position, players, options.seed)
    session.explorer.visible = not options.no_tree
    try:
        if options.screenshot:
            save_screenshot(Window(session, options.size or DESIGN_SIZE), options.screenshot)
        else:
            Window(session, options.size or size_that_fits()).run()
    finally:
        session.close()
        pygame.display.quit()


def players_for(game: GameDefinition, specs: list[str]) -> list[Player]:
    if len(specs) > len(game.sides):
        raise InputError(f"{game.name} has {len(game.sides)} players, not {len(specs)}")
    given = [player_named(spec, game) for spec in specs]
    return default_players(game)[: len(game.sides) - len(given)] + given


def start_pygame(unseen: bool) -> None:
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


def size_that_fits() -> tuple[int, int]:
    width, height = (
        max(least, min(wanted, int(desktop * SHARE_OF_DESKTOP)))
        for least, wanted, desktop in zip(
            SMALLEST_WINDOW, DESIGN_SIZE, pygame.display.get_desktop_sizes()[0], strict=True
        )
    )
    return width, height


def save_screenshot(window: Window, path: Path) -> None:
    if path.suffix.lower() != ".png":
        raise InputError(f"a screenshot's name must end in .png, unlike {str(path)!r}")
    session = window.screen.session
    session.kernels = best_kernel  # like the other commands, this one waits for compiled code
    session.explorer.playback.pace = INSTANT
    turns = len(session.match.turns)
    while not window.is_idle:
        if len(session.match.turns) > turns:
            session.paused = not session.has_human
            session.explorer.playback.pace = TWO_SECONDS
        window.frame([], seconds=0.1)
        time.sleep(0.005)
    session.explorer.playback.pace = TWO_SECONDS
    window.screen.update(0)
    window.screen.draw()
    try:
        with path.open("wb") as file:
            pygame.image.save(window.native.get_surface(), file, "png")
    except OSError as error:
        raise InputError(f"cannot write {str(path)!r}: {error.strerror}") from None
