"""Works the window under Wine with real clicks. It runs on Linux, in the folder of the installed copy.

tests/gameui/desktop/watched.py reports where everything is, so nothing here depends on the layout.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Seen = dict[str, Any]

PATIENCE = 600  # seconds; only so that a hang ends, even on a busy machine
TITLE_BAR, TASK_BAR = 18, 20  # the least that Wine gives them, in points


def run(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


def check(condition: object, failure: str) -> None:
    if not condition:
        raise SystemExit(f"Failed: {failure}")


class Window:
    """A first start in Connect Four. Compiled code is kept from one to the next."""

    def __init__(self, scratch: Path, screenshots: Path, percent: int) -> None:
        self.percent, self._screenshots = percent, screenshots
        self._report = scratch / "seen.json"
        python = ["wine", ".venv/Scripts/python.exe", "-m", "tests.gameui.desktop.watched"]
        self._process = subprocess.Popen(
            [*python, f"Z:{self._report}", "--game", "connect4"],
            env=os.environ | {"PLYSCOPE_HOME": f"Z:{scratch}/home"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,  # Windows Python cannot write to a Unix file that it did not open
            stderr=subprocess.STDOUT,
        )

    def wait_for(self, what: str, condition: Callable[[Seen], object]) -> Seen:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            check(self._process.poll() is None, f"the window closed before {what}")
            if self._report.exists() and condition(seen := json.loads(self._report.read_bytes())):
                return seen
            time.sleep(0.05)
        raise SystemExit(f"Failed: waited {PATIENCE} s for {what}")

    def click(self, seen: Seen, point: list[float]) -> None:
        x, y = (round(corner + offset) for corner, offset in zip(seen["corner"], point, strict=True))
        run("xdotool", "mousemove", x, y, "sleep", 0.3, "mousedown", 1, "sleep", 0.1, "mouseup", 1)

    def press(self, label: str) -> None:
        seen = self.wait_for(f"{label!r} to be shown", lambda seen: label in seen["buttons"])
        self.click(seen, seen["buttons"][label])

    def photograph(self, name: str) -> None:
        run("import", "-silent", "-window", "root", self._screenshots / f"{self.percent}-{name}.png")

    def close(self) -> None:
        run("xdotool", "key", "alt+F4")
        check(self._process.wait(PATIENCE) == 0, "the window's exit status was not 0")

    def abandon(self) -> None:
        self.photograph("failed")
        self._process.kill()

    def read_output(self) -> str:
        """What it has printed. Wine's own programs may hold the pipe open, so its end is not waited for."""
        assert self._process.stdout
        os.set_blocking(self._process.stdout.fileno(), False)
        return (self._process.stdout.read() or b"").decode("cp1252", errors="replace")


def check_fit(window: Window) -> None:
    seen = window.wait_for("the first frame", lambda seen: True)
    (left, top), (width, height), ratio = seen["corner"], seen["size"], window.percent / 100
    screen_width, screen_height = map(int, run("xdotool", "getdisplaygeometry").split())
    place = f"{width}x{height} at {left:.0f}, {top:.0f}"
    print(f"The window is {place}, on a screen of {screen_width}x{screen_height}.")
    check(abs(seen["pixel_ratio"] - ratio) < 0.01, f"it is drawn at {seen['pixel_ratio']:.0%}")
    fits_across = left >= 0 and left + width <= screen_width
    fits_down = top >= TITLE_BAR * ratio and top + height <= screen_height - TASK_BAR * ratio
    check(fits_across and fits_down, "part of the window is off the screen, or under the task bar")


def play_one_turn(window: Window) -> Seen:
    """Click a column, and wait for the computer's reply."""
    before = window.wait_for("a turn to move", lambda seen: seen["targets"])
    column = len(before["targets"]) // 2
    window.click(before, before["targets"][column])
    plies = before["plies"]
    after = window.wait_for(
        "a move and its reply", lambda seen: seen["over"] or (seen["plies"] == plies + 2 and seen["targets"])
    )
    check(after["plies"] > plies and after["compiled"][plies] is None, "the click made no move")
    return after


def play(window: Window) -> None:
    """Until the code is ready, the computer's replies are searched uncompiled."""
    deadline = time.monotonic() + PATIENCE
    while not (seen := play_one_turn(window))["compiled"][-1]:
        check(time.monotonic() < deadline, "no reply was searched by compiled code")
        time.sleep(5)
        run("xdotool", "key", "n")
        window.wait_for("a new game", lambda seen: seen["plies"] == 0)
    check(seen["moves"][0] == "4", f"a click on column 4 played {seen['moves'][0]}")
    print(f"A click played {seen['moves'][0]}, and compiled code replied {seen['moves'][1]}.")
    window.wait_for("the search's tree", lambda seen: seen["has_tree"] and seen["idle"])
    window.photograph("move")
    window.press("Menu")
    window.wait_for("the menu", lambda seen: "Help" in seen["buttons"] and seen["idle"])
    window.photograph("menu")
    window.press("Help")
    window.wait_for("the help", lambda seen: "Close" in seen["buttons"] and seen["idle"])
    window.photograph("help")
    window.press("Close")


def train(window: Window) -> None:
    for label in ("Menu", "Train the move database", "1,000", "Train"):
        window.press(label)
    seen = window.wait_for("training to end", lambda seen: seen["status"].startswith(("Added", "Cannot")))
    check(seen["status"] == "Added 1,000 games.", seen["status"])
    print(seen["status"])
    window.photograph("training")
    window.press("Close")


def no_runtime(window: Window) -> None:
    seen = window.wait_for("advice on the runtime", lambda seen: "Visual C++" in seen["notice"])
    print(seen["notice"])
    window.photograph("no-runtime")
    check(play_one_turn(window)["compiled"][-1] is False, "there was no uncompiled reply")


def main() -> None:
    tasks = {task.__name__: task for task in (play, train, no_runtime)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("screenshots", type=Path)
    parser.add_argument("percent", type=int, help="the scale that Wine has been set to")
    parser.add_argument("tasks", nargs="+", choices=tasks)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        window = Window(Path(scratch), options.screenshots, options.percent)
        try:
            check_fit(window)
            for name in options.tasks:
                tasks[name](window)
            window.close()
        except BaseException:
            window.abandon()
            raise
        finally:
            print(output := window.read_output(), end="")
        check(not output, "the window printed the above")


if __name__ == "__main__":
    main()
