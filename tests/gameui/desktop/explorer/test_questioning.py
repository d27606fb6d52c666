"""Stepping, previews, revealing and playing from a node, in the window."""

import pygame
import pytest

from engines.algorithms.depth_first.statistics import stats_of
from engines.algorithms.mcts.snapshot import Phase
from engines.catalog import GAMES
from tests.gameui.desktop.explorer.test_tree import A2, B1

C2 = 5


@pytest.fixture
def late_game(open_window):
    ui = open_window("tictactoe", ("human", "alphabeta"), moves="a1 b2 b3 c3 c1")
    ui.settle()
    return ui


def lit_line(ui):
    listing = ui.screen.tree.tab.inspector.listing
    return listing.lines[listing.lit]


def test_the_cut_button_goes_to_a_cut_with_the_board_and_the_code(late_game):
    ui = late_game
    ui.press("First cut")
    ui.settle()
    node = ui.explorer.selected_slot.node
    assert stats_of(node).cut
    assert ui.screen.board.scene().position is node.position
    assert ui.screen.tree.tab.inspector.shows_code
    assert "break" in lit_line(ui)


def test_reveal_searches_the_ghosts_of_the_selected_node(late_game):
    ui = late_game
    assert not ui.button("Reveal").element.is_enabled
    ui.click(ui.card(A2).center)
    ui.settle()
    ui.press("Reveal")
    ui.settle()
    assert [child.revealed for child in ui.node(A2).children] == [False, True, True]
    assert stats_of(ui.node(A2)).score.text() == "≤ −9"
    assert ui.screen.tree.tab.inspector.description.title == "Could c2 have mattered?"


def test_analysing_a_node_keeps_the_game_to_come_back_to(late_game):
    ui, match = late_game, late_game.session.game_tree
    ui.click(ui.card(A2).center)
    ui.settle()
    ui.press("Analyse this")
    ui.settle()
    assert ui.moves[-2:] == ["c1", "a2"]
    ui.play("b1")
    ui.settle()
    assert ui.session.game_tree.position.is_over and ui.session.is_analysing
    ui.press("Back to the game")
    assert ui.session.game_tree is match
    assert ui.moves[-1] == "b1"


def test_a_click_on_a_preview_returns_to_the_game_and_makes_no_move(late_game):
    ui, moves = late_game, late_game.moves
    ui.click(ui.card(A2, B1).center)
    ui.hover((0, 0))
    ui.settle()
    assert ui.screen.board.scene().position.is_over
    ui.click(ui.square(C2))
    assert (ui.moves, ui.screen.board.scene().position) == (moves, ui.session.game_tree.position)


def test_a_leaf_marks_the_cells_of_the_term_under_the_mouse(open_window):
    ui = open_window(players=("human", "minimax:depth=1"), moves="4 4 5")
    ui.settle()
    ui.key(pygame.K_DOWN)
    ui.settle()
    inspector = ui.screen.tree.tab.inspector
    ui.hover((inspector.side.centerx, inspector.side.top + 40))
    ui.settle()
    assert ui.screen.board.scene().marked == inspector.description.terms[0].cells
    assert any(ui.screen.board.scene().marked)


@pytest.mark.parametrize("game", GAMES)
def test_a_trial_is_four_steps_and_its_playout_is_played_on_the_board(open_window, game):
    ui = open_window(game, ("mcts:trials=3,cutoff=6", "human"))
    ui.settle()
    ui.press("First trial")
    phases = Phase.SELECT, Phase.EXPAND, Phase.PLAY_OUT, Phase.BACK_UP
    for phase, word in zip(phases, ("select", "expand", "playout", "back up"), strict=True):
        ui.press("step")
        ui.until(lambda phase=phase: ui.explorer.frame.snapshot.now.phase is phase)
        now = ui.explorer.frame.snapshot.now
        if phase is Phase.PLAY_OUT:
            ui.until(lambda: ui.session.preview.shown.caption.startswith("Playout:"))
        if phase is not Phase.BACK_UP:
            way = ui.screen.board.scene().position.lineage()[len(ui.explorer.search.position.lineage()) :]
            assert tuple(each.last_move for each in way) == now.path + now.playout
        ui.settle()
        assert now.trial == 2 and word in lit_line(ui)
        if now.playout:  # a pause must not leave its end on the board
            assert ui.screen.board.scene().position is ui.session.game_tree.position
    assert now.playout
