"""`plyscope play` with piped input."""

import io
import re
import sys
from random import Random

import pytest

from engines.catalog import GAMES, game_named
from engines.model.game_tree import GameTree
from gameui.settings import Settings
from gameui.terminal.boards import view_of
from gameui.terminal.display import TERMINAL, Display
from tests.engines.helpers import needs_numba, run_python

TWO_PEOPLE = "-p human -p human"
X_WINS = "a1\na2\nb1\nb2\nc1\n"
RACE = r"""
from engines import CHANCE, Game

class Race(Game):
    players = 3
    def start(self): return 0
    def to_move(self, plies): return plies // 2 % 3 if plies % 2 == 0 else CHANCE
    def moves(self, plies): return ["step", "hint"]
    def chances(self, plies): return [("heads", 0.5), ("tails", 0.5)]
    def play(self, plies, move): return plies + 1
    def winner(self, plies): return 2 if plies == 11 else None
    def show(self, plies): return f"[red]{plies}\x1b[2J"
"""


@pytest.fixture
def play(plyscope, monkeypatch):
    for name in ("NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)

    def run(words, typed="", *more):
        data = typed.encode() if isinstance(typed, str) else typed
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        return plyscope(f"play {words}", *more)

    return run


def moves_in(outcome):
    assert outcome.status == 0, outcome.err
    return re.findall(r" plays (.+?)(?: \(.*)?\.$", outcome.out, re.MULTILINE)


def test_a_game_ends_with_the_winning_line_and_the_result(play):
    outcome = play("tictactoe -p human:name=Ann -p human", X_WINS)
    assert "X (Ann) to move.\nChoose empty cell (a1-c3): a1\n" in outcome.out
    assert " 1 │*X*│*X*│[X]│" in outcome.out
    assert outcome.out.endswith("X wins: three in a row. Well played, Ann!\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_input_may_be_untidy(play, encoding):
    untidy = " A1 \r\n\r\nA2\rB1\t\r\n  \r\nb2\r\nC1".encode(encoding)
    assert (
        play(f"tictactoe {TWO_PEOPLE}", untidy).out.lower()
        == play(f"tictactoe {TWO_PEOPLE}", X_WINS).out.lower()
    )


def test_menus_take_a_number_or_a_name_and_ask_again(play):
    out = play("", "99\nches\ntree\n2\nHuman\nAnn\nperfect\nminimax:depth=1\n4\n").out
    for words in ("from 1 to 5", "did you mean chess?", "studied, not played", "does not play connect4"):
        assert words in out
    assert "Red (Ann) against Yellow (Minimax)" in out
    assert out.endswith("The input ended before the game did.\n")


@pytest.mark.parametrize(
    ("game", "wrong", "reason", "right", "name"),
    [
        ("tictactoe --moves b2", "B2", "Cell b2 is taken.", "C3", "c3"),
        ("connect4", "8", "from 1 to 7", "4", "4"),
        ("checkers", "1-5", "is blocked", "11 15", "11-15"),
        ("chess", "E5", "a pawn cannot move from e2 to e5", "nf3", "Nf3"),
        ("backgammon --moves 31", "8/5", "still a 1 to play", "6/5, 8/5", "31: 8/5 6/5"),
        ("chess", "hnit", "did you mean hint?", "E4", "e4"),
        ("connect4", "4" * 5000, "limit of 1,000", "4", "4"),
    ],
    ids=lambda value: value[:12],
)
def test_a_wrong_move_says_why_and_is_asked_for_again(play, game, wrong, reason, right, name):
    outcome = play(f"{game} {TWO_PEOPLE}", f"{wrong}\n{right}\nQUIT\n{right}\n")
    assert reason in outcome.out
    assert moves_in(outcome) == [name]


def test_a_seed_repeats_a_game_whatever_hints_and_undos_come_between(play):
    words = "connect4 -p random --seed"
    straight = moves_in(play(f"{words} 3", "1\n2\n3\n"))
    roundabout = play(f"{words} 3", "undo\n7\nundo\n1\n2\n3\n")
    assert "no move of yours to take back" in roundabout.out
    assert moves_in(roundabout)[2:] == straight != moves_in(play(f"{words} 4", "1\n2\n3\n"))
    words = "tictactoe --moves a1 -p random -p human --seed 1"
    assert moves_in(play(words, "hint\nb2\n")) == moves_in(play(words, "b2\n"))


def test_the_tree_is_the_hints_own_search(play, plyscope):
    where = "tictactoe --position X.O/.X./..."
    out = play(f"{where} {TWO_PEOPLE}", "tree\nhint\ntree 0\ntree 1\n").out
    (report,) = plyscope(f"analyse {where} -p alphabeta --json").reports
    assert "Nothing has been searched yet" in out
    assert "levels from 1 to 64" in out
    assert f"Hint: {report['move']} " in out
    shown = re.findall(r"^[├╰]─([ *])(\w+) +[≤≥ ]*(\S+)$", out.replace("−", "-"), re.MULTILINE)
    assert [(star == "*", move, float(score)) for star, move, score in shown] == [
        (each["move"] == report["move"], each["move"], each["score"]) for each in report["children"]
    ]


def test_a_huge_tree_is_cut_short_and_says_so(play):
    out = play("connect4 -p minimax:depth=4 -p human", "tree 9\n").out
    assert len(re.findall(r"[├╰]─[ *]\d", out)) == 7 + 7**2 + 7**3
    assert "Showing 3 levels" in out


def test_a_person_with_no_move_passes_without_being_asked(play):
    outcome = play(f"backgammon {TWO_PEOPLE}", "undo\n", "--position", "99wBKAC3U0AgRg 22")
    assert "pass (there is no other move)" in outcome.out
    assert "no move of yours to take back" in outcome.out


def test_names_and_typing_stay_text(play):
    out = play("tictactoe", "human\n\x1b[2J\n[bold]:smile:[/x]\nrandom\n\x1b]0;x\x07\n").out
    assert "printable characters" in out
    assert "X ([bold]:smile:[/x]) to move." in out
    assert not set(out) & set("\x1b\x07")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("go", "unknown game"),
        ("chess -p easy -p easy -p easy", "2 players"),
        ("connect4 --moves 9", "column"),
    ],
)
def test_bad_flags_are_refused(play, words, cause):
    assert cause in play(words).complaint


