"""`--screenshot`: the window as a person would see it once the AI has moved."""

import time
from pathlib import Path

import pygame

from engines.errors import InputError
from engines.runtime.kernels import best_kernel
from gameui.controller.playback import INSTANT
from gameui.desktop.window import Window


def save_screenshot(window: Window, path: Path) -> None:
    session = window.screen.session
    session.kernels = best_kernel  # like the other commands, this one waits for compiled code
    playback, turns = session.explorer.playback, len(session.match.turns)
    pace, playback.pace = playback.pace, INSTANT
    while not window.is_idle:
        window.frame([], seconds=0.1)
        session.paused = not session.has_human and len(session.match.turns) > turns
        time.sleep(0.01)
    playback.pace = pace
    window.frame([], seconds=0)
    try:
        with path.open("wb") as file:
            pygame.image.save(window.native.get_surface(), file, "png")
    except OSError as error:
        raise InputError(f"cannot write {str(path)!r}: {error.strerror}") from None
