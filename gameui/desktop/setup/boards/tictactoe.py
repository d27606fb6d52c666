"""A draft on the tic-tac-toe board."""

from pygame import Rect, Surface

from engines.games.tictactoe.notation import GAME
from engines.games.tictactoe.rules import CROSSES, NOUGHTS
from engines.model.editing import Draft, Piece
from engines.model.position import Position
from gameui.desktop.setup.boards.view import DraftView
from gameui.render.boards import view_for
from gameui.render.boards.tictactoe import cells_within
from gameui.render.boards.view import Scene
from gameui.render.canvas import Canvas


class View(DraftView):
    def places(self, area: Rect, flipped: bool) -> dict[int, Rect]:
        return dict(enumerate(cells_within(area)))

    def draw(self, canvas: Canvas, area: Rect, flipped: bool, draft: Draft) -> None:
        marks = (draft.squares_of(CROSSES), draft.squares_of(NOUGHTS))
        view_for(GAME).draw(canvas, area, Scene(Position(GAME, (*marks, CROSSES))))

    def picture(self, piece: Piece, size: int) -> Surface:
        return view_for(GAME).token(piece.side, size)
