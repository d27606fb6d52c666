from random import Random

import pygame
import pytest

from engines.catalog import GAMES
from engines.games.chess.board import KING, ROOK
from engines.model.editing import Piece
from gameui.desktop.setup.actions import position_items
from gameui.desktop.toolkit import clipboard

PEOPLE, SMALL = ("human", "human"), (896, 640)


@pytest.fixture(autouse=True)
def copied(monkeypatch):
    texts = [""]
    monkeypatch.setattr(clipboard, "copy", texts.append)
    monkeypatch.setattr(clipboard, "paste", lambda: texts[-1])
    return texts


def choose(driver, label):
    next(each for each in position_items(driver.screen) if each.label.startswith(label)).action()
    driver.frame()
    return driver.screen.dialog


def test_copy_takes_the_position_on_the_board_and_says_so(open_window, copied):
    driver = open_window("connect4", PEOPLE, moves="4453", size=SMALL)
    driver.key(pygame.K_PAGEUP)
    choose(driver, "Copy")
    assert copied[-1] == "445"
    assert "445" in driver.session.notices.current.text


def test_paste_switches_game_or_changes_nothing(open_window, copied):
    driver = open_window("connect4", PEOPLE, moves="44", size=SMALL)
    copied.append("4444444")
    choose(driver, "Paste")
    assert driver.moves == ["4", "4"]
    assert "column 4 is full" in driver.session.notices.current.text
    copied.append("X../.O./...\n")
    choose(driver, "Paste")
    assert driver.session.game_tree.position.text == "X../.O./..."


def test_a_position_is_set_up_with_the_mouse(open_window):
    driver = open_window("chess", PEOPLE, size=SMALL)
    page = choose(driver, "Set up")
    driver.press("Clear")
    assert not driver.button("Play").element.is_enabled
    driver.key(pygame.K_RETURN)
    assert page.is_open
    for piece, square in ((Piece(0, KING), 4), (Piece(1, KING), 60), (Piece(0, ROOK), 7)):
        driver.click(page.tools.brushes[piece][0].rect.center)
        driver.click(page.board.places[square].center)
    driver.drag(page.board.places[8].center, page.board.places[9].center)
    assert "/RR6/" in page.entry.text
    driver.key("z", pygame.KMOD_CTRL)
    driver.click(page.board.places[16].center)
    driver.click(page.board.places[16].center, pygame.BUTTON_RIGHT)
    driver.press("Kingside")
    driver.press("Black")
    driver.press("Play")
    assert driver.screen.dialog is None
    assert driver.session.game_tree.position.text == "4k3/8/8/8/8/8/8/4K2R b K - 0 1"


def test_a_position_is_set_up_with_the_keyboard(open_window, copied):
    driver = open_window("checkers", PEOPLE, size=SMALL)
    page = choose(driver, "Set up")
    for key in ("c", "2", " ", pygame.K_UP, "3", " "):
        driver.key(key)
    for _ in range(10):  # five in the palette, Clear, Start position, Undo, Black, White
        driver.key(pygame.K_TAB)
    for key in (" ", "b", pygame.K_UP, " ", pygame.K_BACKSPACE):
        driver.key(key)
    assert page.entry.text == "W:W5:BK1"
    copied.append("W:W30:B1")
    driver.key("f", pygame.KMOD_CTRL)
    driver.key("v", pygame.KMOD_CTRL)
    assert set(page.work.draft.piles) == {1, 30}
    driver.key(pygame.K_RETURN)
    driver.key(pygame.K_RETURN)
    assert driver.session.game_tree.position.text == "W:W30:B1"


@pytest.mark.parametrize("name", GAMES)
def test_impossible_drafts_are_drawn_and_cancel_keeps_the_game(open_window, name):
    driver, random = open_window(name, PEOPLE, size=SMALL), Random(1)
    before, page = driver.session.game_tree, choose(driver, "Set up")
    board = page.board
    assert set(board.places) == set(page.work.editor.squares)
    driver.key("1" if name == "backgammon" else "2")
    for square in random.sample(sorted(board.places), 5):
        driver.click(board.places[square].center)
    assert page.work.position is None
    driver.key("c")
    driver.key(pygame.K_ESCAPE)
    assert driver.screen.dialog is None
    assert driver.session.game_tree is before


def test_the_keys_copy_and_paste_a_tree_unless_a_text_box_has_them(open_window, copied):
    driver = open_window("tree", size=SMALL, position="[1,[2,3]]")
    driver.key("c", pygame.KMOD_CTRL)
    assert copied[-1] == "[1,[2,3]]"
    copied.append("4453")
    for key in "ev":
        driver.key(key, pygame.KMOD_CTRL)
    assert driver.session.game.name == "tree"
    driver.key(pygame.K_ESCAPE)
    driver.key("v", pygame.KMOD_CTRL)
    assert (driver.session.game.name, driver.moves) == ("connect4", list("4453"))
    driver.key("p", pygame.KMOD_CTRL)
    assert driver.screen.dialog.entry.text == "4453"
