"""A draft on the chess board."""

from pygame import Rect, Surface

from engines.games.chess.bitboards import SQUARES
from engines.model.editing import Draft, Piece
from gameui.desktop.setup.boards.view import DraftView
from gameui.render.boards.chess import painted, place_of
from gameui.render.boards.chess_art import picture_of
from gameui.render.boards.squares import Squares
from gameui.render.canvas import Canvas


class View(DraftView):
    def places(self, area: Rect, flipped: bool) -> dict[int, Rect]:
        board = Squares.within(area, flipped)
        return {square: board.rect_of(place_of(square)) for square in SQUARES}

    def draw(self, canvas: Canvas, area: Rect, flipped: bool, draft: Draft) -> None:
        board = Squares.within(area, flipped)
        canvas.put(painted(board.rect.width, flipped, (), canvas.scale), board.rect.center)
        for square, piece in draft.pieces.items():
            canvas.put(picture_of(piece, board.cell), board.rect_of(place_of(square)).center)

    def picture(self, piece: Piece, size: int) -> Surface:
        return picture_of(piece, size)
