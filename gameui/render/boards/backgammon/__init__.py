"""The backgammon board."""

from gameui.render.boards.backgammon.view import View

__all__ = ["View"]
