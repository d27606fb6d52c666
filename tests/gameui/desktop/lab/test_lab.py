"""The match lab, worked as a person would, with its real worker process."""

import shlex
import threading
from dataclasses import replace

import pygame
import pytest

from engines.algorithms.options import Choice, Number
from engines.algorithms.trained.database import database_path
from engines.algorithms.trained.training import train
from engines.arena import MatchConfigText, Standings, play_game
from engines.catalog import algorithms_for, game_named, player_named
from engines.errors import InputError
from engines.inspection.snapshot import OpenNodes
from engines.runtime.kernels import plain_kernel
from gameui.controller.lab.games import GameStore, packed
from gameui.controller.lab.lab import GAMES, OPENING
from gameui.controller.lab.run import MAX_POINTS, Progress
from gameui.controller.lab.words import conclusion, spec_of
from gameui.desktop.dialogs.training import TrainingDialog
from gameui.launch import main
from tests.gameui.desktop.driver import Driver

PLUGIN = """
from engines import Game

class Count(Game):
    players = 3
    def start(self): return (0, 0)
    def to_move(self, state): return state[1] % 3
    def moves(self, state): return [1, 2]
    def play(self, state, move): return (state[0] + move, state[1] + 1)
    def winner(self, state): return (state[1] - 1) % 3 if state[0] >= 9 else None
"""


@pytest.fixture
def app(monkeypatch):
    monkeypatch.setenv("PLYSCOPE_COMPILE", "0")
    driver = Driver("connect4", ("human", "human"), moves="4 4", size=(896, 640))
    yield driver
    driver.close()


def open_lab(app, game=None, players=(), games=6):
    app.choose("Match lab")
    lab = app.screen.lab
    if game:
        lab.choose_game(game_named(game))
        lab.type(GAMES, str(games))
    for index, spec in enumerate(players):
        lab.set_player(index, player_named(spec, lab.game))
    app.frame()
    return lab


def play_out(app):
    app.press("Start")
    app.until(lambda: not app.screen.lab.is_running)
    app.frame()
    return app.screen.lab.run


def test_a_match_has_the_arenas_games_and_any_of_them_opens_with_its_trees(app, tmp_path):
    lab = open_lab(app, "tictactoe", ("mcts:trials=20", "alphabeta:depth=2"))
    run, session = play_out(app), app.session
    records = [play_game(run.config, index, plain_kernel) for index in range(6)]
    assert [run.store.summary(index).winner for index in range(run.played)] == [r.winner for r in records]
    assert (
        app.screen.dialog.results.chart.plot.lines[-1].samples[-1].y == run.progress.standings.score().value
    )
    table = tmp_path / "games.csv"
    assert main([*shlex.split(lab.command())[1:], "--jobs", "1", "--csv", str(table)]) == 0
    for row, record in zip(table.read_text().splitlines()[1:], records, strict=True):
        assert " ".join(run.config.start.name_line(record.moves)) in row

    app.click(app.screen.dialog.games.list.row_of(3).center)
    assert app.screen.dialog is None
    assert [player.algorithm.name for player in session.players] == ["alphabeta", "mcts"]
    for turn, search_run in list(zip(session.game_tree.turns, records[3].search_runs, strict=True))[2:]:
        app.settle()
        search = app.explorer.search
        assert (search.position, search.steps) == (turn.before, search_run.steps)
        assert search.decision.move == turn.after.last_move == search_run.decision.move
        app.key(pygame.K_PAGEDOWN)
    app.key("k")
    assert (session.game.name, len(app.moves)) == ("connect4", 2)
    assert (open_lab(app).run, lab.chosen, lab.game.name) == (run, 3, "tictactoe")


def test_a_long_search_stops_at_once_waits_while_the_page_is_closed_and_ends_with_the_window(app):
    lab = open_lab(app, "connect4", ("minimax:depth=12", "random"))
    app.press("Start")
    app.until(lambda: lab.run.stage == "playing")
    app.key(pygame.K_ESCAPE)
    assert not lab.is_running
    assert open_lab(app).is_running
    app.press("Stop")
    assert lab.status.text == "Stopped after 0 of 6 games."
    app.press("Continue")
    assert lab.is_running
    app.screen.close()
    assert lab.run._child._process.returncode is not None
    assert "lab" not in [thread.name for thread in threading.enumerate()]


def test_a_plugin_of_three_players_is_played_and_a_player_that_raises_is_reported(app, tmp_path):
    (tmp_path / "count.py").write_text(PLUGIN)
    (tmp_path / "tired.py").write_text(
        "from engines import Player\n"
        "class Tired(Player):\n"
        "    asked = 0\n"
        "    def choose(self, game, state):\n"
        "        print('thinking')\n"
        "        self.asked += 1\n"
        "        return game.moves(state)[0 // (self.asked < 9)]\n"
    )
    lab = open_lab(app, str(tmp_path / "count.py"), (str(tmp_path / "tired.py"), "random", "random"), 50)
    run = play_out(app)
    assert 0 < run.played == sum(run.progress.standings.wins) < 50
    assert lab.status.is_error
    assert "tired.py, line 7, in choose: ZeroDivisionError" in lab.status.text


