"""Closed input, no home folder, and text that a terminal would obey."""

import sys

import pytest

from engines.catalog import game_named
from engines.errors import InputError
from engines.system import files
from gameui.showable import with_controls_escaped


def test_closed_standard_input_is_named(plyscope, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert "standard input: it is closed" in plyscope("moves tictactoe --positions -").complaint


def test_a_missing_home_folder_is_named(monkeypatch):
    def no_home(*_arguments, **_options):
        raise RuntimeError("Could not determine home directory.")

    monkeypatch.delenv("PLYSCOPE_HOME", raising=False)
    monkeypatch.setattr(files, "user_data_path", no_home)
    with pytest.raises(InputError, match="no home folder"):
        files.home()


def test_control_characters_in_a_board_are_shown_as_text(plyscope, monkeypatch):
    monkeypatch.setattr(type(game_named("tictactoe")), "show", lambda *_: "top\x1b[2J\nbottom\x07")
    assert plyscope("moves tictactoe").out.startswith("top\\x1b[2J\nbottom\\x07\n")


def test_only_lines_and_tabs_are_left_to_the_terminal():
    assert with_controls_escaped("é\t1\r\n2\r\x9b") == "é\t1\n2\\x0d\\x9b"
