"""A draft on the backgammon board."""

from pygame import Rect, Surface

from engines.games.backgammon.board import BAR, OFF, PLACES, RED, WHITE
from engines.games.backgammon.editing import BARS, DICE, state_of
from engines.games.backgammon.notation import GAME
from engines.model.editing import TURN, Draft, Piece
from engines.model.position import Position
from gameui.desktop.setup.boards.view import DraftView
from gameui.render.boards.backgammon import pictures as pictures
from gameui.render.boards.backgammon.layout import Layout
from gameui.render.boards.backgammon.view import Painter
from gameui.render.boards.view import Scene
from gameui.render.canvas import Canvas


class View(DraftView):
    def places(self, area: Rect, flipped: bool) -> dict[int, Rect]:
        layout = Layout.within(area, flipped)
        places = {point: layout.column(WHITE, point) for point in range(1, BAR)}
        for side, square in enumerate(BARS):  # the half of the bar by the board that the side must enter
            places[square] = layout.column(side, BAR - 1)
            places[square].centerx = round(layout.x_of(BAR))
        return places

    def draw(self, canvas: Canvas, area: Rect, flipped: bool, draft: Draft) -> None:
        layout, state = Layout.within(area, flipped), list(state_of(draft))
        for tray in (side * PLACES + OFF for side in (WHITE, RED)):
            state[tray] = max(0, state[tray])  # a side may have too many checkers
        Painter(canvas, layout, Scene(Position(GAME, tuple(state)), flipped)).draw_between_turns()
        x, y = layout.centre_of_half(1)
        for die, way in zip(DICE, (-1, 1), strict=True):
            if face := draft.settings[die]:
                picture = pictures.die(draft.settings[TURN], face, round(layout.unit * 1.1))
                canvas.put(picture, (x + way * layout.unit * 0.65, y))

    def picture(self, piece: Piece, size: int) -> Surface:
        return pictures.checker(piece.side, size)
