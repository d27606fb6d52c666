"""The textbook tree has no board: its nodes are symbols."""

import pygame
from pygame import Rect, Surface

from engines.inspection.words import leaf_text
from engines.model.game import Position
from engines.rules import CHANCE, SECOND
from gameui.render import colours
from gameui.render.art import symbol
from gameui.render.boards.view import BoardView, Scene
from gameui.render.canvas import Canvas, Point


class View(BoardView):
    instruction = "Type or paste a tree, or generate one."
    side_colours = colours.SideColours(*colours.SIDES)
    branch_colours = colours.branch_colours(*colours.SIDES)
    mini_size = (26, 26)

    def draw(self, canvas: Canvas, area: Rect, scene: Scene) -> None:
        side = min(area.width, area.height, canvas.px(64))
        canvas.put(self.mini(scene.position, (side, side)), area.center)

    def square_at(self, area: Rect, scene: Scene, point: Point) -> int | None:
        return None

    def animation_seconds(self, scene: Scene) -> float:
        return 0

    def mini(self, position: Position, size: tuple[int, int], flipped: bool = False) -> Surface:
        if position.payoff is None:
            return self.token(position.to_move, min(size), all_maximise=bool(position.separate_payoffs))
        canvas, text = Canvas(Surface(size, pygame.SRCALPHA), min(size) / 26), leaf_text(position)
        rect = canvas.surface.get_rect()
        canvas.box(rect, colours.CARD, 4, colours.MUTED)
        canvas.text(text, rect.center, canvas.fitting_size(text, 13, rect.width - canvas.px(4)))
        return canvas.surface

    def token(self, side: int, size: int, all_maximise: bool = False) -> Surface:
        colour, is_min = self.paint_of(side), side == SECOND and not all_maximise
        return symbol("chance" if side == CHANCE else "MIN" if is_min else "MAX", size, colour, colour)
