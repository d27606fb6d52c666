"""A draft on the Connect Four board."""

from pygame import Rect, Surface

from engines.games.connect4.editing import EDITOR
from engines.games.connect4.notation import GAME
from engines.games.connect4.rules import ACROSS, RED, YELLOW
from engines.model.editing import Draft, Piece
from engines.model.position import Position
from gameui.desktop.setup.boards.view import DraftView
from gameui.render.boards import view_for
from gameui.render.boards.connect4 import Grid
from gameui.render.boards.view import Scene
from gameui.render.canvas import Canvas


class View(DraftView):
    def places(self, area: Rect, flipped: bool) -> dict[int, Rect]:
        grid = Grid.within(area)
        return {cell: grid.rect_of(*divmod(cell, ACROSS)) for cell in EDITOR.squares}

    def draw(self, canvas: Canvas, area: Rect, flipped: bool, draft: Draft) -> None:
        discs = (draft.squares_of(RED), draft.squares_of(YELLOW))
        view_for(GAME).draw(canvas, area, Scene(Position(GAME, (*discs, RED))))

    def picture(self, piece: Piece, size: int) -> Surface:
        return view_for(GAME).token(piece.side, size)
