"""A file's search, board and moves are found, whatever its shape."""

import json
import subprocess
import sys

import pytest

from engines.catalog import game_named
from engines.traced.failure import FileError
from engines.traced.trace import Flag
from tests.engines.helpers import PROJECT
from tests.engines.traced.helpers import ALPHA_BETA, SHAPES, TICTACTOE, process_for, written


def nodes_from(position):
    return 1 + sum(nodes_from(position.after(move)) for move in position.moves)


@pytest.mark.parametrize("path", sorted((SHAPES / "tictactoe").glob("*.py")), ids=lambda path: path.stem)
def test_a_tic_tac_toe_file_is_followed_for_both_sides(path):
    with process_for(path) as process:
        assert process.open().game == "tictactoe"
        for text, only_move in (("XO./.O./.XX", "a3"), ("X.O/.O./..X", "a3")):
            position = TICTACTOE.read_position(text)
            trace = process.trace(position)
            assert trace.failure is None and position.after(trace.chosen).last_move_name == only_move
            assert not trace.lost_calls and not any(flags & ~Flag.SCORED_BY_PARENT for flags in trace.flags)
            assert sorted(trace.move[child] for child in trace.children(0)) == list(position.moves)
            if path.stem not in ("cached_string", "max_min_class", "value_only"):  # they skip some
                assert len(trace) == nodes_from(position)


@pytest.mark.parametrize("name", ["stacks", "flipped", "scores_for_columns", "best_action", "timed_mcts"])
def test_a_connect_four_file_is_followed(name):
    position = game_named("connect4").read_position("121314")
    with process_for(SHAPES / "others" / f"{name}.py") as process:
        trace = process.trace(position)
    assert trace.failure is None and position.after(trace.chosen).last_move_name == "1"
    assert not trace.is_choice_inferred
    assert sorted({trace.move[child] for child in trace.children(0)}) == list(position.moves)
    assert trace.is_mcts == (name in ("best_action", "timed_mcts"))
    if trace.is_mcts:
        assert 0 <= trace.visits[0] - sum(trace.visits[child] for child in trace.children(0)) <= 1


def test_python_chess_with_a_global_board():
    position = game_named("chess").read_position("k7/7P/1K6/8/8/8/8/8 w - - 0 1")
    with process_for(SHAPES / "others" / "chess_global.py") as process:
        trace = process.trace(position)
    assert position.after(trace.chosen).last_move_name in ("h8=Q#", "h8=R#")
    assert sorted(trace.move[child] for child in trace.children(0)) == sorted(position.moves)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1", "utf-16"])
def test_a_file_is_read_as_editors_save_it(tmp_path, encoding):
    path = tmp_path / "mon élève.py"
    path.write_bytes(f"# écrit à la maison\n{ALPHA_BETA}".replace("\n", "\r\n").encode(encoding))
    with process_for(path, TICTACTOE) as process:
        trace = process.trace(TICTACTOE.read_position("XO./.O./.XX"))
    assert (trace.chosen, trace.return_line[0], trace.call_line[1]) == (6, 21, 14)


def test_a_search_that_cannot_be_called_says_what_was_tried_and_a_call_then_works(tmp_path):
    source = ALPHA_BETA.partition("while True")[0].replace("maximising):", "maximising, key):")
    source = source.replace("not maximising)", "not maximising, key)").replace(
        "    best, best_move = (", "    key['calls']\n    best, best_move = ("
    )
    path = written(tmp_path, source)
    with pytest.raises(FileError) as caught, process_for(path, TICTACTOE) as process:
        process.open()
    assert caught.value.kind == "not followed" and "alphabeta (line 4)" in str(caught.value)
    assert f'--call "{caught.value.suggested_call}"' in str(caught.value)
    call = "alphabeta(board, 0, -inf, inf, True, {'calls': 0})"
    command = ["analyse", "tictactoe", "-p", str(path), "--call", call, "--position", "XO./.O./.XX", "--json"]
    done = subprocess.run([sys.executable, PROJECT / "main.py", *command], capture_output=True, check=True)
    assert json.loads(done.stdout)["move"] == "a3"


@pytest.mark.parametrize(
    ("source", "game", "kind", "words"),
    [
        ("def area(r):\n    return r * r\n", "tictactoe", "no player", "mine.py defines no player"),
        ("def minimax(board:\n", "tictactoe", "syntax", "mine.py, line 1: SyntaxError"),
        (ALPHA_BETA, "checkers", "not followed", "its board is for tictactoe"),
    ],
    ids=["no search", "syntax", "another game"],
)
def test_a_file_that_cannot_play_says_why(tmp_path, source, game, kind, words):
    with (
        pytest.raises(FileError) as caught,
        process_for(written(tmp_path, source), game_named(game)) as process,
    ):
        process.open()
    assert caught.value.kind == kind and words in str(caught.value)
