import threading
from itertools import combinations
from unittest.mock import patch

import pygame
import pytest

from engines.algorithms.depth_first.runner import DepthFirstSearch
from engines.algorithms.depth_first.statistics import stats_of
from engines.catalog import GAMES
from gameui.controller.modes.status import hint_of, status_of
from gameui.desktop.regions import regions_for

ENDLESS = "mcts:trials=1000000000"
SIZES = [(896, 640), (1440, 900), (1100, 1400), (2560, 700), (3840, 2160)]


def status(ui):
    return status_of(ui.session.mode, "click").text


def test_a_click_drops_a_disc_and_the_ai_replies(open_window):
    ui = open_window()
    ui.hover(ui.square(2))
    assert ui.screen.board.scene().hovered == 2
    ui.click(ui.square(2))
    assert ui.moves == ["3"]
    assert ui.screen.board.scene().progress < 1
    ui.settle()
    assert ui.moves == ["3", str(ui.explorer.search.decision.move + 1)]


@pytest.mark.parametrize("opponent", ["human", ENDLESS])
def test_extra_clicks_drop_no_more_discs(open_window, opponent):
    ui = open_window(players=("human", opponent))
    ui.click(ui.square(3))
    for _ in range(4):
        ui.frame(seconds=0.1)
        ui.click(ui.square(3))
    if opponent != "human":
        ui.until(lambda: ui.session.mode.is_thinking)
        ui.click(ui.square(3))
    assert ui.moves == ["4"]


def test_a_key_counts_while_a_disc_is_falling_but_only_on_a_persons_turn(open_window):
    ui = open_window(players=("human", "human"))
    for column in "4453":
        ui.key(column)
    assert ui.moves == list("4453")
    ui = open_window(players=("human", "alphabeta:depth=1"))
    for column in "44":
        ui.key(column)
    assert ui.moves == ["4"]
    assert ui.screen.board.scene().progress < 1


def test_only_the_left_button_moves(open_window):
    ui = open_window()
    ui.click(ui.square(3), pygame.BUTTON_RIGHT)
    ui.wheel(ui.square(3), 1)
    assert ui.moves == []


def test_a_refused_move_says_why(open_window):
    ui = open_window(moves="111111")
    ui.key("1")
    assert (status(ui), len(ui.moves)) == ("Column 1 is full.", 6)


def test_the_end_says_who_won_and_why(open_window):
    ui = open_window("tictactoe", moves="a1 a2 b1 b2")
    ui.play("c1")
    ui.settle()
    ui.click(ui.square(8))
    assert (status(ui), len(ui.moves)) == ("X wins: three in a row.", 5)


def test_undo_goes_to_your_last_turn_and_redo_returns(open_window):
    ui = open_window()
    for column in "45":
        ui.key(column)
        ui.settle()
    played = ui.moves
    ui.press("Undo")
    assert ui.moves == played[:2]
    ui.key("z", pygame.KMOD_CTRL)
    assert ui.moves == []
    assert not ui.button("Undo").element.is_enabled
    ui.press("Redo")
    ui.key("y", pygame.KMOD_CTRL)
    ui.settle()
    assert ui.moves == played


def change_opponent(ui):
    ui.click(ui.screen.seats.rects[1].center)
    ui.press("You")
    ui.press("Done")


@pytest.mark.parametrize("opponent", [ENDLESS, "minimax:depth=14", "alphabeta:depth=1"])
@pytest.mark.parametrize(
    ("interrupt", "moves"),
    [
        (lambda ui: ui.press("New"), []),
        (lambda ui: ui.press("Undo"), []),
        (lambda ui: ui.press("Tic-tac-toe"), []),
        (change_opponent, ["4"]),
    ],
)
def test_an_interrupted_search_never_plays_its_move(open_window, opponent, interrupt, moves):
    ui = open_window(players=("human", opponent))
    ui.key("4")
    ui.until(lambda: ui.session.mode.is_thinking)
    interrupt(ui)
    ui.until(lambda: not any(thread.name == "search" for thread in threading.enumerate()))
    ui.settle()
    assert ui.moves == moves


