"""Where to click for a square of each board."""

from engines.games.backgammon.turn import place_of
from gameui.render.boards import checkers, chess, connect4, tictactoe
from gameui.render.boards.backgammon import view as backgammon
from gameui.render.boards.squares import Squares


def centre_of(view, area, scene, square):
    match view:
        case tictactoe.View():
            return tictactoe.cells_within(area)[square].center
        case connect4.View():
            return connect4.Grid.within(area).centre(square, connect4.ROWS / 2)
        case checkers.View():
            return checkers.centre(Squares.within(area, scene.flipped), square)
        case chess.View():
            layout = chess.Layout.within(area, scene.flipped)
            return (layout.choices(scene).get(square) or layout.rect_of(square)).center
        case backgammon.View():
            layout = backgammon.Layout.within(area, scene.flipped)
            if square == backgammon.CONFIRM:
                return layout.confirm.center
            return layout.spot(scene.position.state[backgammon.TURN], place_of(square), 0)
    # A plug-in's button may first have to be scrolled into view.
    keypad = view._lay_out(area, scene)[2]
    view._follow(scene)
    view._bring_into_view(keypad, square)
    return view._buttons(keypad, scene)[square].center
