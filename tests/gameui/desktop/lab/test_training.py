import pygame
import pytest

from engines.algorithms.sampling import tally_at
from engines.algorithms.trained.database import database_path, games_in
from gameui.desktop.dialogs.training import Trainer, TrainingDialog
from tests.engines.helpers import TICTACTOE


@pytest.fixture(autouse=True)
def uncompiled(monkeypatch):
    monkeypatch.setenv("PLYSCOPE_COMPILE", "0")


def test_with_no_database_the_game_waits_and_training_is_offered(open_window, caplog):
    ui = open_window("tictactoe", ("trained", "human"))
    ui.until(lambda: ui.screen.dialog)
    ui.press("Close")
    ui.settle()
    assert (ui.moves, ui.screen.dialog) == ([], None)

    ui.key("p")
    ui.press("Train…")
    dialog = ui.screen.dialog
    assert isinstance(dialog, Trainer)
    ui.press("150")
    ui.press("Train")
    ui.until(lambda: dialog.run.done)
    assert dialog.status == "Added 150 games."
    ui.press("Close")
    ui.press("Done")
    ui.until(lambda: ui.moves)
    ui.settle()
    assert tally_at(ui.node()).visits == 150

    ui.press("Moves")
    ui.settle()
    table = ui.screen.tree.tab.table
    scores = [tally_at(move).score for move in table.moves[1:]]
    assert scores == sorted(scores, reverse=True)
    assert table.cells(table.moves[0])[-1] == tally_at(table.moves[0]).text()
    assert not caplog.records


def test_closing_stops_the_training_and_keeps_its_games(open_window):
    ui = open_window("tictactoe", ("human", "human"))
    ui.screen.ui.open(dialog := TrainingDialog(ui.screen.ui, ui.session))
    for key in (pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_RETURN):
        ui.key(key)
    ui.until(lambda: dialog.games)
    ui.key(pygame.K_ESCAPE)
    ui.until(lambda: dialog.run.done)
    assert 0 < games_in(TICTACTOE, database_path(TICTACTOE)) < dialog.run.count == 1_000_000


def test_a_game_with_dice_is_refused(open_window):
    ui = open_window("backgammon", ("human", "human"))
    ui.screen.ui.open(dialog := TrainingDialog(ui.screen.ui, ui.session))
    ui.key(pygame.K_RETURN)
    assert dialog.run is None
    assert "has dice" in dialog.status