def test_the_status_keeps_pace_with_the_figures(app):
    lab = open_lab(app, "tictactoe", ("random", "random"), 1_000_000)
    app.press("Start")
    app.until(lambda: lab.played)
    shown = app.screen.dialog.results.chart.plot.lines[-1].samples[-1].x
    while lab.run.played == shown and lab.is_running:
        app.frame()
    assert lab.status.text == f"Playing game {shown + 1:,} of 1,000,000…"


def test_a_wrong_number_is_named_and_starts_nothing(app):
    lab = open_lab(app)
    assert lab.game.name == "connect4"
    lab.type(OPENING, "-1")
    app.key("s")
    assert lab.run is None
    assert lab.status.text == "Random opening moves must be a whole number from 0 to 1,000, not '-1'"
    assert [GAMES.read(text) for text in (" 1,000 ", "1 000", "1_000")] == [1000] * 3
    for text in ("", "0", "1,5", "1.5", "1000001"):
        with pytest.raises(InputError):
            GAMES.read(text)


@pytest.mark.parametrize(
    ("game", "players"),
    [
        ("tictactoe", ("mcts:trials=30,solver=on", "deepening:time=0.05")),
        ("tictactoe", ("perfect", "negamax")),
        ("backgammon", ("random", "random")),
    ],
)
def test_the_store_gives_back_every_decision(game, players):
    config, store = MatchConfigText(game, players, 2, swap=True, opening_moves=1).read(), GameStore()
    record = play_game(config, 1, plain_kernel)
    store.add([packed(record, record.final_position(config.start))] * 2)
    end, searches = store.game(config, 1)
    first_to_move = next(each.to_move for each in end.lineage() if each.to_move >= 0)
    assert store.summary(1).began == 1 - first_to_move
    store.close()
    assert end.state == record.final_position(config.start).state
    assert [(each.seed, each.steps, each.decision) for each in searches.values()] == [
        (each.seed, each.steps, each.decision) for each in record.search_runs[1:]
    ]


def test_a_trained_players_tree_comes_back_from_a_stored_game():
    game = game_named("tictactoe")
    list(train(game, database_path(game), 200, 1, plain_kernel))
    config, store = MatchConfigText("tictactoe", ("trained:threshold=-1", "random"), 1).read(), GameStore()
    record = play_game(config, 0, plain_kernel)
    store.add([packed(record, record.final_position(config.start))])
    kept = store.game(config, 0)[1][config.start]
    store.close()
    assert kept.decision == record.search_runs[0].decision
    search = kept.player.search(config.start, kept.seed, plain_kernel)
    search.repeat(kept.steps, kept.decision)
    snapshot = search.snapshot(OpenNodes())
    assert snapshot.root.stats.samples == 200
    assert "which is above the threshold" in search.describe(snapshot, snapshot.root).text


def test_every_setting_of_the_chooser_survives_being_written_as_a_spec():
    for game in map(game_named, ("tictactoe", "chess")):
        for algorithm in algorithms_for(game):
            plain = player_named(algorithm.name, game)
            for option in plain.options:
                values = option.stops if isinstance(option, Number) else ()
                for value in option.choices if isinstance(option, Choice) else values:
                    player = plain.with_setting(option.name, value)
                    assert player_named(spec_of(player), game) == player


def progress_of(winners):
    progress = Progress(Standings())
    for index, winner in enumerate(winners):
        progress = progress.after(winner, index)
    return progress


def test_the_chart_keeps_a_bounded_even_sample_of_a_long_match():
    progress = progress_of([0, 1, None] * 3000)
    assert MAX_POINTS // 2 <= len(progress.history) < MAX_POINTS
    assert [each.games for each in progress.history] == list(range(progress.stride, 9001, progress.stride))
    assert len(progress.different) == 3


def test_the_sentence_follows_the_evidence():
    swapped = MatchConfigText("connect4", ("random", "random"), 100, 1, True).read()
    assert "could be chance" in conclusion(progress_of([0] * 6 + [1] * 4), swapped)
    clear = progress_of([1] * 70 + [0] * 30)
    assert conclusion(clear, swapped).startswith("B is ahead by more than chance")
    assert conclusion(clear, replace(swapped, swap=False)).startswith("Yellow is ahead")
    assert "over and over" in conclusion(replace(clear, different=frozenset({1, 2})), swapped)
    assert "Nobody is ahead" in conclusion(progress_of([0, 1, None]), swapped)


def test_the_menu_opens_training(app, monkeypatch, tmp_path):
    monkeypatch.setenv("PLYSCOPE_HOME", str(tmp_path))
    app.press("Menu")
    app.click(app.screen.dialog.rows["Train the move database"].center)
    assert isinstance(app.screen.dialog, TrainingDialog)
