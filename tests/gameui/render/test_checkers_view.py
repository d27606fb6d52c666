from dataclasses import replace
from itertools import product

import pygame
import pytest
from pygame import Rect, Surface

from engines.games.checkers.board import NUMBERS
from engines.games.checkers.notation import GAME
from gameui.render.boards.checkers import View, empty_board, place_of
from gameui.render.boards.squares import Squares
from gameui.render.boards.view import Rating, Scene
from gameui.render.canvas import Canvas
from tests.gameui.clicks import centre_of

VIEW, AREA = View(), Rect(10, 20, 400, 440)
BEFORE_JUMP = GAME.read_position("B:W10,19,27,29:B4,6")
AFTER_JUMP = BEFORE_JUMP.after_typed("6x15x24x31")


@pytest.fixture(autouse=True)
def display():
    pygame.display.init()
    pygame.font.init()
    if pygame.display.get_surface() is None:
        pygame.display.set_mode((1, 1))


def squares_that_differ(one, other):
    def middles(scene):
        canvas = Canvas(Surface(AREA.bottomright), 1)
        VIEW.draw(canvas, AREA, scene)
        boxes = {n: Rect(centre_of(VIEW, AREA, scene, n), (0, 0)).inflate(42, 42) for n in NUMBERS}
        return {n: pygame.image.tobytes(canvas.surface.subsurface(box), "RGB") for n, box in boxes.items()}

    first, second = middles(one), middles(other)
    return {number for number in NUMBERS if first[number] != second[number]}


@pytest.mark.parametrize("flipped", [False, True])
def test_every_square_is_clicked_where_it_is_drawn(flipped):
    scene = Scene(GAME.start(), flipped)
    assert [VIEW.square_at(AREA, scene, centre_of(VIEW, AREA, scene, n)) for n in NUMBERS] == list(NUMBERS)
    assert (centre_of(VIEW, AREA, scene, 1)[1] < AREA.centery) == flipped
    assert VIEW.square_at(AREA, scene, (AREA.left + 25, AREA.top + 45)) is None, "a light square"


def test_pieces_are_ringed_only_when_they_must_capture():
    start, jump = Scene(GAME.start()), Scene(BEFORE_JUMP)
    assert squares_that_differ(start, replace(start, targets=frozenset({9, 10, 11, 12}))) == set()
    assert squares_that_differ(jump, replace(jump, targets=frozenset({6}))) == {6}
    assert "must capture" in VIEW.instruction_for(jump)


def test_a_jump_is_shown_as_far_as_it_has_been_entered():
    entering = Scene(BEFORE_JUMP, clicks=(6, 15), targets=frozenset({24}))
    assert squares_that_differ(Scene(BEFORE_JUMP), entering) == {6, 10, 15, 24}


def test_a_jump_takes_its_pieces_one_by_one():
    start = Scene(AFTER_JUMP, progress=0)
    changed = [squares_that_differ(start, replace(start, progress=share)) for share in (0.26, 0.52, 0.99)]
    assert [each & {10, 19, 27} for each in changed] == [{10}, {10, 19}, {10, 19, 27}]


def test_hops_that_a_person_has_seen_are_not_shown_again():
    whole = Scene(AFTER_JUMP)
    clicked = replace(whole, entered=(6, 15, 24))
    dropped = replace(clicked, dropped=True)
    assert (
        VIEW.animation_seconds(whole) > VIEW.animation_seconds(clicked) > VIEW.animation_seconds(dropped) > 0
    )


def test_an_arrow_follows_a_king_round_to_its_own_square():
    plain = Scene(GAME.read_position("B:W6,7,14,15:BK2"))
    rated = replace(plain, ratings=(Rating(plain.position.moves[0], "+9", 1, best=True),))
    assert squares_that_differ(plain, rated) >= {2, 9, 18, 11}


def test_a_mini_board_shows_kings_and_the_last_move():
    shown = (AFTER_JUMP, GAME.read_position(AFTER_JUMP.text), GAME.read_position("W:W29:BK4,K31"))
    minis = [VIEW.mini(position, VIEW.mini_size) for position in shown]
    assert {mini.size for mini in minis} == {VIEW.mini_size}
    assert len({pygame.image.tobytes(mini, "RGB") for mini in minis}) == 3


@pytest.mark.parametrize("cell", [48, 56, 64, 80])
def test_no_piece_touches_the_number_of_its_square(cell):
    board, scale = Squares(Rect(0, 0, 8 * cell, 8 * cell)), 0.875
    empty, canvas = empty_board(board.rect.width, scale, False, ()), Canvas(Surface(board.rect.size), scale)
    VIEW.draw(canvas, board.rect, Scene(GAME.start()))
    for number in NUMBERS:
        square = board.rect_of(place_of(number))
        pixels = list(product(range(square.left, square.right), range(square.top, square.centery)))
        digits = [at for at in pixels if empty.get_at(at) != empty.get_at(square.center)]
        around = {(x + 1, y + down) for x, y in digits for down in (0, 1)}
        assert digits and all(canvas.surface.get_at(at) == empty.get_at(at) for at in around)
