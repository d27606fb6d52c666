"""From the command line's options to an open window, or to a picture of one."""

from argparse import Namespace

import pygame

from engines.catalog import game_named, player_named
from engines.definition import GameDefinition
from engines.errors import InputError
from engines.players.spec import Player
from gameui.controller.session import Session
from gameui.controller.tables import default_players
from gameui.desktop.opening import new_native_window, show_board, size_that_fits, start_pygame
from gameui.desktop.regions import DESIGN_SIZE
from gameui.where import one_position


def open_window(options: Namespace) -> None:
    game = game_named(options.game)
    position, players = one_position(game, options), players_for(game, options.players or [])
    if options.screenshot and options.screenshot.suffix.lower() != ".png":
        raise InputError(f"a screenshot's name must end in .png, unlike {str(options.screenshot)!r}")
    start_pygame(unseen=options.screenshot is not None)
    session = Session(position, players, options.seed)
    session.explorer.visible = not options.no_tree
    try:
        native = new_native_window(options.size or (DESIGN_SIZE if options.screenshot else size_that_fits()))
        show_board(native, session.match.position, session.flipped, session.explorer.visible)

        from gameui.desktop.screenshot import save_screenshot
        from gameui.desktop.window import Window

        if options.screenshot:
            save_screenshot(Window(native, session), options.screenshot)
        else:
            Window(native, session).run()
    finally:
        session.close()
        pygame.display.quit()


def players_for(game: GameDefinition, specs: list[str]) -> list[Player]:
    if len(specs) > len(game.sides):
        raise InputError(f"{game.name} has {len(game.sides)} players, not {len(specs)}")
    given = [player_named(spec, game) for spec in specs]
    return default_players(game)[: len(game.sides) - len(given)] + given
