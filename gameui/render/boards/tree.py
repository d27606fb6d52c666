"""The textbook tree has no board: its nodes are symbols."""

import pygame
from pygame import Rect, Surface

from engines.inspection.score import plain_number
from engines.model.game import Position
from engines.rules import CHANCE, SECOND
from gameui.render import colours
from gameui.render.art import symbol
from gameui.render.boards.view import BoardView, Scene
from gameui.render.canvas import Canvas, Point


class View(BoardView):
    instruction = "Type or paste a tree, or generate one."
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
            return self.token(position.to_move, min(size))
        canvas, text = Canvas(Surface(size, pygame.SRCALPHA), min(size) / 26), plain_number(position.payoff)
        rect = canvas.surface.get_rect()
        canvas.box(rect, colours.CARD, 4, colours.MUTED)
        canvas.text(text, rect.center, canvas.fitting_size(text, 13, rect.width - canvas.px(4)))
        return canvas.surface

    def token(self, side: int, size: int) -> Surface:
        colour = self.colour_of(side)
        return symbol(
            "chance" if side == CHANCE else "MIN" if side == SECOND else "MAX", size, colour, colour
        )
