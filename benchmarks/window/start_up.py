"""How long does a warm start take to show the board, beside a bare pygame-gui window?

    python -m benchmarks start_up

Each program is started afresh, in turn, and ended at a flip. Plyscope's first flip shows the board,
and its second the rest of the window, ready for clicks.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from benchmarks.environment import MAIN
from benchmarks.report import Figure, at_most, duration, finish, number, print_table

TARGET = at_most(1.5)
ROUNDS = 15
HEADINGS = ("Until", "Plyscope", "A bare window", "Ratio", "Target")

END_AT_FLIP = """
import os, pygame
class Window(pygame.Window):
    flips = 0
    def flip(self):
        super().flip()
        self.flips += 1
        if self.flips == {}:
            os._exit(0)
pygame.Window = Window
"""
BARE = """
import pygame_gui
pygame.display.init()
pygame.font.init()
window = pygame.Window("bare", (1440, 900))
surface = window.get_surface()
manager = pygame_gui.UIManager((1440, 900))
pygame_gui.elements.UIButton(pygame.Rect(10, 10, 100, 40), "Button", manager)
manager.update(0)
manager.draw_ui(surface)
window.flip()
"""


def starting(main: Path) -> str:
    return f"""
import runpy, sys
sys.path[0] = {str(main.parent)!r}
runpy.run_path({str(main)!r}, run_name="__main__")
"""


PLYSCOPE = starting(MAIN)


def seconds_to_flip(program: str, flip: int) -> float:
    started = perf_counter()
    subprocess.run(
        [sys.executable, "-c", END_AT_FLIP.format(flip) + program], check=True, stdout=subprocess.DEVNULL
    )
    return perf_counter() - started


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # a warm start has its bytecode, as the libraries do
    home = tempfile.TemporaryDirectory()  # so that no one's games are touched
    os.environ["PLYSCOPE_HOME"] = home.name
    seconds_to_flip(PLYSCOPE, 2)
    rounds = [
        [seconds_to_flip(*run) for run in ((BARE, 1), (PLYSCOPE, 1), (PLYSCOPE, 2))] for _ in range(ROUNDS)
    ]
    bare, board, whole = (statistics.median(times) for times in zip(*rounds, strict=True))
    rows = [
        ("The board is shown", duration(board), duration(bare), Figure(board / bare, TARGET)),
        ("The whole window takes clicks", duration(whole), duration(bare), f"{number(whole / bare)}×"),
    ]
    finish(print_table(HEADINGS, rows))
