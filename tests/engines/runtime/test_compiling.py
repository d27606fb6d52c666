"""Compiled code and its cache. Most of these need a new process, since a process loads a kernel once."""

import ast
import json
import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from engines.catalog import player_named
from engines.runtime import cache as disk
from engines.runtime.kernels import best_kernel, plain_kernel
from tests.engines.fingerprint import fingerprints
from tests.engines.helpers import PROJECT, TICTACTOE, needs_numba, run_python

SPECS = ["minimax", "negamax", "alphabeta:order=best", "mcts300"]
FINGERPRINTS = ("-m", "tests.engines.fingerprint", "tictactoe", *SPECS)

# Perft is the quickest kernel to compile.
PERFT = """
from engines.catalog import game_named
from engines.runtime.kernels import Source, best_kernel
from engines.algorithms.perft import count_sequences
from engines.algorithms.perft import perft

game = game_named("tictactoe")
source = Source(perft, game.binding)

def report(kernels):
    kernel = kernels(source)
    print(kernel.compiled, count_sequences(game.start(), 6, lambda _source: kernel)[0])
"""


def perft(script="report(best_kernel)", **settings):
    return run_python("-c", PERFT + script, **settings)


def cached_code(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*.nbc")}


def plain_trees():
    return fingerprints(TICTACTOE, SPECS, plain_kernel)["trees"]


@needs_numba
def test_compiled_equals_uncompiled_here_and_when_loaded_from_the_cache():
    """The usual cache is used, since other tests need the same kernels."""
    expected = {"compiled": [True] * len(SPECS), "trees": plain_trees()}
    assert json.loads(json.dumps(fingerprints(TICTACTOE, SPECS, best_kernel))) == expected
    folders = {player_named(spec, TICTACTOE).source.folder for spec in SPECS}
    written = {folder: cached_code(folder) for folder in folders}
    assert [len(code) for code in written.values()] == [1] * len(SPECS)
    assert json.loads(run_python(*FINGERPRINTS).stdout) == expected
    assert {folder: cached_code(folder) for folder in folders} == written


@needs_numba
def test_editing_the_rules_leaves_the_old_code_behind(tmp_path):
    shutil.copytree(PROJECT / "engines", tmp_path / "engines", ignore=shutil.ignore_patterns("__pycache__"))
    settings = {"cwd": tmp_path, "PLYSCOPE_CACHE": tmp_path / "cache"}
    assert perft(**settings).stdout == "True 54720\n"
    rules = tmp_path / "engines/games/tictactoe/rules.py"
    rules.write_text(rules.read_text(encoding="utf-8") + "\nHAS_LINE = (False,) * 512\n", encoding="utf-8")
    assert perft(**settings).stdout == f"True {9 * 8 * 7 * 6 * 5 * 4}\n"


@needs_numba
def test_a_damaged_cache_is_made_again(tmp_path):
    perft(PLYSCOPE_CACHE=tmp_path)
    (code,) = cached_code(tmp_path)
    code.write_bytes(code.read_bytes()[:100])
    assert perft(PLYSCOPE_CACHE=tmp_path).stdout == "True 54720\n"
    assert code.stat().st_size > 100


@needs_numba
def test_code_is_compiled_even_if_it_cannot_be_kept(tmp_path):
    (tmp_path / "a file").touch()
    result = perft(PLYSCOPE_CACHE=tmp_path / "a file")
    assert result.stdout == "True 54720\n"
    assert "cannot be kept" in result.stderr


def test_only_the_newest_versions_of_a_kernel_are_kept(tmp_path):
    for age, name in enumerate(["a_new", "a_1", "a_2", "a_3", "a_4", "b_5"]):
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, (1e9 - age, 1e9 - age))
    disk.prune_versions_of(tmp_path / "a_new")
    assert {path.name for path in tmp_path.iterdir()} == {"a_new", "a_1", "a_2", "b_5"}


@pytest.mark.parametrize(
    ("file", "text", "variables"),
    [
        ("sitecustomize.py", "import sys; sys.modules['numba'] = None", {}),
        ("numba.py", "raise ImportError('NumPy is too new')", {}),
        ("numba.py", "raise OSError('a library is missing')", {}),
        ("numba.py", "raise SystemExit('imported')", {"PLYSCOPE_COMPILE": 0}),
        ("numba.py", "raise SystemExit('imported')", {"NUMBA_DISABLE_JIT": 1}),
    ],
    ids=["not installed", "incompatible", "broken", "switched off", "switched off in Numba"],
)
def test_without_numba_the_trees_are_the_same(tmp_path, file, text, variables):
    (tmp_path / file).write_text(text)
    result = run_python(*FINGERPRINTS, PYTHONPATH=tmp_path, **variables)
    assert json.loads(result.stdout) == {"compiled": [False] * len(SPECS), "trees": plain_trees()}


def test_the_cache_key_follows_imports_to_any_folder(tmp_path):
    files = {
        "mine/rules.py": "from .deep.er import helper\nSTATE_SIZE = MAX_MOVES = 1",
        "mine/deep/er/helper.py": "try:\n    from elsewhere import LIMIT\nexcept ImportError:\n    pass",
        "elsewhere.py": "LIMIT = 1",
        "mine/words.py": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    script = "import mine.rules, engines.runtime.cache as c; print(c.folder_for('k', ['mine.rules']))"

    def key_after_editing(name):
        with (tmp_path / name).open("a") as file:
            file.write("\n# edited")
        return run_python("-c", script, PYTHONPATH=tmp_path).stdout

    keys = [key_after_editing(name) for name in files]
    assert len(set(keys[:3])) == 3 and keys[3] == keys[2]


@needs_numba
def test_code_that_is_damaged_inside_is_never_loaded(tmp_path):
    perft(PLYSCOPE_CACHE=tmp_path)
    (code,) = cached_code(tmp_path)
    whole = code.read_bytes()
    damaged = whole[:1000] + bytes(3000) + whole[4000:]
    code.write_bytes(damaged)
    result = perft(
        "print(source.is_cached)\nreport(best_kernel)\nprint(source.is_cached)", PLYSCOPE_CACHE=tmp_path
    )
    assert result.stdout == "False\nTrue 54720\nTrue\n"
    assert code.read_bytes() != damaged


@needs_numba
def test_a_numba_that_cannot_compile_costs_one_line(tmp_path):
    script = """
import logging
from numba.core.cpu import CPUTargetOptions
logging.getLogger("engines").addHandler(logging.StreamHandler())
logging.getLogger("engines").setLevel(logging.INFO)
delattr(next(each for each in CPUTargetOptions.__mro__ if "forceinline" in vars(each)), "forceinline")
report(best_kernel)
"""
    result = perft(script, PLYSCOPE_CACHE=tmp_path)
    assert result.stdout == "False 54720\n"
    (line,) = result.stderr.splitlines()
    assert line.startswith("Searching uncompiled") and "forceinline" in line


def test_two_threads_never_parse_sources_at_once(monkeypatch, tmp_path):
    parsing, counts = [], []

    def parse(source):
        parsing.append(source)
        time.sleep(0.01)
        counts.append(len(parsing))
        return ast.parse(parsing.pop())

    files = [tmp_path / f"{name}.py" for name in "abcd"]
    for file in files:
        file.write_text("import json")
    monkeypatch.setattr(disk, "ast", SimpleNamespace(**vars(ast) | {"parse": parse}))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(disk._imports_of, "abcd", files)) == [["json"]] * 4
    assert counts == [1] * 4
