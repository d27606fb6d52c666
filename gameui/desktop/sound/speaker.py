"""Plays the sounds, in a process of its own.

Opening an audio device can take seconds with Python's lock held, and where there is none the system's
libraries complain on standard error. In another process, neither reaches the window.
"""

import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

import pygame

from gameui.desktop.sound.tones import RATE, samples_of
from gameui.render.sounds import Sound

TOO_LATE = 0.2  # seconds; a sound asked for while the device was opening no longer fits the picture
BUFFER = 256  # samples, or 12 ms


class Speaker:
    def __init__(self) -> None:
        self._requests: SimpleQueue[str | None] = SimpleQueue()
        self._thread = Thread(target=self._relay, name="speaker", daemon=True)
        self._thread.start()

    def play(self, sound: Sound) -> None:
        if self._thread.is_alive():
            self._requests.put(f"{sound.value} {time.time()}\n")

    def close(self) -> None:
        self._requests.put(None)

    def _relay(self) -> None:
        with suppress(OSError), _start_process() as process:  # with no device it ends, and the pipe breaks
            assert process.stdin is not None
            try:
                while request := self._requests.get():
                    process.stdin.write(request.encode())
            finally:
                process.kill()


def _start_process() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=Path(__file__).parents[3],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def serve(requests: Iterable[str]) -> None:
    """Until the window goes, however it goes, since that closes the pipe."""
    pygame.mixer.init(RATE, size=-16, channels=1, buffer=BUFFER, allowedchanges=0)
    sounds = {sound.value: pygame.mixer.Sound(buffer=samples_of(sound)) for sound in Sound}
    for name, asked_at in map(str.split, requests):
        if time.time() - float(asked_at) < TOO_LATE:
            sounds[name].play()


if __name__ == "__main__":
    serve(sys.stdin)
