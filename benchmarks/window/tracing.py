"""What does it cost to trace somebody's own search, and does the window stay smooth meanwhile?

    python -m benchmarks tracing [cost|frames]

The cost is the whole wait for a traced search, with its tree sent and ready to draw, over the same search
untraced: the best of three of each. Frames are timed as in `frames`, with a file in both seats.
"""

import argparse
from statistics import median
from time import perf_counter

from benchmarks.environment import ROOT
from benchmarks.report import Figure, Row, at_most, duration, finish, print_table
from benchmarks.window.driver import IDLE_SECONDS, frame_times, open_window, percentile_99, start_game
from benchmarks.window.frames import wait_for_compiler
from engines.algorithms.base import Player
from engines.catalog import game_named, player_named
from gameui.desktop.app.window import Window

SAMPLES = ROOT / "tests" / "samples" / "students"
COST_HEADINGS = ("File", "Nodes", "Untraced", "Traced", "Ratio", "Target")
FRAME_HEADINGS = ("File", "Idle", "99th percentile", "Ratio", "Target")
COST_CASES = [
    ("cs50/plain.py", "tictactoe", "X../.../..."),
    ("one_board/flat_list.py", "tictactoe", "X../.../..."),
    ("aima/game_first.py", "tictactoe", "X../.../..."),
    ("connect4/tutorial.py", "connect4", "4453"),
    ("one_board/push_pop.py", "chess", "start"),
    ("mcts/uct.py", "tictactoe", "start"),
]
FRAME_CASES = [("one_board/flat_list.py", "tictactoe"), ("connect4/tutorial.py", "connect4")]
ROUNDS = 3
SEARCH_SECONDS = 20  # long enough for the 549,946 nodes of the first move to be traced, sent and shown


def player_in(file: str, game: str) -> Player:
    return player_named(str(SAMPLES / file), game_named(game))


def timed_search(player: Player, position: str, traced: bool) -> tuple[float, int]:
    search = player.search(player.game.read_position(position), seed=1)
    search.keeps_trends = traced
    started = perf_counter()
    nodes = search.run().nodes
    return perf_counter() - started, nodes


def cost(file: str, game: str, position: str) -> Row:
    player = player_in(file, game)
    rounds = [[timed_search(player, position, traced) for traced in (False, True)] for _ in range(ROUNDS)]
    (untraced, _), (traced, nodes) = (min(times) for times in zip(*rounds, strict=True))
    ratio = Figure(traced / untraced, at_most(5))
    return f"`{file}`", f"{nodes:,}", duration(untraced), duration(traced), ratio


def frames(window: Window, file: str, game: str) -> Row:
    session = window.screen.session
    start_game(window, player_in(file, game))
    session.mode.paused = True
    wait_for_compiler(window)
    idle = median(frame_times(window, IDLE_SECONDS))
    session.mode.paused = False
    slow = percentile_99(frame_times(window, SEARCH_SECONDS))
    assert session.game_tree.turns, "no traced search was finished"
    session.new_game()
    return f"`{file}`", duration(idle), duration(slow), Figure(slow / idle, at_most(1.2))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("only", nargs="?", choices=("cost", "frames"))
    only, all_met = parser.parse_args().only, True
    if only != "frames":
        all_met &= print_table(COST_HEADINGS, (cost(*case) for case in COST_CASES))
    if only != "cost":
        with open_window() as one_window:
            all_met &= print_table(FRAME_HEADINGS, (frames(one_window, *case) for case in FRAME_CASES))
    finish(all_met)
