"""Does the map keep up with a search of a million nodes, and leave it its speed?

    python -m benchmarks map [GAME:PLAYER ...]

Runs the window's own loop at 1440x900 and 60 frames a second. `frames` times searches while they run.
"""

from itertools import pairwise
from statistics import median
from time import perf_counter, thread_time

import pygame

from benchmarks.cases import case_cells, cases_asked_for, player_of
from benchmarks.report import Figure, Row, at_least, at_most, duration, finish, number, print_table
from benchmarks.searches.memory import peak_memory
from benchmarks.window.driver import frame_times, open_window, percentile_99, run_frame, start_game
from benchmarks.window.explorer import key, run_until, show_search
from engines.catalog import player_named
from engines.inspection.snapshot import OpenNodes
from gameui.desktop.app.window import Window
from gameui.layout.map.options import MapSize
from gameui.render.map.painter import MapPainter

CASES = ["connect4:mcts1000000", "connect4:alphabeta:depth=12", "chess:deepening:time=3600"]
NODES = 1_000_000
FRAME_HEADINGS = ("Game", "Search", "While", "Idle", "99th percentile", "Ratio", "Target")
COST_HEADINGS = ("Work", "Measured", "Beside", "Ratio", "Target")
FRAMES_BETWEEN_KEYS, FRAMES = 30, 600
ROUNDS = 7


def frames_while(window: Window, events: list[pygame.Event | None]) -> float:
    moments = []
    for event in events:
        run_frame(window, event)
        moments.append(perf_counter())
    return percentile_99([later - earlier for earlier, later in pairwise(moments)])


def frame_rows(window: Window, case: str) -> list[Row]:
    _steps, idle = show_search(window, case, NODES if "mcts" in case else 2 * NODES)
    pause: list[pygame.Event | None] = [None] * (FRAMES_BETWEEN_KEYS - 1)
    width, height = window.native.size
    sweep = [(width * (0.55 + 0.4 * frame / FRAMES), height * 0.45) for frame in range(FRAMES)]
    activities = {
        "Going in and out": [each for sign in "++--" * 5 for each in (key(sign), *pause)],
        "Pointing": [pygame.Event(pygame.MOUSEMOTION, pos=at, rel=(1, 0), buttons=(0, 0, 0)) for at in sweep],
        "Playing it again": [each for _ in range(4) for each in (key(" "), *pause * 5)],
    }
    rows = []
    for name, events in activities.items():
        slow = frames_while(window, events)
        rows.append(
            (*case_cells(case), name, duration(idle), duration(slow), Figure(slow / idle, at_most(1.2)))
        )
    return rows


def seconds_to_draw(trials: int) -> float:
    player = player_of(f"connect4:mcts{trials}")
    search, painter, times = player.search(player.game.start(), seed=1), MapPainter(MapSize(860, 560, 1)), []
    search.run()
    for _ in range(ROUNDS):
        started = thread_time()
        painter.read(search, OpenNodes(frozenset({()}), map_root=()), None, True)
        times.append(thread_time() - started)
    return median(times)


def nodes_a_second(window: Window, case: str, is_shown: bool) -> float:
    """By the clock on the wall, so that any wait for the map's reader counts."""
    session, player = window.screen.session, player_of(case)
    start_game(window, player_named("human", player.game))
    session.explorer.visible = is_shown
    frame_times(window, 0.2)
    started = perf_counter()
    session.mode.show_search(player, seed=1)
    search = session.explorer.search
    run_until(window, lambda: search.decision is not None)
    return search.decision.nodes / (perf_counter() - started)


def speed_row(window: Window, case: str) -> Row:
    rounds = [[nodes_a_second(window, case, is_shown) for is_shown in (True, False)] for _ in range(ROUNDS)]
    shown, hidden = map(median, zip(*rounds, strict=True))
    work = f"{', '.join(case_cells(case))}: nodes a second with the map, and with no panel"
    return work, number(shown), number(hidden), Figure(shown / hidden, at_least(0.95))


def cost_rows(window: Window) -> list[Row]:
    many, few = seconds_to_draw(1_000_000), seconds_to_draw(10_000)
    drawing = "Drawing a million trials, and ten thousand", duration(many), duration(few)
    speeds = [speed_row(window, case) for case in ("connect4:mcts2000000", "connect4:alphabeta:depth=12")]
    return [(*drawing, Figure(many / few, at_most(2))), *speeds, ("Peak memory", "", "", peak_memory())]


if __name__ == "__main__":
    cases = cases_asked_for(__doc__, CASES)
    with open_window() as one_window:
        is_smooth = print_table(
            FRAME_HEADINGS, (row for case in cases for row in frame_rows(one_window, case))
        )
        finish(print_table(COST_HEADINGS, cost_rows(one_window)) and is_smooth)
