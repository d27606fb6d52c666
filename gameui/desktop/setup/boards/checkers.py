"""A draft on the checkers board."""

from pygame import Rect, Surface

from engines.games.checkers import pieces
from engines.games.checkers.board import NUMBERS, place_of
from engines.model.editing import Draft, Piece
from gameui.desktop.setup.boards.view import DraftView
from gameui.render.boards.checkers import PIECE, centre, empty_board
from gameui.render.boards.checkers_art import piece_picture
from gameui.render.boards.squares import Squares
from gameui.render.canvas import Canvas


class View(DraftView):
    def places(self, area: Rect, flipped: bool) -> dict[int, Rect]:
        board = Squares.within(area, flipped)
        return {number: board.rect_of(place_of(number)) for number in NUMBERS}

    def draw(self, canvas: Canvas, area: Rect, flipped: bool, draft: Draft) -> None:
        board = Squares.within(area, flipped)
        canvas.put(empty_board(board.rect.width, canvas.scale, flipped, ()), board.rect.center)
        for number, piece in draft.pieces.items():
            canvas.put(self.picture(piece, round(board.cell * PIECE / 2) * 2), centre(board, number))

    def picture(self, piece: Piece, size: int) -> Surface:
        return piece_picture(pieces.Piece(piece.side, bool(piece.kind)), size)
