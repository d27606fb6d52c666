import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from engines import __version__
from engines.algorithms.registry import all_algorithms
from engines.catalog import GAMES
from gameui.terminal.commands import analyse, moves
from tests.engines.helpers import PROJECT, needs_numba, run_python
from tests.engines.toys import DICE, pig

MAIN = "import sys; from gameui.launch import main; sys.exit(main())"


def test_moves_lists_each_move_with_its_position(plyscope):
    assert plyscope("moves tictactoe --json --position XOX/XO./O.. --moves c3").reports == [
        {
            "position": "XOX/XO./O.X",
            "result": None,
            "moves": [{"move": "c2", "position": "XOX/XOO/O.X"}, {"move": "b3", "position": "XOX/XO./OOX"}],
        }
    ]


@pytest.mark.parametrize(
    ("text", "result"), [("XXX/OO./...", "first"), ("XX./OOO/X..", "second"), ("XOX/XOO/OXX", "draw")]
)
def test_a_finished_game_has_a_result_and_no_moves(plyscope, text, result):
    (report,) = plyscope("moves tictactoe --json --position", text).reports
    assert (report["result"], report["moves"]) == (result, [])


@pytest.mark.parametrize(("depth", "count"), [(0, 1), (3, 343)])
def test_perft(plyscope, depth, count):
    (report,) = plyscope("moves connect4 --json --perft", depth).reports
    assert report["perft"] == count
    assert isinstance(report["seconds"], float)


def test_moves_in_words(plyscope):
    out = plyscope("moves tictactoe --position XOX/XO./O..").out
    assert out == "  a b c\n1 X O X\n2 X O .\n3 O . .\nX to move: c2, b3, c3.\n"


def test_analyse_reports_a_proof(plyscope):
    (report,) = plyscope("analyse tictactoe -p minimax --json --seed 4 --position XOX/OXO/...").reports
    assert isinstance(report.pop("seconds"), float)
    assert report == {
        "position": "XOX/OXO/...",
        "move": "a3",
        "position_after": "XOX/OXO/X..",
        "score": 9,
        "value": 9,
        "win_in": 1,
        "line": ["a3"],
        "nodes": 8,
        "leaves": 4,
        "depth": 3,
        "depths": [],
        "trials": None,
        "compiled": False,
        "seed": 4,
        "steps": 16,
        "rule": None,
        "children": [
            {"move": "a3", "score": 10, "value": 10, "bound": "exact"},
            {"move": "b3", "score": 8, "value": 8, "bound": "exact"},
            {"move": "c3", "score": 10, "value": 10, "bound": "exact"},
        ],
    }


def test_analyse_reports_an_estimate_on_both_scales(plyscope):
    (report,) = plyscope("analyze connect4 -p minimax:depth=1 --json").reports
    # A first disc in the centre starts five rays: up, and level and rising to either side.
    assert (report["move"], report["value"], report["score"], report["win_in"]) == ("4", 5, 0.17, None)


@pytest.mark.parametrize(
    ("spec", "text", "bounds"),
    [
        ("alphabeta", "X../.O./...", {"exact", "upper"}),
        ("negamax", "XO./.../...", {"exact", "lower", "pruned"}),
    ],
)
def test_analyse_says_which_scores_are_bounds(plyscope, spec, text, bounds):
    (report,) = plyscope("analyse tictactoe --json -p", spec, "--position", text).reports
    assert {child["bound"] for child in report["children"]} == bounds


def test_children_are_in_natural_order_however_they_were_searched(plyscope):
    (report,) = plyscope("analyse connect4 --json --seed 1 -p alphabeta:depth=2,order=random").reports
    assert [child["move"] for child in report["children"]] == list("1234567")


@pytest.mark.parametrize(("text", "trials"), [("start", 5), ("XOX/XOO/OX.", 5)], ids=["searched", "forced"])
def test_mcts_always_reports_wins_and_visits(plyscope, text, trials):
    (report,) = plyscope("analyse tictactoe --json -p mcts5 --position", text).reports
    assert all(child.keys() == {"move", "wins", "visits"} for child in report["children"])
    assert sum(child["visits"] for child in report["children"]) == report["trials"] == trials


def test_the_seed_that_is_reported_repeats_the_search(plyscope):
    (first,) = plyscope("analyse connect4 --json -p mcts100").reports
    (again,) = plyscope("analyse connect4 --json -p mcts100 --seed", first["seed"]).reports
    assert again | {"seconds": 0} == first | {"seconds": 0}


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("minimax", ["Minimax plays c3, scoring +9: a win in 1 ply.", "* c3  +10", "  b1  +8", "uncompiled"]),
        ("negamax", ["  b1  skipped", "Best line: c3"]),
        ("perfect", ["Perfect plays c3 (win)."]),
        ("mcts2", ["not tried", "2 trials"]),
    ],
)
def test_analyse_in_words(plyscope, spec, words):
    out = plyscope("analyse tictactoe --position X../OX./O.. -p", spec).out
    assert [each for each in words if each not in out] == []


