"""Plug-in games, players and evaluations in the window."""

from itertools import product
from pathlib import Path

import pygame
import pytest

from gameui.controller.explorer.playback import INSTANT
from gameui.controller.modes.status import status_of
from gameui.render import fonts
from gameui.render.boards.plugin.buttons import digit_keys
from gameui.render.boards.plugin.text import MAX_COLUMNS, MAX_ROWS, grid_of
from gameui.render.boards.plugin.view import last_moves_of, text_of
from gameui.render.canvas import Canvas

EXAMPLES = Path(__file__).parents[4] / "examples"
PEOPLE = ("human", "human")

# A race to 30. Each method fails from the moment that its name is put in `failing`.
FRAGILE = """\
from engines import CHANCE, Game

class Fragile(Game):
    def __init__(self):
        self.failing, self.failures = "", 0
    def check(self, method):
        if method == self.failing:
            self.failures += 1
            raise RuntimeError(f"{method} gave way")
    def start(self):
        return self.check("start") or (0, 0)
    def to_move(self, state):
        return self.check("to_move") or (CHANCE if state[1] % 2 else state[1] // 2 % 2)
    def moves(self, state):
        return self.check("moves") or [1, 2]
    def chances(self, state):
        return self.check("chances") or [(1, 0.5), (2, 0.5)]
    def play(self, state, move):
        return self.check("play") or (state[0] + move, state[1] + 1)
    def winner(self, state):
        return self.check("winner") or (0 if state[0] >= 30 else None)
    def evaluate(self, state):
        return self.check("evaluate") or state[0] / 40
    def show(self, state):
        return self.check("show") or "#" * state[0]
"""
COUNTING = """\
from engines import Game

class Counting(Game):
    players = {players}
    def start(self): return ()
    def to_move(self, state): return len(state) % self.players
    def moves(self, state): return {moves}
    def play(self, state, move): return (*state, move)
    def winner(self, state): return 0 if len(state) == 7 else None
    def show(self, state): return {text}
"""


@pytest.fixture
def counting(tmp_path):
    def write(players=2, moves="['a', 'b']", text="str(state)"):
        path = tmp_path / "counting.py"
        path.write_text(COUNTING.format(players=players, moves=moves, text=text))
        return str(path)

    return write


@pytest.fixture
def fragile(open_window, tmp_path):
    (tmp_path / "fragile.py").write_text(FRAGILE)
    ui = open_window(str(tmp_path / "fragile.py"), ("human", "alphabeta:depth=2"), "1 1", size=(896, 640))
    ui.explorer.playback.pace = INSTANT
    return ui


def status(ui):
    return status_of(ui.session.mode, "click").text


def play(ui, *names):
    for name in names:
        ui.until(lambda: ui.screen.board.scene().targets)
        ui.play(name)
    ui.frame()


def test_a_plugin_is_played_by_mouse_and_keys_and_stays_in_the_toolbar(open_window):
    ui = open_window(str(EXAMPLES / "nim.py"), PEOPLE)
    play(ui, "c5")
    ui.settle()
    ui.key("2")
    ui.settle()
    for key in (pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_RETURN):
        ui.key(key, pygame.KMOD_SHIFT)
    assert ui.moves == ["c5", "a2", "b2"]
    ui.key("g")
    assert ui.session.game.name == "tree"
    ui.press("Chess")
    ui.key("g")
    assert (ui.button("Nim").lit, ui.moves) == (True, ["c5", "a2", "b2"])


def test_the_best_line_is_numbered_under_a_plugins_board(open_window, counting, written):
    ui = open_window(counting(moves="[f'm{len(state)}', 'other']"), ("minimax:depth=3", "human"))
    ui.settle()
    ui.session.preview.show_best_line()
    ui.settle()
    written.clear()
    ui.frame()
    assert "1 m0 2 m1 3 m2" in " ".join(text for text, _, _ in written)


def test_a_digit_never_plays_a_move_that_has_another_number():
    assert digit_keys(["1", "3", "12", "pass"]) == {"1": 0, "3": 1}
    assert digit_keys(["roll", "hold"]) == {"1": 0, "2": 1}


def test_hundreds_of_moves_can_be_scrolled_to(open_window, counting):
    ui = open_window(counting(moves="range(100, 600)"), PEOPLE, size=(896, 640))
    first = ui.square(0)
    ui.wheel(first, -1000)
    ui.click(first)
    assert 560 < int(ui.moves[0]) < 600
    play(ui, "100", "599")
    assert ui.moves[1:] == ["100", "599"]


def test_extra_turns_and_rolls_are_listed_in_order(open_window):
    ui = open_window(str(EXAMPLES / "pig.py"), PEOPLE, "roll 4 hold roll 5 roll 1")
    shown = [piece.text or f"P{piece.node.before.to_move + 1}" for piece, _ in ui.screen.moves.pieces]
    assert " ".join(shown) == "P1 roll 4 hold P2 roll 5 roll 1"
    assert last_moves_of(ui.session.game_tree.position) == (1, "roll → 5, roll → 1")


