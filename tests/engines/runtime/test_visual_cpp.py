"""Windows with no Visual C++ runtime, simulated. `.ci/windows` tries it with the library really missing."""

from types import SimpleNamespace

import pytest

from engines.runtime import visual_cpp
from tests.engines.helpers import needs_numba, run_python


def fail(name):
    raise OSError(f"could not find {name}")


@pytest.mark.parametrize(
    ("system", "load_library", "import_numba", "is_missing"),
    [
        ("win32", fail, fail, True),
        ("win32", fail, str, False),
        ("win32", str, fail, False),
        ("linux", fail, fail, False),
    ],
    ids=["missing", "Numba has a copy", "Numba has another fault", "not Windows"],
)
def test_the_runtime_is_blamed_only_if_it_is_the_cause(
    monkeypatch, system, load_library, import_numba, is_missing
):
    monkeypatch.setattr(visual_cpp, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(visual_cpp, "ctypes", SimpleNamespace(CDLL=load_library))
    monkeypatch.setattr(visual_cpp, "import_module", import_numba)
    assert visual_cpp.missing_runtime.__wrapped__() == (visual_cpp.ADVICE if is_missing else None)


@needs_numba
def test_a_command_says_once_what_to_install_and_still_answers():
    script = """
from engines.runtime import visual_cpp
visual_cpp.missing_runtime = lambda: visual_cpp.ADVICE
from gameui.launch import main
main("simulate tictactoe -p alphabeta -p mcts:trials=5 -n 2 --jobs 1 --quiet".split())
"""
    result = run_python("-c", script)
    assert [line for line in result.stderr.splitlines() if "plyscope" in line] == [
        f"plyscope: {visual_cpp.ADVICE}"
    ]
    assert "alphabeta" in result.stdout
