import pygame
import pytest

from engines.catalog import game_named, opponents_for
from gameui.desktop.dialogs.player import PlayerDialog
from gameui.desktop.regions import regions_for, scale_for
from gameui.render import colours
from gameui.render.canvas import Canvas


def words(ui):
    bar = ui.screen.result
    return bar.result and bar.lines(bar.result, room=1000)


def test_a_win_is_told_once_the_disc_has_landed_and_a_rematch_swaps_sides(open_window):
    ui = open_window("connect4", ("human", "easy"), "445566")
    ui.play("7")
    assert words(ui) is None
    ui.settle()
    assert words(ui) == ("You win: four in a row", "Score: You 1, Easy 0")
    ui.press("Rematch")
    assert (words(ui), [each.title for each in ui.session.players]) == (None, ["Easy", "You"])


@pytest.mark.parametrize(("players", "is_won"), [(("human", "random"), True), (("random", "human"), False)])
def test_only_a_persons_win_is_green(open_window, players, is_won):
    ui = open_window("tictactoe", players, "a1 b1 a2 b2 a3")
    ui.settle()
    edge = ui.window.native.get_surface().get_at(ui.screen.result.rect.midtop)
    assert (edge == pygame.Color(colours.BEST)) == is_won


def test_resigning_ends_the_game_until_it_is_undone(open_window):
    ui = open_window(moves="44")
    ui.press("Resign")
    ui.settle()
    assert words(ui)[0] == "You lose: Red resigned"
    ui.click(ui.square(0))
    ui.press("Undo")
    assert (words(ui), ui.moves) == (None, ["4", "4"])


def test_two_clicks_choose_a_level_and_a_side(open_window):
    ui = open_window("tictactoe", ("human:name=Ann", "easy"))
    strongest = opponents_for(ui.session.game)[-1]
    ui.click(ui.screen.seats.rects[1].center)
    ui.click(ui.screen.dialog.choices[strongest.title, 1].rect.center)
    assert ui.screen.dialog is None
    assert [each.title for each in ui.session.players] == [strongest.title, "Ann"]


def test_the_seat_of_an_algorithm_opens_its_options(open_window):
    ui = open_window()
    ui.click(ui.screen.seats.rects[1].center)
    assert isinstance(ui.screen.dialog, PlayerDialog)


@pytest.mark.parametrize(
    ("name", "moves", "lines"),
    [
        ("tictactoe", "a1 b1 a2 b2 a3", [(0, 3, 6)]),
        ("connect4", "1122334", [(0, 7, 14, 21)]),
        ("chess", "f3 e5 g4 Qh4", [(31, 4)]),
        ("chess", "e4 f5 Qh5", []),  # only a check
    ],
)
def test_a_game_says_which_squares_won_it(name, moves, lines):
    game = game_named(name)
    assert game.winning_lines(game.play_moves(game.start(), moves)) == lines


@pytest.mark.parametrize("size", [(1024, 640), (1280, 720), (1440, 900), (1920, 1080)])
def test_the_board_has_the_largest_panel_and_the_moves_have_room(size):
    canvas = Canvas(pygame.Surface(size), scale_for(size, 1))
    regions, alone = regions_for(canvas, tree_visible=True), regions_for(canvas, tree_visible=False)
    board, tree, moves = regions.board, regions.tree, regions.moves
    assert board.width * board.height > tree.width * tree.height
    assert min(moves.size) >= canvas.px(200 if moves.height > moves.width else 120)
    assert alone.board.height > 0.88 * size[1] and alone.board.width > 0.7 * size[0]


def test_the_result_bar_leads_to_the_analysis_board_and_back(open_window):
    ui = open_window("tictactoe", ("human", "easy"), "a1 b1 a2 b2 c3 b3")
    ui.settle()
    bar = ui.screen.result.rect
    button = next(
        each for each in ui.screen.layer.buttons if each.label == "Analyse" and bar.contains(each.rect)
    )
    ui.click(button.rect.center)
    assert ui.session.is_analysing
    ui.key("k")
    ui.settle()
    assert words(ui)[0] == "You lose: three in a row"


@pytest.mark.parametrize(("result", "headline"), [("0-1", "Black wins"), ("1/2-1/2", "Draw"), ("*", None)])
def test_a_files_result_has_the_bar_until_the_game_goes_on(open_window, tmp_path, result, headline):
    ui, path = open_window("chess", ("human", "human")), tmp_path / "game.pgn"
    path.write_text(f'[Result "{result}"]\n\n1. e4 e5 {result}\n')
    ui.frame(pygame.Event(pygame.DROPFILE, file=str(path)))
    ui.until(lambda: ui.session.game_tree.turns)
    ui.settle()
    assert (ui.screen.result.stated or [None])[0] == headline
    ui.play("Nf3")
    ui.settle()
    assert ui.screen.result.stated is None
