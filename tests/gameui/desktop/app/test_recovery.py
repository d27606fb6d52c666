"""Anything unexpected is logged and shown, and the game is kept."""

import threading

import pygame
import pytest

from gameui.desktop.app.recovery import ErrorDialog
from gameui.desktop.explorer.cards.view import CardsPresentation
from gameui.desktop.play.seats import Seats


def fail(*_):
    raise ZeroDivisionError("on <purpose>")


@pytest.fixture
def watched(open_window):
    ui = open_window(players=("human", "alphabeta:depth=1"), moves="4")
    ui.settle()
    with ui.window.recovery.watching():
        yield ui


def assert_told_once(ui, home):
    ui.settle()
    assert isinstance(ui.screen.dialog, ErrorDialog)
    assert ui.screen.dialog.summary == "ZeroDivisionError: on <purpose>"
    assert (home / "errors.log").read_text(encoding="utf-8").count("Traceback") == 1
    assert len(ui.moves) == 2


def test_a_failed_action(watched, home, monkeypatch):
    monkeypatch.setattr(watched.session.mode, "hint", fail)
    watched.key("h")
    assert_told_once(watched, home)
    watched.press("Play on")
    watched.play("1")
    assert watched.moves[2] == "1"


def test_a_failed_thread(watched, home):
    thread = threading.Thread(target=fail)
    thread.start()
    thread.join()
    assert_told_once(watched, home)


def test_a_tree_that_cannot_be_drawn_is_put_away(watched, home, monkeypatch):
    monkeypatch.setattr(CardsPresentation, "_draw_row_label", fail)
    assert_told_once(watched, home)
    assert watched.explorer.search is None


def test_a_failure_in_every_frame_is_told_once_and_the_window_still_closes(watched, home, monkeypatch):
    monkeypatch.setattr(Seats, "draw", fail)
    assert_told_once(watched, home)
    watched.frame(pygame.Event(pygame.QUIT))
    assert not watched.window.is_open


def test_a_log_that_cannot_be_written_is_no_second_failure(watched, home, monkeypatch):
    home.write_text("a file where the folder should be")
    monkeypatch.setattr(watched.session.mode, "hint", fail)
    watched.key("h")
    assert isinstance(watched.screen.dialog, ErrorDialog)
