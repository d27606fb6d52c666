"""`--screenshot`: the window as a person would see it once the computer has finished thinking."""

import time
from pathlib import Path

from engines.runtime.kernels import best_kernel
from engines.system.files import write_atomically
from gameui.controller.explorer.playback import INSTANT
from gameui.desktop.app.window import Window
from gameui.outputs import SCREENSHOT_TEXT


def save_screenshot(window: Window, path: Path) -> None:
    from gameui.export.pictures.png import encoded  # slow to import, and seldom needed

    session = window.screen.session
    session.searches.kernels = best_kernel  # like the other commands, this one waits for compiled code
    session.play_mode.gives_examples = True
    playback, turns = session.explorer.playback, len(session.game_tree.turns)
    pace, playback.pace = playback.pace, INSTANT
    while not window.is_idle:
        window.frame([], seconds=0.1)
        session.mode.paused = not session.games.current.has_human and len(session.game_tree.turns) > turns
        time.sleep(0.01)
    playback.pace = pace
    window.frame([], seconds=0)
    write_atomically(path, encoded(window.native.get_surface(), SCREENSHOT_TEXT))
