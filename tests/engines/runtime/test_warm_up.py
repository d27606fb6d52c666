"""Compiling in the background, for real. Each "window" is a new process with a `BackgroundCompiler`."""

import subprocess
import sys
import time

import pytest

from engines.algorithms.perft import perft
from engines.runtime import cache as disk
from engines.runtime.binding import Binding
from engines.runtime.kernels import INSTALL_NUMBA, Source
from engines.runtime.warm_up.background_compiler import BackgroundCompiler
from engines.runtime.warm_up.locks import has_urgent_work, try_lock, urgent_work
from engines.runtime.warm_up.record import Record
from tests.engines.helpers import PROJECT, TICTACTOE, needs_numba, run_python
from tests.engines.toys import pig, sticks

PATIENCE = 120  # seconds; only so that a hang ends
# Perft is the quickest kernel to compile.
STICKS, PIG, BOARD = (Source(perft, Binding(rules)) for rules in (sticks, pig, TICTACTOE.rules))
LIST = f"{__name__}:small_list"
WINDOW = f"from {__name__} import *\ncompiler = BackgroundCompiler()\n"


def small_list():
    return [STICKS, PIG, BOARD]


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def finish(compiler):
    until(lambda: not compiler.busy)
    compiler.close()


def ready_at(source):
    return (source.folder / disk.READY_MARKER).stat().st_mtime_ns


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PLYSCOPE_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("PLYSCOPE_COMPILE_AHEAD")


@needs_numba
def test_a_first_start_that_crashes_is_finished_in_order_and_a_second_start_does_nothing(monkeypatch):
    script = """
compiler.prepare_game(pig, [])
compiler.compile_ahead(LIST)
until(lambda: (PIG.folder / "lock").exists())
compiler.prepare_game(TICTACTOE.rules, [])
until(lambda: compiler._unfinished_jobs == 0)
import os; os._exit(0)
"""
    with urgent_work():  # as a search does
        run_python("-c", WINDOW + script)
        second_window = BackgroundCompiler()
        second_window.compile_ahead(LIST)
        finish(second_window)  # it leaves the list to the first one's process, which the search has paused
        assert not any(source.is_cached for source in small_list())
    until(lambda: Record(LIST).is_complete)
    assert ready_at(PIG) < ready_at(BOARD) < ready_at(STICKS)

    started = []
    monkeypatch.setattr(BackgroundCompiler, "_start", lambda _self, *message: started.append(message))
    later_start = BackgroundCompiler()
    later_start.compile_ahead(LIST)
    finish(later_start)
    assert not started

    disk.discard_code(PIG.folder)
    assert not Record(LIST).is_complete


@needs_numba
def test_two_windows_that_need_one_kernel_compile_it_once_and_both_get_it():
    script = """
from engines.algorithms.perft import count_sequences
print(compiler.kernel(BOARD).compiled, flush=True)
until(lambda: not compiler.busy)
print(compiler.kernel(BOARD).compiled, count_sequences(TICTACTOE.start(), 6, compiler.kernel)[0])
"""
    command = [sys.executable, "-c", WINDOW + script]
    with try_lock(BOARD.folder / "lock"):  # so that neither worker can finish before both have begun
        windows = [subprocess.Popen(command, cwd=PROJECT, stdout=subprocess.PIPE, text=True) for _ in "12"]
        assert [window.stdout.readline() for window in windows] == ["False\n"] * 2
    until(lambda: BOARD.is_cached)
    written = {file: file.stat().st_mtime_ns for file in BOARD.folder.rglob("*.nbc")}
    assert [window.communicate(timeout=PATIENCE)[0] for window in windows] == ["True 54720\n"] * 2
    assert written == {file: file.stat().st_mtime_ns for file in BOARD.folder.rglob("*.nbc")}


def test_a_crash_releases_a_lock():
    script = "with urgent_work():\n    print(flush=True)\n    time.sleep(1000)"
    with subprocess.Popen(
        [sys.executable, "-c", WINDOW + script], cwd=PROJECT, stdout=subprocess.PIPE
    ) as window:
        window.stdout.readline()
        was_held = has_urgent_work()
        window.kill()
    assert was_held
    until(lambda: not has_urgent_work())


@pytest.mark.parametrize(
    ("file", "text", "sentence"),
    [
        ("sitecustomize.py", "import sys; sys.modules['numba'] = None", INSTALL_NUMBA),
        ("numba.py", "raise ImportError('too new')", "compiling failed: ImportError: too new"),
        ("numba.py", "import os; os._exit(7)", "compiling failed: the process ended with status 7"),
        pytest.param("cache", "a file, and not a folder", "compiling failed: ", marks=needs_numba),
    ],
    ids=["not installed", "incompatible", "crashes", "nowhere to keep it"],
)
def test_what_prevents_compiling_is_said_once(tmp_path, file, text, sentence):
    (tmp_path / file).write_text(text)
    script = """
for source in (BOARD, BOARD, PIG):
    assert not compiler.kernel(source).compiled
    until(lambda: not compiler.busy)
    print(compiler.take_obstacle())
"""
    first, *later = run_python("-c", WINDOW + script, PYTHONPATH=tmp_path).stdout.splitlines()
    assert sentence in first and later == ["", ""]


@pytest.mark.parametrize("switch", ["PLYSCOPE_COMPILE", "PLYSCOPE_COMPILE_AHEAD"])
def test_it_can_be_switched_off(monkeypatch, switch):
    monkeypatch.setenv(switch, "0")
    compiler = BackgroundCompiler()
    compiler.compile_ahead(LIST)
    assert not compiler.busy and not disk.root().exists()
