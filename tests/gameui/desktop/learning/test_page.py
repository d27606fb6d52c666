"""The page on which a network learns, worked by mouse and keyboard."""

from itertools import combinations
from pathlib import Path
from random import Random

import pygame
import pytest

from engines.algorithms.puct.network_file import read_network
from gameui.controller.learning import games, kept
from gameui.controller.learning.learning import Activity
from gameui.desktop.learning.page import TITLE
from gameui.render.boards import view_for
from tests.gameui.clicks import centre_of
from tests.gameui.controller.learning.fake_run import use_fake_runs
from tests.gameui.desktop.monkey import Monkey


@pytest.fixture
def open_page(open_window, monkeypatch):
    use_fake_runs(monkeypatch)
    monkeypatch.setattr(games, "JUDGE_TRIALS", 5)

    def open_one(game="tictactoe", reports=1, **options):
        ui = open_window(game, ("human", "human"), **{"size": (1024, 640)} | options)
        ui.choose(TITLE, menu="Learn")
        page = ui.screen.dialog
        page.learning.training.run.report(reports)
        ui.frame()
        return ui, page

    return open_one


def test_start_stop_resume_and_leave(open_page):
    ui, page = open_page(reports=0)
    run = page.learning.training.run
    ui.settle()
    assert page.start_label == "Start" and not ui.button("Play it").enabled
    ui.click(page.start.rect.center)
    assert page.start_label == "Stop" and not run.is_paused
    run.report(3)
    ui.settle()
    assert page.priors.priors == run.reports[-1].priors and page.learning.replay.position.is_over
    guesses, searches = page.mistakes.chart.plot.lines
    assert [(each.x, each.y) for each in searches.samples] == [
        (each.games, each.mistakes) for each in run.reports
    ]
    assert guesses.label == "First guess 25%"
    ui.key(" ")
    assert page.start_label == "Resume" and run.is_paused
    ui.press("Leave")
    assert run.is_closed and ui.screen.dialog is None and ui.moves == []
    assert read_network(ui.session.game, kept.network_path(ui.session.game)).games == 256


def test_closing_the_window_ends_the_learning(open_page):
    ui, page = open_page(reports=2)
    ui.screen.close()
    assert page.learning.training.run.is_closed and kept.network_path(ui.session.game).exists()


def test_start_again_asks_first(open_page):
    ui, page = open_page(reports=3)
    ui.press("Start again")
    ui.key(pygame.K_RETURN)
    assert ui.screen.dialog is page and page.learning.training.games == 256
    ui.press("Start again")
    ui.press("Forget it (F)")
    ui.frame()
    assert page.start_label == "Start" and not kept.network_path(ui.session.game).exists()


def test_a_saved_network_can_be_chosen_as_the_opponent(open_page, tmp_path):
    ui, _ = open_page(reports=3)
    game, path = ui.session.game, tmp_path / "lecture.npz"

    def give_name(path):
        ui.key(pygame.K_a, pygame.KMOD_CTRL)
        ui.frame(pygame.Event(pygame.TEXTINPUT, text=str(path)))
        ui.key(pygame.K_RETURN)

    def network():
        return ui.session.players[1].settings["network"]

    ui.press("Save…")
    give_name(path)
    ui.screen.dialog.learning.training.run.report()
    ui.press("Leave")
    ui.click(ui.screen.seats.rects[1].center)
    ui.click(ui.screen.dialog.choices["PUCT", 0].rect.center)
    assert network() == ""
    ui.key("o")
    ui.press("Untrained")
    assert network() == "none"
    ui.press("Yours")
    assert read_network(game, Path(network())).games == 384 and ui.button("Yours").lit
    ui.press("File…")
    (tmp_path / "notes.npz").write_text("no network")
    give_name(tmp_path / "notes.npz")
    assert "is not a Plyscope network" in ui.screen.dialog.problem
    give_name(path)
    ui.frame()
    assert read_network(game, Path(network())).games == 256 and ui.button("File…").lit


def test_a_click_on_the_board_plays_against_the_network(open_page):
    ui, page = open_page(reports=2, dense=True)
    ui.press("Play it")
    ui.settle()
    session, board = page.learning.games.session, page.board.board
    ui.click(centre_of(view_for(session.game), board.area, board.scene(), 4))
    ui.until(lambda: len(session.game_tree.turns) == 2)
    assert session.game_tree.turns[0].name == "b2" and ui.moves == []


@pytest.mark.parametrize("size", [(1024, 640), (1280, 720), (1024, 900)])
def test_no_button_covers_another_or_leaves_the_window(open_page, size):
    ui, page = open_page("connect4", reports=3, size=size)
    for activity in Activity:
        ui.press(activity.value)
        rects = [each.rect for each in page.layer.widgets]
        assert page.learning.activity is activity and all(page.rect.contains(each) for each in rects)
        assert not any(one.colliderect(other) for one, other in combinations(rects, 2))


def test_random_use_breaks_nothing(open_page, caplog, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    ui, page = open_page(reports=3)
    random = Random(1)
    monkey = Monkey(ui, random)
    for _ in range(120):
        with ui.unseen(skips=random.random() < 0.7):
            random.choice([monkey.press_a_key, monkey.click_anywhere, monkey.click_a_widget])()
            ui.frame(seconds=0.3)
        if ui.screen.dialog is None:
            ui.choose(TITLE, menu="Learn")
            page = ui.screen.dialog
        elif hasattr(ui.screen.dialog, "chooser"):  # it would save files anywhere
            ui.key(pygame.K_ESCAPE)
        if random.random() < 0.3:
            page.learning.training.run.report()
    assert not caplog.records and not page.learning.error
