"""Is the window as smooth while a network learns as it is with nothing to do?

    python -m benchmarks learning_page

As `frames` does, it times the gaps between frames: first on the page before Start, and then while the network
learns, with a game moving on the board.
"""

import argparse
from statistics import median

from benchmarks.report import Figure, Row, duration, finish, number, print_table
from benchmarks.window.driver import frame_times, open_window, percentile_99
from benchmarks.window.frames import SEARCH_SECONDS, TARGET, wait_for_compiler
from engines.catalog import game_named, player_named
from gameui.controller.learning.learning import Activity
from gameui.desktop.app.window import Window
from gameui.desktop.learning.page import LearningPage, open_learning

HEADINGS = (
    "Game",
    "On the board",
    "Games a second",
    "Idle",
    "Its 99th percentile",
    "99th percentile, learning",
    "Ratio",
    "Target",
)
CASES = (("connect4", Activity.SELF_PLAY), ("connect4", Activity.MATCH), ("tictactoe", Activity.SELF_PLAY))


def measure(window: Window, name: str, activity: Activity) -> Row:
    game, searches = game_named(name), window.screen.session.searches
    searches.warm_up([player_named("puct", game)])
    wait_for_compiler(window)
    open_learning(window.screen.ui, game, searches.kernels)
    page = window.screen.dialog
    assert isinstance(page, LearningPage)
    training = page.learning.training
    while training.is_getting_ready:
        window.turn()
    still, games = frame_times(window, SEARCH_SECONDS / 2), training.games
    idle = median(still)
    page.learning.show(activity)
    training.start_or_stop()
    slow = percentile_99(frame_times(window, SEARCH_SECONDS))
    rate = (training.games - games) / SEARCH_SECONDS
    assert rate and page.learning.activity is activity, page.learning.error or "nothing was learned"
    page.close()
    return (
        game.title,
        activity.value,
        number(rate),
        duration(idle),
        duration(percentile_99(still)),
        duration(slow),
        Figure(slow / idle, TARGET),
    )


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter).parse_args()
    with open_window() as one_window:
        finish(print_table(HEADINGS, (measure(one_window, *case) for case in CASES)))
