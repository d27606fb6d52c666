"""The textbook tree has no board: its nodes are symbols, and a workbench takes the board's place."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import pygame
from pygame import Rect, Surface

from engines.inspection.score import plain_number
from engines.model.position import Position
from engines.rules import CHANCE
from gameui.controller.textbook.tree_editor import Draft, TreeEditor
from gameui.render import colours
from gameui.render.boards.view import BoardView, Scene
from gameui.render.canvas import Canvas, Point
from gameui.render.textbook_cards import TreeCards, symbol

if TYPE_CHECKING:
    from engines.algorithms.base import Search
    from gameui.controller.play.session import Session
    from gameui.desktop.toolkit.part import Part
    from gameui.desktop.toolkit.widgets import Layer, Ui


class View(BoardView):
    instruction = "Type or paste a tree, or generate one."
    mini_size = (26, 26)

    def __init__(self) -> None:
        self._drafts: WeakKeyDictionary[Session, Draft] = WeakKeyDictionary()

    def workbench(self, ui: Ui, layer: Layer, rect: Rect, session: Session) -> Part:
        # It needs the widget toolkit, which is not loaded until the window has shown something.
        from gameui.desktop.textbook.workbench import Workbench

        return Workbench(
            ui, layer, rect, session, TreeEditor(session, self._drafts.setdefault(session, Draft()))
        )

    def own_cards(self, search: Search, scale: float) -> TreeCards:
        return TreeCards(search, scale)

    def draw(self, canvas: Canvas, area: Rect, scene: Scene) -> None:
        side = min(area.width, area.height, canvas.px(64))
        canvas.put(self.mini(scene.position, (side, side)), area.center)

    def square_at(self, area: Rect, scene: Scene, point: Point) -> int | None:
        return None

    def centre_of(self, area: Rect, scene: Scene, square: int) -> Point:
        return area.center

    def animation_seconds(self, scene: Scene) -> float:
        return 0

    def mini(self, position: Position, size: tuple[int, int], flipped: bool = False) -> Surface:
        if position.payoff is None:
            return self.token(position.to_move, min(size))
        canvas, text = Canvas(Surface(size, pygame.SRCALPHA), min(size) / 26), plain_number(position.payoff)
        rect = canvas.surface.get_rect()
        canvas.box(rect, colours.CARD, 4, colours.MUTED)
        canvas.text(text, rect.center, canvas.fitting_size(text, 13, rect.width - canvas.px(4)))
        return canvas.surface

    def token(self, side: int, size: int) -> Surface:
        colour = colours.MUTED if side == CHANCE else self.side_colours[side]
        return symbol(side, size, colour, colour)
