"""A real window on a virtual X display, worked by real mouse and key events."""

import json
import os
import shutil
import subprocess
import sys
import time

import pygame
import pytest

from gameui.render import colours
from tests.conftest import PROJECT

needs_x = pytest.mark.skipif(not all(map(shutil.which, ("Xvfb", "xdotool"))), reason="needs Xvfb and xdotool")


def environment(**extra):
    hidden = ("SDL_VIDEODRIVER", "SDL_VIDEO_X11_WMCLASS", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")
    return {name: value for name, value in os.environ.items() if name not in hidden} | {
        "PLYSCOPE_COMPILE": "0",
        **extra,
    }


class RealWindow:
    def __init__(self, display, report, arguments):
        self._report = report
        self._environment = environment(DISPLAY=display, SDL_FRAMEBUFFER_ACCELERATION="0")
        command = [
            sys.executable,
            "-m",
            "tests.gameui.desktop.watched",
            report,
            "--size",
            "1024x640",
            *arguments,
        ]
        self.process = subprocess.Popen(
            command, cwd=PROJECT, env=self._environment, stderr=subprocess.PIPE, text=True
        )

    def find(self):
        self.wait_for(lambda seen: True)
        self.id = self.xdotool("search", "--onlyvisible", "--class", "Plyscope").split()[-1]
        self.xdotool("windowmove", self.id, 0, 0, "windowfocus", self.id)
        time.sleep(0.1)  # SDL drops a click that comes with the focus

    def xdotool(self, *arguments):
        return subprocess.check_output(["xdotool", *map(str, arguments)], env=self._environment, text=True)

    def point_at(self, point, *then):
        self.xdotool("mousemove", "--window", self.id, int(point[0]), int(point[1]), *then)

    def wait_for(self, condition):
        for _ in range(6000):
            assert self.process.poll() is None, self.process.stderr.read()
            if self._report.exists() and condition(seen := json.loads(self._report.read_text())):
                return seen
            time.sleep(0.01)
        raise AssertionError("the window never got there")

    def play_to_the_end(self):
        """Always the first target; every other piece is dragged there, and not clicked."""
        seen = self.wait_for(lambda seen: seen["targets"] or seen["over"])
        while not seen["over"]:
            before = (seen["plies"], seen["clicks"])
            drags = seen["plies"] // 2 % 2
            if drags and seen["holding"]:
                self.point_at(seen["targets"][0], "mouseup", 1)
            else:
                self.point_at(
                    seen["targets"][0], "mouseup", 1, "mousedown", 1, *([] if drags else ["mouseup", 1])
                )
            seen = self.wait_for(
                lambda now, before=before: (
                    (now["plies"], now["clicks"]) != before and (now["targets"] or now["over"])
                )
            )
        self.xdotool("mouseup", 1)
        return seen


@pytest.fixture
def real_window(tmp_path):
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-noreset"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    display, windows = f":{server.stdout.readline().strip()}", []

    def open_one(*arguments):
        windows.append(RealWindow(display, tmp_path / "seen.json", arguments))
        windows[-1].find()
        return windows[-1]

    yield open_one
    for process in (*(window.process for window in windows), server):
        process.terminate()
        process.communicate()


@needs_x
@pytest.mark.parametrize(
    ("game", "position", "opponent", "fewest_plies"),
    [
        ("connect4", "start", "alphabeta", 7),
        ("tictactoe", "start", "alphabeta", 5),
        # The longer games start near their ends, since every move is animated.
        ("checkers", "B:W14,23,K29,30,31,32:B5,9", "alphabeta:depth=4", 4),
        ("backgammon", "348AAOD9VgAAAA 33", "mcts:trials=20", 6),
        ("chess", "r3k2r/1P6/8/8/8/8/8/1q1R3K w - - 0 1", "deepening:depth=3,eval=material", 4),
    ],
)
def test_a_game_by_real_clicks_and_drags(real_window, game, position, opponent, fewest_plies):
    window = real_window("--game", game, "--position", position, "-p", opponent, "--seed", "1")
    window.xdotool("key", "bracketright", "bracketright", "windowsize", window.id, 1200, 800)
    window.wait_for(lambda seen: seen["size"] == [1200, 800])
    seen = window.play_to_the_end()
    assert seen["plies"] >= fewest_plies
    assert seen["has_tree"]


@needs_x
def test_the_window_resizes_and_closes_during_a_long_search(real_window):
    window = real_window("-p", "minimax:depth=14", "-p", "human")
    window.xdotool("windowsize", window.id, 1500, 950)
    window.wait_for(lambda seen: seen["size"] == [1500, 950] and seen["thinking"] and seen["has_tree"])
    window.process.terminate()  # SDL turns this into the event that a close button sends
    assert window.process.wait(timeout=30) == 0
    assert window.process.stderr.read() == ""


def plyscope(*arguments):
    return subprocess.run(
        [sys.executable, PROJECT / "main.py", *arguments],
        env=environment(),
        capture_output=True,
        text=True,
        timeout=120,
    )


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_names_the_commands_that_need_none():
    result = plyscope()
    assert result.returncode == 2
    assert all(
        word in result.stderr.splitlines()[-1] for word in ("no display", "moves", "analyse", "--screenshot")
    )


@pytest.mark.parametrize(("flags", "shows_best_line"), [([], True), (["--no-tree"], False)])
def test_a_screenshot_shows_the_ais_reply(tmp_path, flags, shows_best_line):
    result = plyscope("--moves", "4", "--size", "1200x700", "--screenshot", tmp_path / "out.png", *flags)
    assert (result.returncode, result.stderr) == (0, "")
    picture = pygame.image.load(tmp_path / "out.png")

    def pixels(colour):
        return pygame.mask.from_threshold(picture, colour, (2, 2, 2)).count()

    assert picture.size == (1200, 700)
    assert pixels(colours.YELLOW) > 1000
    assert (pixels(colours.BEST) > 500) == shows_best_line


def test_a_screenshot_that_cannot_be_written_says_so(tmp_path):
    result = plyscope("--screenshot", tmp_path / "missing" / "out.png")
    assert result.returncode == 2
    assert result.stderr.startswith("plyscope: cannot write")
