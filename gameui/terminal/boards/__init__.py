"""Boards as coloured text. A game's view is `View` in the module of its name, and knows no rules."""

from importlib import import_module

from engines.model.game import GameDefinition
from gameui.terminal.boards.view import BoardView
from gameui.terminal.display import Display


def view_of(game: GameDefinition, display: Display) -> BoardView:
    if not game.is_plugin:
        view: BoardView = import_module(f"{__name__}.{game.view_name}").View(display)
        return view
    return BoardView(display)
