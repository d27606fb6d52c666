"""Everything can be done without the mouse."""

import pygame
import pytest

from engines.catalog import GAMES
from gameui.controller.playback import PACES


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
    position = ui.session.match.position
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
    position = ui.session.match.position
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
