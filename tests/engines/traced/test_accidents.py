"""Whatever a file does by accident ends in a message with its line, and leaves no process."""

import psutil
import pytest

from engines.traced.failure import FileError
from engines.traced.running.guard import OUTPUT_LIMIT
from tests.engines.traced.helpers import ALPHA_BETA, TICTACTOE, process_for, written

ACCIDENTS = {
    "crash": ("board[99]", "crash", "IndexError"),
    "exit": ("exit()", "exit", "exit"),
    "os._exit": ("os._exit(3)", "exit", "exit"),
    "input": ("input('Well? ')", "input", "asked for input"),
    "loop": ("while True: pass", "time", "endless loop"),
    "sleep": ("time.sleep(1000)", "time", "ran out of time"),
    "recursion": ("sys.setrecursionlimit(10**8); choose(board)", "recursion", "RecursionError"),
    "memory": ("hoard = bytearray(10**11)", "memory", "memory"),
    "illegal": ("return 0", "illegal move", "it returned 0"),
}


def file_with(folder, accident):
    """And the accident's line. It happens only after the first move, so the file is found to be a player."""
    source = f"""import os, sys, time, threading
{ALPHA_BETA.partition("while True")[0]}
def choose(board):
    if board.count(" ") == 8:
        {accident}
    return alphabeta(board, 0, -99, 99, True)[1]
"""
    return written(folder, source), source.count("\n") - 1


@pytest.mark.parametrize("name", ACCIDENTS)
def test_an_accident_is_told_with_its_line_and_the_next_search_works(tmp_path, name):
    accident, kind, words = ACCIDENTS[name]
    path, line = file_with(tmp_path, accident)
    with process_for(path, TICTACTOE) as process:
        with pytest.raises(FileError) as caught:
            process.move(TICTACTOE.read_position("X../.../..."), seconds=0.3 if kind == "time" else 30)
        assert caught.value.kind == kind and words in str(caught.value)
        assert f"mine.py, line {line - 2 if name == 'illegal' else line}, in choose" in str(caught.value)
        assert process.move(TICTACTOE.read_position("XO./.O./.XX")) == 6
        pid = process.pid
    assert not psutil.pid_exists(pid)


@pytest.mark.parametrize("accident", ["threading.Event().wait()", "os.abort()"])
def test_code_that_python_cannot_interrupt_still_gives_its_line(tmp_path, accident):
    path, line = file_with(tmp_path, accident)
    with process_for(path, TICTACTOE) as process, pytest.raises(FileError) as caught:
        process.move(TICTACTOE.read_position("X../.../..."), seconds=0.2)
    assert caught.value.line == line


def test_what_it_prints_is_kept_apart_and_bounded(tmp_path):
    path, _ = file_with(tmp_path, "os.write(1, b'{ not JSON'); print('é' + 'x' * 10**6)")
    with process_for(path, TICTACTOE) as process:
        trace = process.trace(TICTACTOE.read_position("X../.../..."))
    assert trace.chosen == 4 and trace.output.startswith("éxx") and len(trace.output) < OUTPUT_LIMIT + 50
