"""Is the window as smooth during a search as it is with nothing to do?

    python -m benchmarks frames [GAME:PLAYER ...]

Runs the window's own loop at 1440x900 and 60 frames a second, and times the gap between frames:
first with a still screen that is made to redraw, then with two AIs searching and the tree open.
"""

from statistics import median

from benchmarks.cases import case_cells, cases_asked_for, player_of
from benchmarks.report import Figure, Row, at_most, duration, finish, print_table
from benchmarks.searches.memory import peak_memory
from benchmarks.window.driver import IDLE_SECONDS, frame_times, open_window, percentile_99, start_game
from gameui.desktop.app.window import Window

TARGET = at_most(1.2)
SEARCH_SECONDS = 15
HEADINGS = ("Game", "Players", "Idle", "99th percentile", "Ratio", "Target", "Peak memory so far", "Target")
CASES = [
    "connect4:mcts:time=5",
    "connect4:alphabeta:depth=11",
    "connect4:mcts10000",
    "tictactoe:minimax",
    "checkers:deepening:time=15",
    "backgammon:mcts:time=5",
    "chess:deepening:time=15",
]


def wait_for_compiler(window: Window) -> None:
    """The window compiles in another process, so a first run takes no more memory than a later one."""
    while window.screen.session.searches.compiler.busy:
        frame_times(window, 0.5)


def measure(window: Window, case: str) -> Row:
    session, player = window.screen.session, player_of(case)
    if player.source:
        session.searches.compiler.prepare(player.source)
    wait_for_compiler(window)
    start_game(window, player)
    session.mode.paused = True
    wait_for_compiler(window)  # the game's own players are made ready too
    idle = median(frame_times(window, IDLE_SECONDS))
    session.mode.paused = False
    slow = percentile_99(frame_times(window, SEARCH_SECONDS))
    assert window.screen.tree and window.screen.tree.tab.view.frame, "no tree was on show"
    session.new_game()
    return *case_cells(case), duration(idle), duration(slow), Figure(slow / idle, TARGET), peak_memory()


if __name__ == "__main__":
    cases = cases_asked_for(__doc__, CASES)
    with open_window() as one_window:
        finish(print_table(HEADINGS, (measure(one_window, case) for case in cases)))
