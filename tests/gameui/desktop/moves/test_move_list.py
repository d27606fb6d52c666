"""The move list in the window: reading, walking and editing an annotated game."""

import pygame
import pytest

from engines.records.reading import games_in_text
from gameui.layout.score_sheet import Kind

PEOPLE = ("human", "human")
COMMENT = "<b>AT&T</b> \x00 " + "long" * 60
GAME = f"{{Start}} 1. e4! {{[%clk 0:05:00] {COMMENT}}} e5 (1... c5?! $22 2. c3 ({{or}} 2. d4)) 2. Nf3 1-0"


@pytest.fixture
def ui(open_window):
    ui = open_window("chess", PEOPLE)
    ui.session.open_saved(games_in_text(GAME).load())
    ui.key("t")
    ui.settle()
    return ui


def turn_named(ui, name):
    return next(turn for turn in ui.session.game_tree.root.descendants() if turn.name == name)


def type_text(ui, text):
    ui.frame(pygame.Event(pygame.TEXTINPUT, text=text))


def test_every_word_is_shown_as_text_and_within_the_panel(ui):
    pieces = ui.screen.moves.pieces
    words = [piece.text for piece, _ in pieces if piece.kind is Kind.COMMENT]
    assert "".join(words) == "Start<b>AT&T</b>\ufffd" + "long" * 60
    moves = [(piece.text, piece.level) for piece, _ in pieces if piece.kind in (Kind.MOVE, Kind.RESULT)]
    assert moves == [("e4", 0), ("e5", 0), ("c5", 1), ("c3", 1), ("d4", 2), ("Nf3", 0), ("1-0", 0)]
    places = [place for _, place in pieces]
    assert all(len(place.collidelistall(places)) == 1 for place in places)
    assert max(place.right for place in places) < ui.screen.ui.size[0]


def test_buttons_and_keys_walk_the_variations(ui):
    tree = ui.session.game_tree
    ui.press("first")
    assert (ui.screen.shown_position, ui.button("earlier").enabled) == (tree.root.position, False)
    ui.press("later")
    ui.key(pygame.K_PAGEDOWN)
    ui.key(pygame.K_DOWN, pygame.KMOD_CTRL)
    ui.press("last")
    assert tree.cursor.turn is turn_named(ui, "c3")
    for key in (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN):  # with no tree, they walk too
        ui.key(key)
        assert not tree.cursor.node.is_on_main_line


def test_a_comment_and_marks_are_written_and_undone(ui):
    turn = turn_named(ui, "c5")
    ui.click(ui.move_cells[turn].center, pygame.BUTTON_RIGHT)
    ui.click(ui.screen.dialog.rows["Comment or mark this move…"].center)
    type_text(ui, "Sharp")
    ui.press("!")
    ui.press("+=")
    type_text(ui, " {play}")
    ui.key(pygame.K_RETURN)
    assert (turn.comment, turn.nags) == ("Sharp {play}", {1, 14, 22})
    ui.key(pygame.K_F2)
    type_text(ui, "dropped")
    ui.key(pygame.K_ESCAPE)
    ui.press("Undo")
    assert (turn.comment, turn.nags, ui.moves) == ("", {6, 22}, ["e4", "e5", "Nf3"])


def test_a_variation_is_promoted_and_deleted(ui):
    tree = ui.session.game_tree
    ui.click(ui.move_cells[turn_named(ui, "d4")].center)
    ui.choose("Make this the main line", menu="Edit")
    assert ui.moves == ["e4", "c5", "d4"]
    ui.key(pygame.K_PAGEUP)
    ui.key(pygame.K_DELETE)
    assert [turn.name for turn in tree.root.descendants()] == ["e4", "e5", "Nf3"]
    for _ in range(2):
        ui.key("z", pygame.KMOD_CTRL)
    assert (ui.moves, len(ui.move_cells)) == (["e4", "e5", "Nf3"], 6)