def test_before_a_roll_nobody_is_to_move(plyscope, monkeypatch):
    for command in (analyse, moves):
        monkeypatch.setattr(command, "game_named", lambda _name: DICE)
    monkeypatch.setattr(DICE, "start_state", DICE.start().after(pig.THROW).state)
    monkeypatch.setattr(DICE, "show", lambda _position: "")
    assert "Dice to roll: 0, 2, 3." in plyscope("moves pig").out
    assert "add the dice" in plyscope("analyse pig -p minimax").complaint


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("analise connect4", "did you mean analyse?"),
        ("connect4", "--game connect4"),
        ("moves", "GAME"),
        ("moves conect4", "did you mean connect4?"),
        ("moves connect4 --jsno", "--jsno"),
        ("moves connect4 --perft -1", "from 0 to 64"),
        ("moves connect4 --perft 65", "from 0 to 64"),
        ("moves connect4 --seed x", "--seed"),
        ("moves connect4 --position 4444444", "column 4 is full"),
        ("moves tictactoe --position OO./.../...", "X goes first"),
        ("moves tictactoe --moves b2,b2", "move 2: cell b2 is taken"),
        ("moves connect4 --position 4 --positions -", "not both"),
        ("analyse connect4", "--player"),
        ("analyse connect4 -p human", "computer player"),
        ("analyse connect4 -p random -p random", "one player"),
        ("analyse connect4 -p perfect", "does not play connect4"),
        ("analyse connect4 -p minimax:depth=99", "from 1 to 64"),
        ("analyse connect4 -p random --position 1212121", "the game is over"),
        ("--size 10x10", "from 896x640"),
        ("--size big", "1440x900"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(plyscope, words, cause):
    outcome = plyscope(words)
    assert cause in outcome.complaint
    assert outcome.out == ""


@pytest.mark.parametrize(
    "words",
    [
        "exercise --depth 1 --out",
        "analyse tree -p minimax --export",
        "simulate tictactoe -p random -p random --csv",
    ],
)
def test_a_path_may_start_with_a_tilde_but_not_be_blank(plyscope, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert plyscope(words, "~/out.json").status == plyscope(words, "~no such user.json").status == 0
    assert (tmp_path / "out.json").exists()
    assert "needs a name" in plyscope(words, " ").complaint


def test_help_lists_the_games_and_players():
    out = run_python("-c", MAIN, "--help").stdout
    assert [
        name for name in (*GAMES, *(algorithm.name for algorithm in all_algorithms())) if name not in out
    ] == []


def test_version():
    assert run_python("-c", MAIN, "--version").stdout == f"plyscope {__version__}\n"


def test_the_commands_never_import_pygame():
    script = """
import sys
from gameui.launch import main
assert main(["moves", "connect4", "--perft", "1"]) == main(["analyse", "connect4", "-p", "mcts5"]) == 0
assert not [name for name in sys.modules if name.startswith("pygame")]
"""
    assert "MCTS plays" in run_python("-c", script, PLYSCOPE_COMPILE=0).stdout


def test_a_console_without_the_signs_still_gets_its_answer():
    words = ["analyse", "connect4", "-p", "alphabeta:depth=2"]
    assert "<= -0." in run_python("-c", MAIN, *words, PLYSCOPE_COMPILE=0, PYTHONIOENCODING="ascii").stdout


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device that acts as a full disk")
def test_a_full_disk_is_told_in_a_line():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-c", MAIN, "moves", "connect4"]
        result = subprocess.run(command, cwd=PROJECT, stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 1
    assert result.stderr == "plyscope: the output could not be written: the disk is full\n"


def started(words, lines):
    process = subprocess.Popen(
        [sys.executable, "-c", MAIN, *words.split(), "--positions", "-"],
        cwd=PROJECT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A test run in the background inherits an order to ignore Ctrl+C.
        preexec_fn=(lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) if os.name == "posix" else None,
    )
    process.stdin.write(lines)
    process.stdin.close()
    assert process.stdout.readline()
    return process


@pytest.mark.skipif(os.name != "posix", reason="a closed pipe is another error elsewhere")
def test_a_reader_that_stops_early_causes_no_traceback():
    with started("moves connect4 --json", b"44\n" * 5000) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@needs_numba
@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_ends_a_compiled_search():
    nearly_full = b"1212122121213434344343435656566565657777"
    with started("analyse connect4 -p alphabeta:depth=40", nearly_full + b"\nstart\n") as process:
        try:
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=60) == 130
        finally:
            process.kill()
        assert b"Traceback" not in process.stderr.read()