def test_three_players_have_seats_lines_and_an_undo_to_the_person(open_window, counting):
    ui = open_window(counting(players=3), ("human", "mcts:trials=20", "mcts:trials=20"), size=(896, 640))
    play(ui, "a")
    ui.settle()
    assert len(ui.moves) == 3
    assert [line.label for line in ui.screen.chart.chart.plot.lines] == ["2", "3"]
    ui.press("Compare")
    ui.settle()
    assert ui.screen.comparison.finished
    ui.press("Undo")
    assert ui.moves == []
    ui.click(ui.screen.seats.rects[2].center)
    ui.press("Random")
    assert [player.algorithm.name for player in ui.session.players] == ["human", "mcts", "random"]


def test_any_text_is_drawn_and_any_name_can_be_played(open_window, counting):
    odd = ["a\0b", "\ud800", "🎲", "<b>&", "\u200b", "\u0301", "w" * 50_000]
    game = counting(moves=ascii(odd), text=ascii("\t".join(odd) + "\n" * 500 + "x"))
    ui = open_window(game, ("human", "minimax:depth=1"), size=(896, 640))
    ui.explorer.playback.pace = INSTANT
    for square in (1, 6):
        ui.click(ui.square(square))
        ui.settle()
    assert ui.moves[::2] == [odd[1], odd[6]]
    grid = text_of(ui.session.game_tree.position)
    assert (grid.rows, grid.columns <= MAX_COLUMNS + 1) == (MAX_ROWS, True)


def test_text_takes_the_cells_that_it_would_in_a_terminal():
    cells = grid_of("\x1b[31m王\x1b[0me\u0301\r\na\tb").cells
    assert cells == (("王", 0, 0), ("é", 2, 0), ("a", 0, 1), ("b", 8, 1))


METHODS = ("to_move", "moves", "chances", "play", "winner", "evaluate", "show")


@pytest.mark.parametrize(
    ("method", "when"), [*product(METHODS, ["click", "search"]), ("play", "viewer"), ("moves", "hint")]
)
def test_a_failure_is_shown_once_and_the_game_goes_on(fragile, monkeypatch, method, when):
    ui, plugin, alerts = fragile, fragile.session.game.plugin, []
    if when != "search":
        ui.settle()
    before, plugin.failing = ui.moves, method
    if when == "click":
        play(ui, "2")
    elif when == "viewer":
        ui.explorer.open([move.path for move in ui.node().children])
    elif when == "hint":
        ui.key("h")
    ui.settle()

    failures = plugin.failures
    alert = Canvas.alert
    monkeypatch.setattr(Canvas, "alert", lambda *call: (alerts.append(call[1]), alert(*call)))
    ui.frame()
    assert any(f"fragile.py, line 9, in check: RuntimeError: {method} gave way" in each for each in alerts)
    assert (plugin.failures, ui.moves[: len(before)]) == (failures, before)

    plugin.failing = ""
    ui.key("m")
    ui.settle()
    played = len(ui.moves)
    play(ui, "1")
    assert len(ui.moves) > played


def test_a_failure_in_a_comparison_is_shown_there(fragile):
    fragile.settle()
    fragile.session.game.plugin.failing = "play"
    fragile.press("Compare")
    fragile.settle()
    assert "fragile.py, line 9" in fragile.screen.comparison.error


def test_a_failing_player_holds_the_game_until_another_is_chosen(open_window, tmp_path):
    path = tmp_path / "clumsy.py"
    path.write_text(
        "from engines import Player\nclass Clumsy(Player):\n def choose(self, game, state): 1 / 0"
    )
    ui = open_window("tictactoe", ("human", str(path)), "a1")
    ui.settle()
    assert status(ui).startswith("Clumsy failed: clumsy.py, line 3, in choose: ZeroDivisionError")
    assert ui.moves == ["a1"]
    ui.key("o")
    ui.press("Random")
    ui.press("Done")
    ui.until(lambda: len(ui.moves) == 2)


def test_a_plugin_player_and_evaluation_stay_on_offer(open_window):
    evaluation = EXAMPLES / "connect4_evaluation.py"
    given = (f"alphabeta:depth=1,eval={evaluation}", str(EXAMPLES / "heuristic_player.py"))
    ui = open_window(players=given, size=(896, 640))
    first, second = ui.session.players
    ui.key("p")
    for label in ("Random", second.title):
        ui.press(label)
    assert ui.session.players[0].algorithm is second.algorithm
    ui.press(evaluation.name)
    assert ui.session.players[0].evaluation is first.evaluation
    ui.press("Minimax")
    assert (
        evaluation.name in next(each for each in ui.session.players[0].options if each.name == "eval").choices
    )
    ui.press("MCTS")
    assert ui.screen.dialog.rect.bottom <= 640


def test_twelve_players_fit_in_the_smallest_window(open_window, counting):
    players = ("mcts:trials=20", *["human"] * 11)
    ui = open_window(counting(players=12), players, size=(896, 640), tab="Map")
    ui.settle()
    assert len(ui.moves) == 1 and ui.explorer.frame.picture and ui.screen.dialog is None
    assert fonts.shortened("", 12, -5) == ""
