"""A failure stays readable after a double-click, and holds up nothing else."""

import ast
import os
import select
import subprocess
import sys

import pytest

import main
from tests.startup.stand_in import MAIN, PATIENCE, posix_only

PROMPT = "Press Enter to close."


@pytest.fixture
def crashing(project):
    project.unpack(project.own_python, "pygame_ce-2.5")
    project.environment["CRASH"] = "1"
    return project


def run_in_terminal(project, *arguments, **options):
    """Return the exit status and all that the terminal showed, pressing Enter if asked to."""
    keyboard, terminal = os.openpty()
    process = project.start(*arguments, stdin=terminal, stdout=terminal, stderr=terminal, **options)
    os.close(terminal)
    shown = b""
    with os.fdopen(keyboard, "r+b", buffering=0) as console:
        while select.select([console], [], [], PATIENCE)[0] and (text := read_until_closed(console)):
            shown += text
            if shown.endswith(PROMPT.encode()):
                console.write(b"\n")
    return process.wait(PATIENCE), shown.decode()


def read_until_closed(console):
    try:
        return console.read(4096)
    except OSError:
        return b""


@posix_only
def test_a_terminal_opened_just_for_the_game_waits_for_enter(crashing):
    status, shown = run_in_terminal(crashing, start_new_session=True)
    assert status == 1
    assert shown.index("the board fell over") < shown.index(PROMPT)


@posix_only
@pytest.mark.parametrize(
    ("arguments", "environment", "options"),
    [
        ([], {}, {"process_group": 0}),
        ([], {"CI": "true"}, {"start_new_session": True}),
        (["--bad"], {}, {"start_new_session": True}),
    ],
    ids=["from a shell", "in CI", "with arguments"],
)
def test_other_terminals_do_not_wait(crashing, arguments, environment, options):
    crashing.environment |= environment
    status, shown = run_in_terminal(crashing, *arguments, **options)
    assert status == 1
    assert "the board fell over" in shown
    assert PROMPT not in shown


@posix_only
@pytest.mark.parametrize("stream", [subprocess.DEVNULL, subprocess.PIPE], ids=["file manager", "pipe"])
def test_a_dialog_appears_only_when_nobody_reads_the_output(crashing, tmp_path, stream):
    zenity = tmp_path / "zenity"
    zenity.write_text('#!/bin/sh\necho "$@" > "$0.shown"\n')
    zenity.chmod(0o755)
    crashing.environment["PATH"] = str(tmp_path)
    shown = tmp_path / "zenity.shown"
    os.mkfifo(shown)
    listener = os.open(shown, os.O_RDONLY | os.O_NONBLOCK)
    process = crashing.start(stdin=subprocess.DEVNULL, stdout=stream, stderr=stream)
    process.communicate(timeout=PATIENCE)
    dialog_expected = stream == subprocess.DEVNULL
    select.select([listener], [], [], PATIENCE if dialog_expected else 0.5)
    message = os.read(listener, 4096)
    os.close(listener)
    assert process.returncode == 1
    assert (b"the board fell over" in message) == dialog_expected


def test_an_old_python_can_parse_the_file_and_is_told_what_is_needed(monkeypatch, capsys):
    ast.parse(MAIN.read_text(encoding="utf-8"), feature_version=(3, 6))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 9, 18))
        status = main.main(["--version"])
    assert status == 1
    assert "Python 3.11 or newer is needed, and this is 3.9" in capsys.readouterr().err
