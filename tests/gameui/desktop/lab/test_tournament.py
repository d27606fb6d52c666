"""The lab's tournament, worked as a person would, with its real workers."""

import csv
import json
import shlex
import time

import pygame
import pytest

from engines.catalog import game_named
from gameui.controller.lab.tournament import GAMES_PER_PAIR, MOVE_TIME
from gameui.controller.play.result_words import reason_of
from gameui.desktop.lab.page import LabPage
from gameui.desktop.lab.tournament_settings import RunFilesDialog
from gameui.launch import main
from tests.gameui.desktop.driver import Driver

CRASHES = """
from pathlib import Path
from engines import Player

class Crashes(Player):
    def choose(self, game, state):
        Path(__file__).with_name("ran").touch()
        return 1 / 0
"""


@pytest.fixture
def app(monkeypatch):
    monkeypatch.setenv("PLYSCOPE_COMPILE", "0")
    driver = Driver("tictactoe", ("human", "human"), moves="b2", size=(896, 640))
    yield driver
    driver.close()


def open_tournament(app, games=2):
    app.choose("Tournament")
    tournament = app.screen.lab.tournament
    tournament.type(GAMES_PER_PAIR.label, str(games))
    app.frame()
    return tournament


def finish(app, tournament):
    app.until(lambda: not tournament.is_busy or time.sleep(0.05))  # frames would take the workers' core


def type_path(app, path):
    app.screen.dialog.entry.focus()
    app.frame(pygame.Event(pygame.TEXTINPUT, text=str(path)))
    app.key(pygame.K_RETURN)


def test_a_folder_plays_once_allowed_and_its_games_open_and_are_saved(app, tmp_path):
    folder = tmp_path / "class"
    folder.mkdir()
    (folder / "zoë.py").write_text(CRASHES)
    tournament = open_tournament(app)
    tournament.remove_player(1)
    app.frame()
    app.press("Choose a folder of entries…")
    type_path(app, folder)
    app.press("Start")
    assert isinstance(app.screen.dialog, RunFilesDialog)
    app.key(pygame.K_RETURN)
    assert tournament.run is None and not (folder / "ran").exists()
    app.press("Start")
    app.press("Run (R)")
    finish(app, tournament)
    assert [(row.player, row.points, row.forfeits) for row in tournament.table.standings] == [
        ("random", 2, 0),
        ("zoë.py", 0, 2),
    ]

    page = app.screen.dialog
    app.click(page.table.list.row_of(1).center)
    assert "ZeroDivisionError" in tournament.remarks[0]
    app.press("Save results…")
    type_path(app, tmp_path / "results")
    finish(app, tournament)
    with (tmp_path / "results" / "games.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["forfeit"] for row in rows] == ["zoë.py"] * 2
    assert all((tmp_path / "results" / row["file"]).is_file() for row in rows)

    app.click(page.games.list.row_of(1).center)
    game = app.session.games.current
    assert app.screen.dialog is None and [player.title for player in game.players] == ["Random", "zoë.py"]
    assert reason_of(game) == "O forfeited: ZeroDivisionError: division by zero (zoë.py, line 8, in choose)"
    app.session.back_to_game()
    assert app.moves == ["b2"]


def test_the_cross_table_lists_a_pairs_games_and_the_command_plays_the_same(app, capsys):
    tournament = open_tournament(app, games=4)
    tournament.add_player()
    app.frame()
    app.press("Start")
    app.press("Close")
    assert not tournament.is_running
    app.choose("Tournament")
    app.until(lambda: tournament.run.results or time.sleep(0.02))
    tournament.stop()
    tournament.go_on()
    finish(app, tournament)
    app.press("Cross-table")
    table, standings = app.screen.dialog.table, tournament.table.standings
    app.click(table.cell_of(table.list.row_of(0), 2).center)
    pairs = [set(tournament.run.results[each].seating) for each in tournament.listed]
    assert pairs == [{standings[0].index, standings[2].index}] * 4
    assert main([*shlex.split(tournament.command())[1:], "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["cross_table"] == [list(row.against) for row in standings]


def test_bad_settings_start_nothing_and_the_pages_lead_to_each_other(app, tmp_path):
    tournament = open_tournament(app)
    assert tournament.game is game_named("tictactoe")
    app.key("f")
    type_path(app, tmp_path)
    assert "no Python files" in app.screen.dialog.problem
    app.key(pygame.K_ESCAPE)
    tournament.type(MOVE_TIME, "soon")
    app.press("Start")
    assert "'soon'" in tournament.status.text
    tournament.type(MOVE_TIME, "1")
    tournament.remove_player(0)
    app.frame()
    app.press("Start")
    assert tournament.run is None and "at least two" in tournament.status.text
    app.press("Match")
    assert isinstance(app.screen.dialog, LabPage)
