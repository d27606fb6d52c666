"""One view for each game, in a module that has the game's name."""

from functools import cache
from importlib import import_module

from engines.definition import GameDefinition
from gameui.desktop.boards.view import BoardView


@cache
def view_for(game: GameDefinition) -> BoardView:
    view: BoardView = import_module(f"{__name__}.{game.name}").View()
    return view