def test_settings_choose_colours_and_lines_and_no_color_wins(play, home, monkeypatch):
    home.mkdir()
    (home / "settings.toml").write_text('[terminal]\nbox = "double"\nfirst_player = "blue"\nlines = 7\n')
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    outcome = play(f"tictactoe {TWO_PEOPLE}", X_WINS)
    assert "╔═══╦" in outcome.out
    assert "\x1b[34mX" in outcome.out
    assert "terminal.lines" in outcome.err
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in play(f"tictactoe {TWO_PEOPLE}", X_WINS).out


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("encoding", ["ascii", "utf-8"])
def test_every_board_fits_the_screen_and_marks_the_last_move(name, encoding, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    columns = 60 if encoding == "ascii" else 80
    monkeypatch.setenv("COLUMNS", str(columns))
    game, chooser = game_named(name), Random(1)
    display = Display(Settings(TERMINAL, pytest.fail))
    display.has_backgrounds = encoding == "utf-8"
    view, game_tree = view_of(game, display), GameTree(game.start())
    while not game_tree.position.is_over and len(game_tree.turns) < 30:
        turn = game_tree.play(chooser.choice(game_tree.position.moves))
        lines = [line.plain for line in view.draw(game_tree.position, len(game_tree.turns) % 2)]
        assert len(lines) <= 22 and max(map(len, lines)) <= columns
        assert len({line.rindex(display.box[1]) for line in lines if display.box[1] in line}) == 1
        assert turn.name == "pass" or any("[" in line.rpartition(display.box[1])[0] for line in lines)
        assert all(map(str.isascii, lines)) == (encoding == "ascii")


def test_a_plugin_has_a_board_dice_and_three_players(play, tmp_path):
    path = tmp_path / "race.py"
    path.write_text(RACE)
    outcome = play(
        "", "?\nHINT\nhelp\nundo\nSTEP\ntree\n" + "step\n" * 9, path, "-p", "random", "-p", "mcts9"
    )
    assert "Player 1 (You) against Player 2 (Random) against Player 3 (MCTS)" in outcome.out
    assert "│ [red]0?[2J │" in outcome.out
    assert re.search(r"\(You\) plays hint.\nChance gives (heads|tails).", outcome.out)
    assert "How MCTS chose" in outcome.out
    assert "wins" in outcome.out.splitlines()[-1]


def test_a_script_is_not_offered_training(play):
    assert "plyscope train tictactoe" in play("tictactoe -p trained", "y\n").complaint


def test_a_move_that_slow_mode_weakened_says_so(play):
    assert "slow mode, so weaker than usual" in play("connect4 -p deepening:time=0.01", "4\nquit\n").out


@needs_numba
def test_a_player_neither_waits_for_compiling_nor_hears_of_it(tmp_path):
    script = """
import io, sys
from gameui.launch import main
sys.stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(b"quit")))
main("play tictactoe -p alphabeta:depth=1 -p human".split())
assert "numba" not in sys.modules
"""
    (tmp_path / "numba.py").write_text("import time; time.sleep(3)")  # a compiler that gives no result yet
    result = run_python("-c", script, PLYSCOPE_CACHE=tmp_path, PYTHONPATH=tmp_path)
    assert " plays " in result.stdout and "compil" not in (result.stdout + result.stderr).lower()


def test_resigning_ends_the_game(play):
    assert "O resigned. X wins." in play("tictactoe -p human -p human", "b2\nresign\na1\n").out
