"""Everything can be done without the mouse."""

import pygame
import pytest

from engines.catalog import GAMES
from gameui.controller.explorer.playback import PACES
from gameui.desktop.toolkit.entry import Entry


def type_text(ui, text):
    ui.frame(pygame.Event(pygame.TEXTINPUT, text=text))


def go_to(ui, is_wanted, first=pygame.K_F6):
    screen = ui.screen
    ui.key(first)
    for _ in range(80):
        if is_wanted(screen.ui.focus.widget(screen.dialog, (screen.dialog or screen).layer)):
            return
        ui.key(pygame.K_TAB)
    pytest.fail("Tab never got there")


def labelled(label):
    return lambda widget: getattr(widget, "label", "") == label


@pytest.mark.parametrize("game", GAMES)
def test_a_move_is_typed_or_picked(open_window, game):
    ui = open_window(game, ("human", "human"))
    position = ui.session.game_tree.position
    name = position.after(position.moves[-1]).last_move_name
    ui.key("y")
    type_text(ui, "y")  # a real key sends this too
    assert len(ui.screen.dialog.offered) == len(position.moves)
    type_text(ui, "zz")
    ui.key(pygame.K_RETURN)
    assert "zz" in ui.screen.dialog.error
    ui.key("a", pygame.KMOD_CTRL)
    type_text(ui, name.upper())
    ui.key(pygame.K_RETURN)
    position = ui.session.game_tree.position
    ui.key("y")
    ui.key(pygame.K_DOWN)
    ui.key(pygame.K_RETURN)
    assert ui.moves == [name, position.after(position.moves[0]).last_move_name]
    assert ui.screen.dialog is None


def test_the_screen_s_buttons_and_sliders_are_reached(open_window):
    ui = open_window(players=("human", "human"), moves="4")
    go_to(ui, labelled("Undo"))
    ui.key(pygame.K_RETURN)
    assert ui.moves == []
    pace = PACES.index(ui.explorer.playback.pace)
    go_to(ui, lambda widget: "How fast" in widget.tip)
    ui.key(pygame.K_LEFT)
    assert PACES.index(ui.explorer.playback.pace) == pace - 1


def test_a_player_is_chosen_and_tuned(open_window):
    ui = open_window(players=("human", "human"))
    ui.key("o")
    go_to(ui, labelled("Minimax"), first=pygame.K_TAB)
    ui.key(" ")
    depth = ui.session.players[1].settings["depth"]
    go_to(ui, lambda widget: widget in ui.screen.dialog.layer.sliders, first=pygame.K_TAB)
    ui.key(pygame.K_LEFT)
    ui.key(pygame.K_ESCAPE)
    assert (ui.session.players[1].settings["depth"], ui.screen.dialog) == (depth - 1, None)


def strike(ui, keys):
    for key in keys:
        ui.key(key)
        type_text(ui, key)
        ui.frame(pygame.Event(pygame.KEYUP, key=ord(key), mod=0))


def test_the_key_that_enters_a_box_is_not_typed_there_and_tab_leads_out_of_it(open_window):
    ui = open_window(players=("human:name=Ann", "human"))
    ui.key("p")
    go_to(ui, lambda widget: isinstance(widget, Entry), first=pygame.K_TAB)
    strike(ui, " ")
    assert ui.session.players[0].title == "Ann"
    strike(ui, "bo")
    ui.key(pygame.K_TAB)
    strike(ui, " ")
    assert (ui.session.players[0].title, ui.screen.dialog) == ("bo", None)


def test_tab_carries_the_typing_from_box_to_box(open_window):
    ui = open_window()
    ui.choose("Match lab")
    strike(ui, "n12")
    ui.key(pygame.K_TAB)
    strike(ui, "3")
    assert list(ui.screen.lab.typed.values()) == ["12", "3", "1"]
    for key in (pygame.K_TAB, pygame.K_TAB, "w"):
        ui.key(key)
    assert ui.screen.ui.focus.widget(ui.screen.dialog, ui.screen.dialog.layer) is None


def test_tab_turns_the_help_page_every_time(open_window):
    ui, pages = open_window(), []
    ui.key("?")
    for _ in range(3):
        ui.key(pygame.K_TAB)
        pages.append(ui.screen.dialog.page)
    assert pages == ["Keys", "Reading the tree", "How to play"]
