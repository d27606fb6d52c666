import chess
import pytest
from pygame import Rect

from engines.games.chess.notation import GAME
from gameui.controller.play.picker import Picker
from gameui.render.boards.chess import View, unseen_journeys
from gameui.render.boards.view import Scene
from tests.engines.games.chess.test_rules import KIWIPETE, PROMOTIONS, after
from tests.gameui.clicks import centre_of


@pytest.mark.parametrize("area", [Rect(10, 20, 400, 500), Rect(10, 20, 900, 500)])
@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize("turn", "wb")
def test_the_promotion_picker_can_be_clicked_and_leaves_the_pawn_clear(area, flipped, turn):
    position, view = GAME.read_position(PROMOTIONS.replace(" b ", f" {turn} ")), View()
    paths = [path for path in GAME.click_paths(position) if len(path) == 3]
    assert paths
    for origin, target, _ in paths:
        picker = Picker(position)
        picker.click(origin)
        picker.click(target)
        scene = Scene(position, flipped, clicks=picker.clicks, targets=picker.targets)
        # If a choice covered the pawn, letting go of the mouse button would pick it.
        for square in (target, *picker.targets):
            assert view.square_at(area, scene, centre_of(view, area, scene, square)) == square


def test_the_rook_slides_even_if_the_king_was_dragged():
    castled = after("O-O", KIWIPETE)
    assert unseen_journeys(Scene(castled)) == [(chess.E1, chess.G1), (chess.H1, chess.F1)]
    assert unseen_journeys(Scene(castled, dropped=True)) == [(chess.H1, chess.F1)]
