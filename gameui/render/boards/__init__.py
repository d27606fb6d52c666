"""One view for each game, in a module that has the game's name; and one for all plug-ins."""

from functools import cache
from importlib import import_module

from engines.model.game import GameDefinition
from gameui.render.boards.view import BoardView


@cache
def view_for(game: GameDefinition) -> BoardView:
    make = import_module(f"{__name__}.{game.view_name}").View
    view: BoardView = make(game) if game.is_plugin else make()
    return view