@pytest.mark.parametrize("opponent", [ENDLESS, "minimax:depth=14"])
def test_the_window_lives_during_a_search_and_move_now_ends_it(open_window, opponent):
    ui = open_window(players=("human", opponent), moves="4")
    ui.until(lambda: ui.explorer.frame and ui.explorer.frame.snapshot.step > 100)
    ui.window.native.size = (1100, 700)
    ui.frame()
    assert ui.screen.ui.size == (1100, 700)
    assert ui.session.mode.is_thinking
    ui.press("Move now")
    ui.settle()
    assert len(ui.moves) == 2
    assert ui.explorer.search.decision.stopped_early


def test_closing_ends_every_thread(open_window):
    before = set(threading.enumerate())
    ui = open_window(players=(ENDLESS, "human"))
    ui.until(lambda: ui.explorer.frame)
    ui.frame(pygame.Event(pygame.QUIT))
    assert not ui.window.is_open
    ui.session.close()
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
        assert not thread.is_alive()


def test_a_hint_is_shown_and_not_played(open_window):
    ui = open_window("tictactoe", moves="a1 a2 b1 b2")
    ui.press("Hint")
    ui.settle()
    assert (status(ui), len(ui.moves), ui.screen.board.scene().hint) == ("Hint: play c1.", 4, 2)


def test_two_ais_can_be_paused_and_play_to_the_end(open_window):
    ui = open_window("tictactoe", players=("perfect", "alphabeta"))
    ui.until(lambda: len(ui.moves) == 2)
    ui.press("Pause")
    ui.settle()
    assert len(ui.moves) == 2
    ui.key(" ")
    ui.settle()
    assert status(ui) == "Draw: the board is full."


def test_an_error_in_a_search_is_shown_and_the_game_goes_on(open_window, monkeypatch):
    monkeypatch.setattr(DepthFirstSearch, "_decide", lambda *_: 1 / 0)
    ui = open_window(moves="4")
    ui.settle()
    assert (
        status(ui)
        == "A random move was played, because Alpha-beta failed: ZeroDivisionError: division by zero"
    )
    ui.key("1")
    assert len(ui.moves) == 3


def test_a_player_and_its_options_are_chosen_by_clicking(open_window):
    ui = open_window()
    ui.click(ui.screen.seats.rects[0].center)
    ui.press("Other players and options…")
    ui.press("MCTS")
    ui.press("Advanced")
    ui.press("mean")
    trials = ui.screen.dialog.layer.sliders[0].rect
    ui.drag(trials.center, trials.midleft)
    ui.settle()
    assert ui.moves == []
    ui.click((ui.square(6)[0], ui.screen.dialog.rect.bottom + 20))
    assert (ui.screen.dialog, ui.moves) == (None, [])
    ui.until(lambda: ui.moves)
    assert ui.explorer.search.decision.trials == 10
    assert ui.explorer.search.player.settings["final"] == "mean"


def test_a_typed_name_stays_text_and_is_no_shortcut(open_window):
    ui = open_window(moves="44")
    ui.click(ui.screen.seats.rects[0].center)
    ui.press("Other players and options…")
    entry = next(iter(ui.screen.dialog.layer._entries))
    ui.click(entry.rect.center)
    for letter in "<n>&t":
        ui.key(letter)
        ui.frame(pygame.Event(pygame.TEXTINPUT, text=letter))
    ui.frame()
    ui.key(pygame.K_RETURN)
    assert (ui.session.players[0].title, len(ui.moves), ui.explorer.visible) == ("<n>&t", 2, True)


def test_another_game_can_be_looked_at_without_losing_this_one(open_window):
    ui = open_window(moves="44")
    ui.press("Tic-tac-toe")
    assert (ui.session.game.name, ui.moves) == ("tictactoe", [])
    ui.press("Connect Four")
    assert ui.moves == ["4", "4"]


