"""What a newcomer meets: few controls, a large board, a named level and a search on the map."""

import pygame
import pytest

from engines.catalog import GAMES, game_named, player_named
from engines.runtime.kernels import plain_kernel
from gameui.controller.play.open_games import default_players
from gameui.desktop.toolkit.widgets import TIP_DELAY
from gameui.render.boards import view_for
from gameui.render.boards.chess import Layout
from gameui.render.boards.connect4 import Grid
from gameui.render.boards.view import Scene

SMALL = (1024, 640)


@pytest.fixture
def begin(open_window):
    def begin_one(*arguments, **options):
        ui = open_window(*arguments, tab="Map", **options)
        assert ui.explorer.search is None and ui.session.searches.example is None
        ui.window.begin()
        return ui

    return begin_one


def toolbar_of(ui):
    bottom = ui.screen.seats.rects[0].top
    shown = [each for each in ui.screen.layer.buttons if each.element.visible and each.rect.bottom <= bottom]
    return [each.label for each in sorted(shown, key=lambda each: each.rect.left)]


def test_even_the_smallest_toolbar_has_the_five_games_and_shows_redo_only_when_it_applies(open_window):
    ui = open_window(players=("human", "human"), size=SMALL)
    actions = ["New", "Undo", "Hint", "Analyse", "Thinking", "Learn", "Menu"]
    assert toolbar_of(ui) == [*GAMES.values(), *actions]
    ui.play("4")
    ui.press("Undo")
    assert toolbar_of(ui) == [*GAMES.values(), "Redo", *actions]
    ui.choose("Textbook trees")
    assert ui.screen.editor_panel


def test_the_board_is_large_and_gives_the_tree_room_only_for_stepping(open_window):
    ui = open_window(all_controls=False)
    assert Grid.within(ui.screen.board.area).face.width >= 620
    ui.explorer.shows_transport = True
    ui.frame()
    assert Grid.within(ui.screen.board.area).face.width >= 480
    assert ui.screen.board.area.right < 0.42 * 1440
    small = open_window("chess", size=SMALL, all_controls=False)
    assert Layout.within(small.screen.board.area, False).board.rect.width >= 400


@pytest.mark.parametrize("name", GAMES)
def test_every_game_starts_at_a_named_level_and_has_its_rules(name):
    game = game_named(name)
    assert default_players(game)[1].level and game.how_to_play


@pytest.mark.parametrize("seed", range(2))
def test_the_backgammon_opponent_makes_the_five_point_with_an_opening_three_one(seed):
    game = game_named("backgammon")
    position = game.play_moves(game.start(), "31")
    move = player_named(game.opponent, game).search(position, seed, plain_kernel).run().move
    assert game.write_move(position, move) == "8/5 6/5"


def test_an_example_search_is_on_the_map_until_a_move_is_played(begin):
    ui = begin()
    ui.settle()
    search, scene = ui.explorer.search, ui.screen.board.scene()
    assert (search.player, search.position) == (ui.session.players[1], ui.session.game_tree.position)
    assert search.decision and "had your move" in " ".join(ui.screen.tree.tab.titles)
    assert (ui.moves, scene.ratings, scene.hint, scene.line) == ([], (), None, ())
    assert ui.button("Hint").enabled
    ui.play("4")
    assert ui.explorer.search is not search
    ui.settle()
    assert not ui.explorer.search.is_example
    assert ui.screen.board.scene().ratings == ()  # on the person's turn they would read as advice


def test_a_long_example_neither_holds_up_a_move_nor_outlives_its_player(begin):
    ui = begin(players=("human", "minimax:depth=12"))
    ui.until(lambda: ui.explorer.search)
    other = player_named("alphabeta:depth=11", ui.session.game)
    ui.session.mode.set_player(1, other)
    ui.until(lambda: ui.explorer.search and ui.explorer.search.player == other)
    ui.play("4")
    assert (ui.moves, ui.session.searches.example) == (["4"], None)


def test_an_example_does_not_change_the_game(begin, open_window):
    games = []
    for start in (begin, open_window):
        ui = start(players=("human", "mcts:trials=30"))
        ui.settle()
        ui.play("4")
        ui.settle()
        games.append((ui.moves, ui.explorer.search.seed))
    assert games[0] == games[1]


def test_the_arrows_swap_sides_and_the_computer_then_moves(open_window):
    ui = open_window()
    ui.press("swap")
    ui.settle()
    assert ([player.is_human for player in ui.session.players], len(ui.moves)) == ([False, True], 1)


def test_the_buttons_of_the_move_list_go_back_and_forward(open_window):
    ui = open_window(players=("human", "human"), moves="4 4 3")
    tree = ui.session.game_tree
    assert not ui.button("later").enabled
    ui.press("earlier")
    ui.press("earlier")
    assert tree.cursor.turn is tree.turns[0]
    ui.press("earlier")
    assert ui.screen.shown_position.previous is None and not ui.button("earlier").enabled
    ui.press("later")
    ui.press("later")
    ui.press("later")
    assert tree.cursor.turn is None


def test_the_chart_follows_a_review(open_window):
    ui = open_window("tictactoe", ("human", "human"), "b2 b1 a1")
    assert ui.screen.chart.chart.plot is None
    ui.key("r", pygame.KMOD_CTRL)
    ui.settle()
    assert [each.y for each in ui.screen.chart.chart.plot.lines[0].samples] == [0, 1, 1]


def test_a_tip_does_not_come_back_after_a_click_that_rebuilds_the_screen(open_window, monkeypatch):
    ui, tips = open_window(), []
    ui.press("Thinking")
    monkeypatch.setattr(ui.screen.layer, "draw_tip_of", tips.append)
    for _ in range(3):
        ui.frame(seconds=TIP_DELAY)
    assert tips == []


def test_a_backgammon_play_is_also_given_in_the_numbers_on_the_board():
    game = game_named("backgammon")
    position = game.play_moves(game.start(), "31 8/5 6/5 22 6/4(2) 13/11(2) 65")
    assert "12/14(2) 19/21(2)" in view_for(game).caption_for(Scene(position))
