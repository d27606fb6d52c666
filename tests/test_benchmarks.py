"""The benchmarks' plumbing. Nothing here is timed, and nothing is installed."""

from importlib.util import find_spec

import pytest

from benchmarks import environment
from benchmarks.__main__ import PARTS, parse
from benchmarks.report import Figure, Verdict, at_least, at_most, number, print_table
from benchmarks.searches import our_jobs
from engines.catalog import GAMES
from engines.runtime.kernels import plain_kernel


@pytest.mark.parametrize(
    ("value", "text"), [(1_234_567, "1,230,000"), (16.349, "16.3"), (9.996, "10.0"), (0.5, "0.500"), (0, "0")]
)
def test_numbers_have_three_figures(value, text):
    assert number(value) == text


def test_a_table_marks_what_missed_its_target(capsys):
    headings, met = ("Work", "Ratio", "Target"), ("a", Figure(1500, at_least(1000)))
    assert print_table(headings, [met, ("b", "Skipped")])
    assert capsys.readouterr().out.splitlines()[1:4] == [
        "|---|---|---|",
        "| a | 1,500× | ≥ 1,000× |",
        "| b | Skipped |  |",
    ]
    assert not print_table(headings, [("c", Figure(1.21, at_most(1.2))), met])
    assert "| c | 1.21× **missed** | ≤ 1.2× |" in capsys.readouterr().out
    assert not print_table(headings, [("d", Verdict("2 of 5", is_met=False), "3")])
    assert "| d | 2 of 5 **missed** | 3 |" in capsys.readouterr().out


def test_parts_are_chosen_by_name_and_one_takes_arguments():
    assert parse([])[1:] == (list(PARTS), [])
    assert parse(["speed", "frames", "memory"])[1] == ["peers", "scaling", "frames", "memory"]
    assert parse(["--no-install", "peers", "chess", "--rounds", "3"])[1:] == (
        ["peers"],
        ["chess", "--rounds", "3"],
    )
    assert all(find_spec(f"benchmarks.{part.module}") for part in PARTS.values())


@pytest.mark.parametrize("arguments", [["sped"], ["speed", "chess"], ["--stockfish", "no/such/file"]])
def test_mistakes_are_named(arguments, capsys):
    with pytest.raises(SystemExit, match="2"):
        parse(arguments)
    assert arguments[-1] in capsys.readouterr().err


def test_a_peer_that_cannot_be_installed_is_left_out_and_tried_again(tmp_path, monkeypatch, capsys):
    asked = []
    monkeypatch.setattr(environment, "INSTALLED", tmp_path / "installed.txt")
    monkeypatch.setattr(environment, "requirements", lambda: (["needed"], ["broken", "sound"]))
    monkeypatch.setattr(environment.venv, "create", lambda *_, **__: None)
    monkeypatch.setattr(
        environment.subprocess, "call", lambda command, **_: asked.append(command[-1]) or "broken" in command
    )
    environment.prepare()
    environment.prepare()
    assert asked == ["needed", "broken", "sound", "broken"]
    assert "Could not install broken" in capsys.readouterr().err


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_an_opening_to_race_from(game):
    assert our_jobs.mcts(game, 2, kernels=plain_kernel)(1) == 2
