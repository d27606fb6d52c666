"""Whatever position a search meets, the big board can show it: still, in motion and marked."""

from dataclasses import replace
from functools import cache

import pygame
import pytest
from pygame import Rect, Surface

from engines.catalog import game_named
from engines.games.backgammon.board import BAR, OFF
from engines.games.connect4.rules import ACROSS
from engines.model.game import Position
from engines.rules import CHANCE
from gameui.desktop.app.first_frame import start_pygame
from gameui.render.boards import view_for
from gameui.render.boards.connect4 import Grid
from gameui.render.boards.view import Scene
from gameui.render.canvas import Canvas
from tests.engines.helpers import random_game
from tests.gameui.clicks import centre_of

AREA = Rect(20, 20, 300, 300)
WITH_TERMS = ("connect4", "checkers", "backgammon", "chess")
NOTHING = frozenset()


@pytest.fixture(autouse=True)
def display():
    start_pygame(unseen=True)
    if pygame.display.get_surface() is None:
        pygame.display.set_mode((1, 1))


def drawn(scene):
    canvas = Canvas(Surface(AREA.inflate(40, 40).size), 1)
    view_for(scene.position.game).draw(canvas, AREA, scene)
    return canvas.surface


def pixels(scene):
    return drawn(scene).get_buffer().raw


def changed_part(scene, other):
    same = pygame.mask.from_threshold(drawn(scene), 0, (1, 1, 1, 255), drawn(other))
    same.invert()
    first, *rest = same.get_bounding_rects()
    return first.unionall(rest)


@cache
def positions_of(name):
    """The start, the end and some of the middle of two games, with every special move in them."""
    chosen = []
    for seed in range(2):
        played = random_game(game_named(name), seed)
        special = [each for each in played if any(sign in each.last_move_name for sign in ("pass", "=", "O"))]
        chosen += [*played[:3], *played[3 :: len(played) // 6 | 1], *special[:4], *played[-2:]]
    return chosen


@pytest.mark.parametrize("name", ["tictactoe", *WITH_TERMS])
def test_every_position_is_drawn_at_every_stage_of_its_move(name):
    view = view_for(game_named(name))
    for index, position in enumerate(positions_of(name)):
        scene = Scene(position, flipped=view.can_flip and index % 2 == 1, ply_by_ply=True)
        *moving, still = (pixels(replace(scene, progress=progress)) for progress in (0, 0.5, 0.999, 1))
        if position.previous:
            assert view.animation_seconds(scene) > 0, position
            assert still != pixels(replace(scene, position=position.previous)), position
            assert (moving[0] == still) == (position.last_move_name == "pass"), position
        without_past = replace(scene, position=Position(position.game, position.state))
        assert pixels(replace(without_past, progress=0.5)), position


def test_those_positions_include_a_pass_a_wait_for_the_dice_and_an_end():
    positions = positions_of("backgammon")
    assert any(each.last_move_name == "pass" for each in positions)
    assert {each.is_over for each in positions if each.to_move == CHANCE} == {False, True}


def test_ply_by_ply_a_roll_does_not_show_the_play_before_it_again():
    game = game_named("backgammon")
    rolled = Scene(game.play_moves(game.start(), "31: 8/5 6/5, 64"), progress=0.1)
    already_seen = replace(rolled, entered=(8, 5, 6, 5, 0))
    assert pixels(replace(rolled, ply_by_ply=True)) == pixels(already_seen) != pixels(rolled)


def spot_of(scene, side, cell):
    """Where a cell is, by way of where one clicks."""
    game = scene.position.game
    if game.name == "connect4":
        return Grid.within(AREA).centre(*divmod(cell, ACROSS))
    if game.name == "backgammon":
        side_on_roll = game.read_position("4HPwATDgc/ABMA 31")
        # Red's places are where White's would be on a board turned round.
        return centre_of(view_for(game), AREA, Scene(side_on_roll, scene.flipped != side), cell or BAR + 1)
    return centre_of(view_for(game), AREA, scene, cell)


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize("name", WITH_TERMS)
def test_a_mark_is_drawn_round_its_cell_and_nowhere_else(name, flipped):
    plain = Scene(positions_of(name)[5], flipped)
    for side in (0, 1):
        for cell in (1, 12, 17, BAR, *([OFF] if name != "checkers" else [])):
            marked = tuple(frozenset({cell}) if each == side else NOTHING for each in (0, 1))
            part = changed_part(plain, replace(plain, marked=marked))
            assert part.collidepoint(spot_of(plain, side, cell)), (side, cell)
            assert part.width <= AREA.width / 8 + 2


@pytest.mark.parametrize("name", WITH_TERMS)
def test_every_term_with_cells_can_be_marked_and_the_sides_look_different(name):
    position = positions_of(name)[6]
    markings = {term.cells for each in position.game.evaluations for term in each.terms(position.state)}
    one = frozenset({12})
    markings |= {(NOTHING, NOTHING), (one, NOTHING), (NOTHING, one), (one, one)}
    assert len({pixels(Scene(position, marked=marked)) for marked in markings}) == len(markings)
