"""A draft on the checkers board."""

from pygame import Rect, Surface

from engines.editing import Draft, Piece
from engines.games.checkers import pieces
from engines.games.checkers.board import NUMBERS, place_of
from gameui.desktop.boards.checkers import PIECE, centre, empty_board
from gameui.desktop.boards.checkers_art import piece_picture
from gameui.desktop.boards.squares import Squares
from gameui.desktop.canvas import Canvas
from gameui.desktop.setup.boards.view import DraftView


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
