"""The board of any plug-in game."""

from gameui.render.boards.plugin.view import View

__all__ = ["View"]
