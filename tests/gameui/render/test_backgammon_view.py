"""The backgammon board, drawn with no window."""

import pygame
import pygame.freetype
import pytest
from pygame import Rect, Surface

from engines.games.backgammon.board import BAR, RED, TURN, WHITE, add_checkers
from engines.games.backgammon.turn import CONFIRM, TRAY
from gameui.render.boards import view_for
from gameui.render.boards.backgammon.slides import slides_clicked, slides_to
from gameui.render.boards.view import Rating, Scene
from gameui.render.canvas import Canvas
from tests.engines.games.backgammon.test_rules import GAME, random_game, set_up
from tests.gameui.clicks import centre_of

AREA = Rect(10, 20, 330, 340)
VIEW = view_for(GAME)


@pytest.fixture(autouse=True)
def display():
    pygame.display.init()
    pygame.font.init()
    pygame.freetype.init()
    if pygame.display.get_surface() is None:
        pygame.display.set_mode((1, 1))


def picture_of(scene):
    canvas = Canvas(Surface((360, 380)), 1)
    VIEW.draw(canvas, AREA, scene)
    return pygame.image.tobytes(canvas.surface, "RGB")


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize("moves", ["31", "31: 8/5 6/5, 64"])
def test_every_square_is_found_where_it_is_drawn(moves, flipped):
    scene = Scene(GAME.play_moves(GAME.start(), moves), flipped, clicks=(24, 20))
    for square in range(CONFIRM, TRAY + 1):
        assert VIEW.square_at(AREA, scene, centre_of(VIEW, AREA, scene, square)) == square


def test_a_checker_that_is_hit_slides_to_the_bar():
    position = set_up({13: 1}, {18: 1}, 64).after_typed("13/7*/3")
    slides = [(slide.side, slide.source, slide.target) for slide in slides_to(position)]
    assert slides == [(WHITE, 13, 7), (RED, 18, BAR), (WHITE, 7, 3)]


def test_the_slides_end_in_the_new_position():
    for position in random_game(6):
        if slides := slides_to(position):
            state = list(slides[-1].others)
            add_checkers(state, slides[-1].side, slides[-1].target, 1)
            assert tuple(state[:TURN]) == position.state[:TURN]
            assert min(count for slide in slides for count in slide.others[:TURN]) >= 0


def test_each_stage_of_a_turn_looks_different():
    position = GAME.play_moves(GAME.start(), "31: 8/5 6/5, 64")
    scenes = [Scene(position, progress=progress) for progress in (0.1, 0.4, 0.7, 0.9, 1)]
    for clicks in ((), (24,), (24, 18), (24, 18, 13, 9)):
        scenes.append(Scene(position, clicks=clicks, targets=frozenset(GAME.next_clicks(position, clicks))))
    scenes += [
        Scene(position.previous),
        Scene(position, flipped=True),
        Scene(position, hint=position.moves[0]),
        Scene(position, ratings=(Rating(position.moves[1], "+0.10", 0.5, best=True),)),
    ]
    assert len(set(map(picture_of, scenes))) == len(scenes)


def test_the_card_of_each_roll_shows_its_dice():
    played = GAME.play_moves(GAME.start(), "31: 8/5 6/5")
    minis = [VIEW.mini(each, VIEW.mini_size) for each in (played, *map(played.after, played.moves))]
    assert len({pygame.image.tobytes(mini, "RGBA") for mini in minis}) == 22


def test_a_persons_own_step_slides_die_by_die():
    position, clicks = set_up({13: 2}, {18: 1, 16: 2}, 64), (13, 3)
    slides = [(slide.side, slide.source, slide.target) for slide in slides_clicked(position, clicks)]
    assert slides == [(WHITE, 13, 7), (RED, 18, BAR), (WHITE, 7, 3)]
    scenes = [Scene(position, clicks=clicks, click_progress=share) for share in (0, 0.2, 0.5, 0.8, 1)]
    assert len(set(map(picture_of, scenes))) == len(scenes)
    assert VIEW.click_seconds(Scene(position, clicks=clicks[:1])) == 0 < VIEW.click_seconds(scenes[0])
