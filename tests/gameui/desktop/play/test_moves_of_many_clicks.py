"""Checkers, backgammon and chess in the window."""

import pygame
import pytest

from engines.algorithms.depth_first.statistics import stats_of
from gameui.controller.modes.status import status_of
from tests.gameui.desktop.driver import clicks_for

PEOPLE = ("human", "human")
DOUBLE_JUMP = "B:W14,23,30:B5,9"


def clicks_of(ui, name):
    position = ui.session.game_tree.position
    return clicks_for(position, position.game.read_move(position, name))


def test_a_piece_can_be_dragged(open_window):
    ui = open_window("chess", PEOPLE)
    ui.drag(*map(ui.square, clicks_of(ui, "Nf3")))
    assert ui.moves == ["Nf3"]


def test_another_piece_can_be_picked_up_and_a_second_click_puts_it_down(open_window):
    ui = open_window("chess", PEOPLE)
    (knight, _), (pawn, target) = clicks_of(ui, "Nf3"), clicks_of(ui, "e4")
    ui.click(ui.square(knight))
    ui.click(ui.square(pawn))
    assert ui.screen.board.scene().clicks == (pawn,)
    assert target in ui.screen.board.scene().targets
    ui.click(ui.square(pawn))
    assert ui.screen.board.scene().clicks == ()


@pytest.mark.parametrize("flips", [0, 1])
def test_promotion_asks_on_a_board_either_way_round(open_window, flips):
    ui = open_window("chess", PEOPLE, position="4k3/1P6/8/8/8/8/7P/4K3 w - - 0 1")
    for _ in range(flips):
        ui.press("flip")
    *squares, knight = clicks_of(ui, "b8=N")
    ui.drag(*map(ui.square, squares))
    assert (ui.moves, len(ui.screen.board.scene().targets)) == ([], 4)
    ui.click(ui.square(knight))
    assert (ui.moves, ui.screen.board.scene().flipped) == (["b8=N"], bool(flips))


def test_a_multi_jump_goes_hop_by_hop_and_can_be_taken_back(open_window):
    ui = open_window("checkers", PEOPLE, position=DOUBLE_JUMP)
    start, first_hop, _ = clicks_of(ui, "9x18x27")
    ui.drag(ui.square(start), ui.square(first_hop))
    assert (ui.moves, ui.screen.board.scene().clicks) == ([], (start, first_hop))
    ui.click(ui.square(first_hop), pygame.BUTTON_RIGHT)
    assert ui.screen.board.scene().clicks == ()
    ui.play("9x18x27")
    assert ui.moves == ["9x18x27"]


def test_a_backgammon_turn_counts_only_once_it_is_confirmed(open_window):
    ui = open_window("backgammon", PEOPLE, position="4HPwATDgc/ABMA 31")
    *steps, _confirm = clicks_of(ui, "8/5 6/5")
    for square in steps:
        ui.click(ui.square(square))
    ui.press("Undo")
    assert (ui.moves, len(ui.screen.board.scene().clicks)) == ([], 2)
    for square in steps[2:]:
        ui.click(ui.square(square))
    ui.key("c")
    assert ui.moves == ["8/5 6/5"]
    rolled = ui.session.game_tree.position.text
    ui.press("Undo")
    ui.press("Redo")
    assert ui.session.game_tree.position.text == rolled


def test_a_clicked_checker_slides_and_a_dragged_one_is_already_there(open_window):
    ui = open_window("backgammon", PEOPLE, position="4HPwATDgc/ABMA 31")
    ui.settle()
    ui.click(ui.square(8))
    ui.click(ui.square(5))
    ui.frame(seconds=0.04)
    assert 0 < ui.screen.board.scene().click_progress < 1
    assert not ui.window.is_idle
    ui.drag(ui.square(6), ui.square(5))
    assert (ui.screen.board.scene().clicks, ui.screen.board.scene().click_progress) == ((8, 5, 6, 5), 1)
    ui.click(ui.square(5), pygame.BUTTON_RIGHT)
    assert (ui.screen.board.scene().clicks, ui.screen.board.scene().click_progress) == ((8, 5), 1)


def test_a_turn_with_no_move_passes_visibly(open_window):
    ui = open_window("backgammon", PEOPLE, position="4OvgASTCM/gAWA 66")
    assert "cannot move" in status_of(ui.session.mode, "").text
    assert ui.moves == []
    ui.until(lambda: ui.moves)
    assert ui.moves == ["pass"]


def test_many_siblings_show_as_the_best_few_until_asked_for(open_window):
    ui = open_window("chess", ("alphabeta:depth=1", "human"))
    ui.settle()
    drawing = ui.screen.tree.tab.view.drawing
    *shown, more = drawing.layout.rows[1]
    assert (len(shown), more.hidden) == (6, 14)
    assert any(slot.node.on_best_line for slot in shown)
    ui.click(drawing.card_rect(more).center)
    ui.settle()
    assert len(drawing.layout.rows[1]) == 20


def test_a_click_on_a_depth_shows_the_tree_that_it_left(open_window):
    ui = open_window(players=("deepening:depth=4", "human"))
    ui.settle()
    table = ui.screen.tree.tab.inspector.depths
    for depth in (2, 4):
        report, row = table.reports[depth - 1], table.list.rows[depth - 1]
        ui.click(row.center)
        ui.settle()
        assert (ui.explorer.frame.snapshot.depth, stats_of(ui.node()).score) == (depth, report.score)
