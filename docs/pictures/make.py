"""Makes the manual's pictures from real searches in the real window. It needs no display.

    python docs/pictures/make.py              # all of them
    python docs/pictures/make.py map chess    # only these

It works the window with the tests' driver.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent.parent
sys.path.insert(0, str(PROJECT))

import pygame
from PIL import Image

from engines.catalog import player_named
from engines.runtime.kernels import best_kernel
from engines.teaching.exercises.answer import Blank
from engines.teaching.exercises.spec import ExerciseSpec
from gameui.controller.exercises.practice import Practice
from gameui.controller.explorer.playback import PACES
from gameui.controller.lessons.progress import Progress
from gameui.controller.lessons.syllabus import ALPHA_BETA
from gameui.controller.storage.preferences import THEME
from gameui.desktop import appearance
from gameui.desktop.exercises.page import ExercisePage
from gameui.desktop.lessons.menu import open_lesson
from gameui.desktop.setup.actions import position_items
from gameui.launch import main as plyscope
from tests.gameui.desktop.driver import Driver

STILL_SIZE, MOVING_SIZE, SLIDE_SIZE = (1280, 800), (1360, 850), (1280, 720)
GROWING_SECONDS, SECONDS_A_FRAME, SECONDS_AT_THE_END = 5, 0.16, 2.5
MOVING_COLOURS = 128
LEARNED_GAMES = 12_000
MOVING_SEARCHES = (("44433", "alphabeta:depth=5"), ("44443521533", "mcts:trials=20000,c=1"))


@contextmanager
def window_of(
    game: str, player: str, moves: str = "", tab: str = "Map", theme: str = "dark", **options: Any
) -> Iterator[Driver]:
    """`player` has the second seat."""
    appearance.choose(THEME, theme)
    with closing(
        Driver(game, ("human", "human"), moves, tab=tab, **{"size": STILL_SIZE} | options)
    ) as window:
        window.explorer.shows_transport = window.explorer.shows_details = False  # as at a first start
        window.session.searches.kernels = best_kernel
        seated = player_named(player, window.session.game)
        if seated.source:
            best_kernel(seated.source)  # compiling is far slower while frames are being drawn
        window.session.mode.set_player(1, seated)
        yield window


def image_of(window: Driver) -> Image.Image:
    surface = window.window.native.get_surface()
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def save(window: Driver, name: str) -> None:
    window.settle()
    image_of(window).save(HERE / f"{name}.png", optimize=True)


def export(name: str, arguments: str, moves: str) -> None:
    path = HERE / f"{name}.png"
    path.unlink(missing_ok=True)
    if plyscope(["analyse", *arguments.split(), "--moves", moves, "--theme", "dark", "--export", str(path)]):
        raise SystemExit(f"{path.name} could not be made")


def frames_of_a_move(moves: str, player: str) -> list[Image.Image]:
    """The map grows, and the computer plays. The clock is the script's, so a slow machine drops no frame."""
    with window_of("connect4", player, moves, size=MOVING_SIZE) as window:
        explorer, frames = window.explorer, []
        explorer.playback.pace = next(pace for pace in PACES if pace.seconds == GROWING_SECONDS)
        window.until(lambda: explorer.search is not None)
        while not explorer.complete:
            window.frame()
        while not explorer.seen_to_the_end:
            window.frame(seconds=SECONDS_A_FRAME)
            explorer.viewer.wait(seconds=60)
            window.frame()
            frames.append(image_of(window))
        window.settle()
        return [*frames, image_of(window)]


