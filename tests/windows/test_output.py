"""Pipes, spreadsheets and cmd. Real pipes are used, which on Windows differ most."""

import ast
import codecs
import csv
import errno
import io
import json
import os
import shutil
import subprocess
import sys

import pytest

from engines.system.shell import quoted_for_cmd, shell_line
from gameui import launch
from gameui.stand_ins import STAND_INS, use_stand_ins
from tests.conftest import PROJECT

MAIN = [sys.executable, "-c", "import sys, gameui.launch; sys.exit(gameui.launch.main())"]
# None has a pair of % inside it, since Wine's cmd ends a quotation only at the end of a word.
WORDS = ["a&b%c", "100%", "%PATH%", "C:\\R&D\\", "\\\\server\\a b", 'say "a&b"', "a^b|c!", "$5 <x>"]
WORDS += ["a b", 'a"b', "a\\", "it's", ""]


@pytest.fixture(autouse=True)
def uncompiled(monkeypatch):
    monkeypatch.setenv("PLYSCOPE_COMPILE", "0")


def written(text, encoding):
    stream = io.TextIOWrapper(io.BytesIO(), encoding)
    use_stand_ins(stream)
    stream.write(text)
    return stream.detach().getvalue().decode(encoding)


@pytest.mark.parametrize(
    ("encoding", "expected"),
    [
        ("utf-8", "≤ −0.99 α é Ж ?"),
        ("cp1252", "<= -0.99 alpha é \\u0416 ?"),
        ("cp1251", "<= -0.99 alpha \\xe9 Ж ?"),
    ],
)
def test_only_what_an_encoding_lacks_gets_a_stand_in(encoding, expected):
    assert written("≤ −0.99 α é Ж \udcff", encoding) == expected


def test_every_sign_in_an_explanation_or_a_command_has_a_stand_in():
    folders = ["engines/inspection", "engines/algorithms", "engines/teaching", "gameui/terminal/commands"]
    signs = {
        character
        for folder in folders
        for file in (PROJECT / folder).rglob("*.py")
        if file.name != "numbers.py"  # its signs are those that a student may type
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        for character in node.value
        if not (character.isascii() or "à" <= character <= "ÿ")  # authors' names, in docstrings
    }
    assert signs <= STAND_INS.keys()


def test_a_piped_analysis_keeps_its_signs():
    def analysis(encoding):
        command = [
            *MAIN,
            "analyse",
            "tictactoe",
            "--moves",
            "a1 b1",
            "-p",
            "alphabeta:depth=3",
            "--seed",
            "1",
        ]
        variables = os.environ | {"PYTHONIOENCODING": encoding}
        return subprocess.check_output(command, cwd=PROJECT, env=variables, encoding=encoding)

    full, western = analysis("utf-8"), analysis("cp1252")
    assert western.count("<=") == full.count("≤") > 0
    assert "?" not in western and "\\" not in western


def test_a_reader_that_stops_early_causes_no_error():
    command = [*MAIN, "simulate", "tictactoe", "-p", "random", "-p", "random", "-n", "9999999", "--jobs", "1"]
    with subprocess.Popen(command, cwd=PROJECT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
    assert process.returncode == 0


def test_an_invalid_argument_is_a_closed_pipe_only_if_the_output_fails(monkeypatch):
    error = OSError(errno.EINVAL, "Invalid argument")

    class ClosedPipe(io.StringIO):
        def flush(self):
            raise error

    assert not launch.is_closed_pipe(error)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", ClosedPipe())
        assert launch.is_closed_pipe(error)


@pytest.mark.parametrize(("name", "has_mark"), [("Zoë Ж.py", True), ("zoe.py", False)])
def test_a_table_has_a_byte_order_mark_if_excel_needs_one(tmp_path, monkeypatch, name, has_mark):
    monkeypatch.chdir(tmp_path)
    shutil.copy(PROJECT / "examples/heuristic_player.py", name)
    for _ in range(2):  # the second replaces the first
        match = ["simulate", "tictactoe", "-p", name, "-p", "random", "-n", "3", "--jobs", "1"]
        assert launch.main([*match, "--csv", "games.csv"]) == 0
    data = (tmp_path / "games.csv").read_bytes()
    assert data.startswith(codecs.BOM_UTF8) == has_mark
    rows = csv.DictReader(data.decode("utf-8-sig").splitlines())
    assert [(row["game"], row["seat1"]) for row in rows] == [(number, name) for number in "123"]


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        ("a&b%c", '"a&b%c"'),
        ("a%OS%b", '"a"^%"OS"^%"b"'),
        ("%OS%", '^%"OS"^%'),
        ("C:\\a&b\\", '"C:\\a&b"\\'),
        ('a"&b', '"a""&b"'),
    ],
)
def test_a_word_is_quoted_for_cmd(word, quoted):
    assert quoted_for_cmd(word) == quoted


@pytest.mark.parametrize("word", WORDS)
def test_a_word_survives_this_systems_shell(word):
    line = shell_line([sys.executable, "-S", "-c", "import json,sys;print(json.dumps(sys.argv[1:]))", word])
    assert json.loads(subprocess.check_output(line, shell=True)) == [word]