def test_an_idle_window_does_not_redraw(open_window):
    ui = open_window(moves="4")
    ui.settle()
    pygame.event.clear()
    with patch.object(ui.screen, "draw") as draw:
        ui.window.turn()
        assert draw.call_count == 0
        pygame.event.post(pygame.Event(pygame.WINDOWEXPOSED))
        ui.window.turn()
    assert draw.call_count == 1


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("dense", [False, True])
def test_clicks_hit_the_right_square_after_a_resize_and_at_200_percent(open_window, game, dense):
    ui = open_window(game, players=("human", "human"), size=(896, 640), dense=dense)
    for size in [(896, 640)] if dense else [(1900, 1100), (1024, 900)]:
        ui.window.native.size = size
        for _ in range(2):
            ui.settle()
            position = ui.session.game_tree.position
            name = position.after(position.moves[-1]).last_move_name
            ui.play(name)
            assert ui.moves[-1] == name
            ui.press("Thinking")
    ui.press("New")
    assert ui.moves == []


@pytest.mark.parametrize("size", SIZES)
def test_nothing_is_clipped_or_overlaps(open_window, size):
    ui = open_window(size=size)
    window = pygame.Rect((0, 0), size)
    for _ in range(2):
        regions = regions_for(ui.screen.ui.canvas, ui.explorer.visible)
        panels = [
            regions.toolbar,
            *regions.seats,
            regions.board,
            regions.moves,
            *filter(None, [regions.tree]),
        ]
        layer = ui.screen.layer
        widgets = [each.rect for each in layer.buttons if each.element.visible] + [
            each.rect for each in layer.sliders
        ]
        for rects in (panels, widgets):
            assert all(window.contains(rect) and rect.width > 0 for rect in rects)
            assert not any(one.colliderect(other) for one, other in combinations(rects, 2))
        for key in "?o":
            ui.key(key)
            assert window.contains(ui.screen.dialog.rect)
            ui.key(pygame.K_ESCAPE)
        ui.key("t")


@pytest.mark.parametrize("game", GAMES)
def test_a_click_in_the_frame_that_changes_the_game_does_nothing(open_window, game):
    ui = open_window(game, players=("human", "human"))
    click = pygame.Event(pygame.MOUSEBUTTONDOWN, pos=ui.screen.board.area.center, button=1)
    ui.frame(pygame.Event(pygame.KEYDOWN, key=pygame.K_g, unicode="g", mod=0), click)
    assert (ui.session.game.name != game, ui.moves, ui.session.mode.picker.clicks) == (True, [], ())


def test_a_tree_that_cannot_be_read_holds_up_neither_a_move_nor_a_hint(open_window, monkeypatch):
    monkeypatch.setattr(DepthFirstSearch, "snapshot", lambda *_: 1 / 0)
    ui = open_window("tictactoe", moves="a1")
    ui.settle()
    assert len(ui.moves) == 2
    assert status(ui).startswith("That tree cannot be shown")
    ui.press("Hint")
    ui.settle()
    assert hint_of(ui.session.mode) is not None


def test_each_game_has_its_own_way_up(open_window):
    ui = open_window("checkers")
    ui.key("x")
    ui.press("Chess")
    assert not ui.screen.board.scene().flipped
    ui.press("Checkers")
    assert ui.screen.board.scene().flipped


def test_a_preview_takes_the_place_of_an_old_refusal(open_window):
    ui = open_window(moves="4")
    ui.settle()
    ui.session.notices.refuse("Not there.")
    ui.frame()
    assert ui.session.notices.current
    ui.key(pygame.K_DOWN)
    ui.settle()
    assert ui.screen.board.preview and not ui.session.notices.current


def test_the_board_and_the_cards_show_scores_in_the_same_units(open_window):
    ui = open_window(moves="44")
    ui.session.mode.show_search(ui.session.players[1])
    ui.settle()
    ui.key("r")
    shown = {rating.move: rating.text for rating in ui.screen.board.scene().ratings}
    assert shown == {node.path[0]: stats_of(node).score.text(raw=True) for node in ui.node().children}


def test_a_piece_dragged_off_the_board_stays_in_sight(open_window):
    ui = open_window("chess", ("human", "human"))
    ui.mouse(pygame.MOUSEBUTTONDOWN, ui.square(6), button=pygame.BUTTON_LEFT)
    ui.hover((1400, 880))
    assert ui.screen.board.area.collidepoint(ui.screen.board.scene().dragged_to)
