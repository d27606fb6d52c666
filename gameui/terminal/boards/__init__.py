"""Boards as coloured text. A game's view is `View` in the module of its name, and knows no rules."""

from importlib import import_module

from engines.model.definition import GameDefinition
from gameui.terminal.boards.view import BoardView
from gameui.terminal.look import Look


def view_of(game: GameDefinition, look: Look) -> BoardView:
    if not game.is_plugin:
        view: BoardView = import_module(f"{__name__}.{game.view_name}").View(look)
        return view
    return BoardView(look)
