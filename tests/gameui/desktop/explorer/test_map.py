"""The map in the window, worked as a person would."""

import pygame
import pytest

from engines.catalog import GAMES
from gameui.controller.storage.preferences import THEME
from gameui.desktop import appearance
from gameui.render import colours


@pytest.fixture
def ui(open_window):
    driver = open_window("connect4", ("human", "alphabeta:depth=4"), moves="4 4 4 3 3", tab="Map")
    driver.settle()
    return driver


def map_in(ui):
    return ui.screen.tree.tab.view


def point_of(ui, *path):
    return map_in(ui).rect_of(path).center


def on_show(ui):
    return map_in(ui).picture.geometry.tree.path


def press(ui, *keys):
    for key in keys:
        ui.key(key)
        ui.settle()


def test_pointing_shows_a_branchs_board_and_a_click_says_why(ui):
    picture = map_in(ui).picture
    ui.hover(point_of(ui, 5, 3))
    ui.settle()
    assert ui.screen.board.previewed.position.text == "4443364"
    ui.click(point_of(ui, 5, 3))
    ui.settle()
    assert ui.explorer.selected == (5, 3) and ui.explorer.selected_slot.node.is_unsearched
    assert map_in(ui).description.text
    assert map_in(ui).picture.geometry.tree.counts == picture.geometry.tree.counts


def test_a_double_click_goes_into_a_branch_and_the_trail_leads_back(ui, monkeypatch):
    monkeypatch.setattr("gameui.desktop.toolkit.double_click.DOUBLE_CLICK_SECONDS", 1000)
    point = point_of(ui, 0, 1)
    ui.click(point)
    ui.click(point)
    ui.settle()
    assert on_show(ui) == (0, 1)
    assert [card.node.path for card in map_in(ui).picture.geometry.cards] == [
        (0, 1, move) for move in range(7)
    ]
    ui.click(map_in(ui).marks.trail[1][2].center)
    ui.settle()
    assert on_show(ui) == (0,)


def test_the_wheel_goes_one_ply_in_and_out(ui):
    for notches, path in [(1, (2,)), (-1, ())]:
        ui.wheel(point_of(ui, 2, 0), notches)
        ui.settle()
        assert on_show(ui) == path


def test_the_keyboard_reaches_a_single_leaf_and_comes_back(ui):
    line = ui.explorer.search.decision.line
    press(ui, *[pygame.K_DOWN] * len(line), pygame.K_RETURN)
    assert (ui.explorer.selected, on_show(ui)) == (line, line[:-1])
    press(ui, pygame.K_UP, pygame.K_UP)
    assert on_show(ui) == line[:2]
    press(ui, "-")
    assert on_show(ui) == line[:1]
    press(ui, "f", pygame.K_UP, pygame.K_LEFT)
    assert (on_show(ui), ui.explorer.selected) == ((), (max(0, line[0] - 1),))


def test_cards_have_the_same_selection(ui):
    ui.click(point_of(ui, 1, 2))
    ui.press("Cards")
    ui.settle()
    assert ui.explorer.selected_slot.node.path == (1, 2) and ui.explorer.frame.picture is None


def test_widths_can_follow_the_nodes_searched(ui):
    press(ui, "w")
    level = map_in(ui).picture.geometry.tree.levels[0]
    assert level.share == pytest.approx(level.work / level.work.sum())


@pytest.mark.parametrize("player", ["alphabeta:depth=3", "mcts30"])
def test_each_step_shows_only_what_was_known_then(open_window, player):
    ui = open_window("connect4", ("human", player), moves="4", tab="Map")
    ui.settle()
    press(ui, pygame.K_HOME)
    for step in range(2, 26):
        press(ui, ".")
        nodes = sum(count.nodes for count in map_in(ui).picture.geometry.tree.counts)
        assert ui.explorer.frame.snapshot.step == step
        assert nodes == (step + 2) // 4 if "mcts" in player else step // 2 <= nodes + 1 <= step


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_a_map_in_a_small_window(open_window, game):
    ui = open_window(game, ("mcts:trials=12", "mcts:trials=12"), size=(1024, 640), tab="Map")
    ui.until(lambda: map_in(ui).picture and map_in(ui).picture.geometry.cards)
    ui.frame()
    assert ui.screen.dialog is None and ui.explorer.viewer.error is None


def test_a_cut_too_fine_for_the_map_is_shown_close_up(ui, monkeypatch):
    shown = []
    monkeypatch.setattr(
        "gameui.desktop.explorer.map.marks.draw_close_up",
        lambda _canvas, _room, node, *_, **__: shown.append(node),
    )
    press(ui, pygame.K_HOME, "/")
    assert shown[-1].path == ui.explorer.frame.snapshot.now.path
    assert shown[-1].children[-1].is_unsearched


@pytest.mark.parametrize("tab", ["Map", "Compare"])
def test_a_new_theme_paints_the_branches_again(open_window, tab):
    ui = open_window("tictactoe", ("human", "alphabeta"), moves="a1 b2 b3 c3 c1", tab=tab)
    ui.settle()
    appearance.choose(THEME, "light")
    try:
        ui.settle()
        explorer = ui.explorer if tab == "Map" else ui.screen.comparison.race.explorer(0)
        assert explorer.frame.picture.branches.get_at((0, 0)) == pygame.Color(colours.PANEL)
    finally:
        appearance.choose(THEME, "dark")


def test_the_first_step_does_not_name_the_root_after_the_game_s_last_move(ui):
    press(ui, pygame.K_HOME)
    assert map_in(ui).description.title == "Enter the root"


def test_a_cited_node_without_a_tag_gets_no_empty_label(ui):
    marks, surface = map_in(ui).marks, ui.window.native.get_surface()
    before = surface.get_buffer().raw
    marks.draw_citation((0,), "")
    assert surface.get_buffer().raw == before
    marks.draw_citation((0,), "set α")
    assert surface.get_buffer().raw != before


@pytest.mark.parametrize("size", [(1024, 640), (1280, 720)])
def test_details_in_a_low_window_leave_the_map_its_height(open_window, size):
    ui = open_window(
        "tictactoe", ("human", "alphabeta"), "a1 b2 a2", size=size, tab="Map", all_controls=False
    )
    ui.settle()
    heights = {}
    for _ in range(2):
        heights[ui.explorer.shows_details] = ui.screen.tree.tab.map.size.height
        ui.press("Details")
        ui.settle()
    assert heights[True] >= heights[False]
