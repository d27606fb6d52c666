"""Does the window's memory stay flat over many games?

    python -m benchmarks long_run [--games N]

Each game begins with 25 random actions by the tests' monkey, and two quick
computer players then finish it, with their trees on show. The five games take turns.
"""

import argparse
import gc
import os
import statistics
import tempfile
import threading
from contextlib import chdir
from random import Random

import psutil

from benchmarks.report import Figure, Row, at_most, finish, print_table
from engines.catalog import GAMES, game_named, player_named
from gameui.controller.explorer.playback import INSTANT
from tests.gameui.desktop.driver import Driver
from tests.gameui.desktop.monkey import Monkey

ACTIONS, MAX_TURNS = 25, 60
PLAYERS = ("alphabeta:depth=1", "mcts:trials=10,cutoff=1")
WARM_UP = 0.25  # the share of the games in which caches are still filling
TARGET = at_most(1.1)
HEADINGS = ("Games", "Threads at the end", "The second quarter", "The last quarter", "Ratio", "Target")


def play_a_game(ui: Driver, monkey: Monkey, name: str) -> None:
    screen, session, game = ui.screen, ui.session, game_named(name)
    session.new_game(game.start())
    ui.frame()
    monkey.act(ACTIONS)
    for dialog in screen.ui.dialogs:
        dialog.close()
    session.new_game(game.start())
    screen.tab, ui.explorer.visible, ui.explorer.playback.pace = "Map", True, INSTANT
    for seat, spec in enumerate(PLAYERS):
        session.mode.set_player(seat, player_named(spec, game))
    ui.until(lambda: session.game_tree.position.is_over or len(session.game_tree.turns) >= MAX_TURNS)
    session.mode.set_player(0, player_named("human", game))


def measure(games: int) -> Row:
    ui, megabytes = Driver(size=(1024, 640)), []
    monkey, names = Monkey(ui, Random(1)), list(GAMES)
    for index in range(games):
        play_a_game(ui, monkey, names[index % len(names)])
        gc.collect()
        megabytes.append(psutil.Process().memory_info().rss / 2**20)
    threads = threading.active_count()
    ui.close()
    part = int(games * WARM_UP)
    early, late = statistics.median(megabytes[part : 2 * part]), statistics.median(megabytes[-part:])
    return str(games), str(threads), f"{early:.0f} MB", f"{late:.0f} MB", Figure(late / early, TARGET)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=200)
    count = max(4, parser.parse_args().games)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ |= {"PLYSCOPE_HOME": folder, "PLYSCOPE_COMPILE": "0"}
        finish(print_table(HEADINGS, [measure(count)]))
