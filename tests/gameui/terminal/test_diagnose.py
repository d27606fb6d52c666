"""`plyscope diagnose`: its words, its JSON and its exit status."""

import json

import pytest

from gameui.launch import main
from tests.engines.helpers import PROJECT
from tests.engines.teaching.diagnosis.corpus import FAULTS, STUDENTS

MIXED_UP = next(each for each in FAULTS if each.kind == "MAX and MIN mixed up")
MINIMAX = """if depth == 0 or game.winner(state) is not None:
        return score(game, state), None
    best = max if game.to_move(state) == 0 else min
    return best((minimax(game, game.play(state, m), depth - 1)[0], m) for m in game.moves(state))"""


def answer(capsys, *arguments):
    status = main(["diagnose", *map(str, arguments), "--json"])
    return status, json.loads(capsys.readouterr().out)


def test_a_fault_is_told_in_words_and_repeats_from_its_position(tmp_path, capsys):
    file, (_, line) = MIXED_UP.write(tmp_path)
    status, found = answer(capsys, file)
    assert (status, found["verdict"], found["algorithm"], found["line"]) == (3, "faulty", "alphabeta", line)
    assert "At this MIN node the children returned 1 and −1, and it returned 1." in found["message"]
    assert len(found["path"]) == 1
    assert main(["diagnose", str(file), "--position", found["position"], "--seed", str(found["seed"])]) == 3
    words = capsys.readouterr().out
    assert f"line {line}, in min_value:" in words
    assert f"Node: after {found['path'][0]}" in words


def test_what_a_sound_file_prints_stays_out_of_the_way(capsys):
    status, found = answer(capsys, STUDENTS / "one_board" / "two_loops.py", "--position", "X../.O./X..")
    assert (status, found["verdict"], found["positions"]) == (0, "sound", 1)
    assert "The value of the best move" in found["output"]


def test_the_homework_is_unfinished_until_it_is_filled_in(tmp_path, capsys):
    homework = PROJECT / "examples" / "homework.py"
    status, found = answer(capsys, homework, "--game", "tictactoe")
    assert (status, found["verdict"]) == (3, "unfinished")
    filled = tmp_path / "filled.py"
    text = homework.read_text(encoding="utf-8")
    filled.write_text(text.replace('raise NotImplementedError("fill in minimax")', MINIMAX), encoding="utf-8")
    assert answer(capsys, filled, "--game", "tictactoe", "--position", "X../.O./X..")[0] == 0


@pytest.mark.parametrize(
    ("text", "verdict"),
    [("x = 1\n", "unknown"), ("def minimax(board):\n    pass\n", "unfinished"), ("def f(:\n", "faulty")],
)
def test_a_file_with_no_search_to_run(text, verdict, tmp_path, capsys):
    (tmp_path / "mine.py").write_text(text)
    status, found = answer(capsys, tmp_path / "mine.py")
    assert (status, found["verdict"]) == (3, verdict)


def test_a_missing_file_is_bad_input(capsys):
    assert main(["diagnose", "nowhere.py"]) == 2
    assert "there is no file" in capsys.readouterr().err
