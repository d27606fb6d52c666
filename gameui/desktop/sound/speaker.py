"""Plays the sounds, in a process of its own.

Opening an audio device can take seconds with Python's lock held, and where there is none the system's
libraries complain on standard error. In another process, neither reaches the window.
"""

import time
from collections.abc import Iterable
from queue import SimpleQueue

import pygame

from engines.system.background import Task
from engines.system.child_process import ChildProcess, Parent
from gameui.desktop.sound.tones import RATE, samples_of
from gameui.render.sounds import Sound

TOO_LATE = 0.2  # seconds; a sound asked for while the device was opening no longer fits the picture
BUFFER = 256  # samples, or 12 ms


Request = tuple[Sound, float]  # with the time at which it was asked for


class Speaker:
    def __init__(self) -> None:
        self._requests: SimpleQueue[Request | None] = SimpleQueue()
        self._task = Task(self._relay, "speaker", expected=OSError)

    def play(self, sound: Sound) -> None:
        if not self._task.done():
            self._requests.put((sound, time.time()))

    def close(self) -> None:
        self._requests.put(None)

    def _relay(self) -> None:
        with _start_process() as child:  # with no audio device it ends, and the requests are dropped
            while request := self._requests.get():
                sound, asked_at = request
                child.send((sound.value, asked_at))


def _start_process() -> ChildProcess:
    return ChildProcess(_serve_parent, quiet=True)


def _serve_parent(parent: Parent) -> None:
    serve((Sound(name), asked_at) for name, asked_at in iter(parent.receive, None))


def serve(requests: Iterable[Request]) -> None:
    pygame.mixer.init(RATE, size=-16, channels=1, buffer=BUFFER, allowedchanges=0)
    sounds = {sound: pygame.mixer.Sound(buffer=samples_of(sound)) for sound in Sound}
    for sound, asked_at in requests:
        if time.time() - asked_at < TOO_LATE:
            sounds[sound].play()
