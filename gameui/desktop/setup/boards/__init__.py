"""Each game's big board, showing a draft. A module has its game's name."""

from importlib import import_module

from engines.model.definition import GameDefinition
from gameui.desktop.setup.boards.view import DraftView


def draft_view_for(game: GameDefinition) -> DraftView:
    view: DraftView = import_module(f"{__name__}.{game.view_name}").View()
    return view
