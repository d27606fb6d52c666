"""Does the window's memory stay flat over many games?

    python -m benchmarks.long_run [GAMES]

Needs the test tools. Each game begins with 25 random actions by the tests' monkey, and two quick
computer players then finish it, with their trees on show. The five games take turns.
"""

import gc
import os
import statistics
import sys
import tempfile
import threading
from random import Random

import psutil

from engines.catalog import GAMES, game_named, player_named
from gameui.controller.playback import INSTANT
from tests.desktop.driver import Driver
from tests.desktop.monkey import Monkey

ACTIONS, MOST_TURNS = 25, 60
PLAYERS = ("alphabeta:depth=1", "mcts:trials=10,cutoff=1")
WARM_UP = 0.25  # the share of the games in which caches are still filling
MOST_GROWTH = 1.1


def play_a_game(ui: Driver, monkey: Monkey, name: str) -> None:
    screen, session, game = ui.screen, ui.session, game_named(name)
    session.start_from(game.start())
    ui.frame()
    monkey.act(ACTIONS)
    for dialog in screen.ui.dialogs:
        dialog.close()
    if screen.course.lesson:
        screen.course.leave()
    session.start_from(game.start())
    screen.tab, ui.explorer.visible, ui.explorer.playback.pace = "Tree", True, INSTANT
    for seat, spec in enumerate(PLAYERS):
        session.set_player(seat, player_named(spec, game))
    ui.until(lambda: session.match.position.is_over or len(session.match.turns) >= MOST_TURNS)
    session.set_player(0, player_named("human", game))


def main(games: int) -> None:
    ui, megabytes = Driver(size=(1024, 640)), []
    monkey, names = Monkey(ui, Random(1)), list(GAMES)
    for index in range(games):
        play_a_game(ui, monkey, names[index % len(names)])
        gc.collect()
        megabytes.append(psutil.Process().memory_info().rss / 2**20)
        if (index + 1) % 25 == 0:
            print(
                f"{index + 1:4} games: {megabytes[-1]:4.0f} MB, {threading.active_count()} threads",
                flush=True,
            )
    ui.close()
    part = int(games * WARM_UP)
    growth = statistics.median(megabytes[-part:]) / statistics.median(megabytes[part : 2 * part])
    verdict = "met" if growth <= MOST_GROWTH else "MISSED"
    print(f"The last quarter against the second: {growth:.2f}x (target {MOST_GROWTH}x, {verdict})")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"PLYSCOPE_HOME": folder, "PLYSCOPE_COMPILE": "0"}
        os.chdir(folder)
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