def moving_map() -> None:
    frames, seconds = [], []
    for moves, player in MOVING_SEARCHES:
        part = frames_of_a_move(moves, player)
        # With one palette and no dithering, what has not changed since the frame before costs nothing.
        palette = part[-1].quantize(MOVING_COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
        frames += [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in part]
        seconds += [SECONDS_A_FRAME] * (len(part) - 1) + [SECONDS_AT_THE_END]
    durations = [round(1000 * each) for each in seconds]
    frames[0].save(HERE / "map.gif", save_all=True, append_images=frames[1:], duration=durations, loop=0)


def chess() -> None:
    with window_of("chess", "deepening:depth=5", "e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5") as window:
        window.settle()
        window.explorer.map_by_work = True
        save(window, "chess")


def backgammon() -> None:
    with window_of("backgammon", "minimax:depth=2", "31: 8/5 6/5, 43", theme="light") as window:
        save(window, "backgammon")


def tictactoe() -> None:
    with window_of("tictactoe", "alphabeta", "a1 b2 b3 c3 c1", "Cards") as window:
        window.settle()
        window.explorer.select(window.node().children[1].path)
        save(window, "tictactoe")


def uct() -> None:
    with window_of("connect4", "mcts:trials=10000", "44433", "Cards") as window:
        window.settle()
        window.explorer.shows_details = True
        window.explorer.go_to(60 * window.explorer.search.stride + 1)
        window.settle()
        window.key("i")
        save(window, "uct")


def lesson() -> None:
    with window_of("connect4", "easy") as window:
        Progress(appearance.preferences).record(ALPHA_BETA, 4)
        open_lesson(window.screen, ALPHA_BETA)
        window.settle()
        window.key("b")
        save(window, "lesson")


def learning() -> None:
    with window_of("connect4", "easy") as window:
        window.settle()
        window.choose("Watch a network learn", menu="Learn")
        learning = window.screen.dialog.learning
        learning.training.start_or_stop()
        while learning.training.games < LEARNED_GAMES and not learning.error:
            time.sleep(0.5)
            window.frame(seconds=0.5)
        window.until(lambda: learning.replay.plies == 0)
        window.until(lambda: learning.replay.position.is_over)
        window.frame(seconds=1)
        image_of(window).save(HERE / "learning.png", optimize=True)  # it would never settle


def review() -> None:
    with window_of("connect4", "medium", "4 4 4 4 3 2 5 6 1 5") as window:
        window.screen.choose_tab("Review")
        window.session.review.start()
        window.settle()
        window.key("j")
        save(window, "review")


def plugin() -> None:
    with window_of(str(PROJECT / "examples" / "pig.py"), "mcts:trials=500") as window:
        for move in ("roll", "hold"):
            window.settle()
            position = window.session.game_tree.position
            window.session.mode.play(position.game.read_move(position, move))
        save(window, "plugin")


def your_search() -> None:
    file = PROJECT / "tests" / "samples" / "students" / "connect4" / "tutorial.py"
    with window_of("connect4", str(file), "4") as window:
        window.settle()
        window.explorer.shows_transport = window.explorer.shows_details = True
        window.settle()
        window.explorer.playback.seek(180)
        save(window, "your_search")


def presenting() -> None:
    with window_of("tree", "alphabeta", tab="Cards", theme="light", size=SLIDE_SIZE) as window:
        window.key(pygame.K_F5)
        window.settle()
        window.key("n")
        save(window, "presenting")


def exercise() -> None:
    with window_of("tictactoe", "human") as window:
        practice = Practice(ExerciseSpec(7))
        solution = practice.exercise.solution
        for blank, text in solution.texts.items():
            if blank.path[:1] == (0,):
                practice.select(blank)
                practice.type(text)
        for top in solution.marks:
            if top[0] == 0:
                practice.toggle_mark(top)
        for path, text in (((1, 0), "19"), ((1, 1), "17"), ((1, 2), "20"), ((1,), "17"), ((2, 0), "19")):
            practice.select(Blank(path))
            practice.type(text)
        practice.check()
        window.screen.ui.open(ExercisePage(window.screen.ui, practice))
        save(window, "exercise")


def match_lab() -> None:
    with window_of("connect4", "human") as window:
        window.settle()
        window.choose("Match lab")
        lab = window.screen.lab
        for seat, spec in enumerate(("mcts:trials=500", "alphabeta:depth=4,order=random")):
            lab.set_player(seat, player_named(spec, lab.game))
        window.frame()
        window.press("Start")
        window.until(lambda: not lab.is_running)
        save(window, "match_lab")


def setting_up() -> None:
    with window_of("chess", "human", "e4 e5 Nf3 Nc6 Bb5") as window:
        next(each for each in position_items(window.screen) if each.label.startswith("Set up")).action()
        save(window, "setting_up")


PICTURES: dict[str, Callable[[], None]] = {
    "map": moving_map,
    **{
        each.__name__: each
        for each in (chess, backgammon, tictactoe, uct, lesson, review, plugin, presenting, exercise)
    },
    **{each.__name__: each for each in (learning, your_search, match_lab, setting_up)},
    "export": lambda: export("export", "tictactoe -p alphabeta --levels 2", "a1 b2 b3 c3 c1"),
    "map_export": lambda: export("map_export", "connect4 -p alphabeta:depth=5 --view map", "44433"),
}


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in PICTURES]:
        raise SystemExit(f"there is no picture called {unknown[0]!r}; there are {', '.join(PICTURES)}")
    with tempfile.TemporaryDirectory() as home:  # so that nobody's own settings or games are in them
        os.environ["PLYSCOPE_HOME"] = home
        for name in names or PICTURES:
            print(name, flush=True)
            PICTURES[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
