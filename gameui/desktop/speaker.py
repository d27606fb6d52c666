"""Makes the sounds from fading sine waves, and plays them in a process of its own.

Opening an audio device can take seconds with Python's lock held, and where there is none the system's
libraries complain on standard error. In another process, neither reaches the window.
"""

import time
from array import array
from collections.abc import Iterable
from math import exp, sin, tau
from queue import SimpleQueue

import pygame

from engines.system.background import Task
from engines.system.child_process import ChildProcess, Parent
from gameui.render.sounds import Sound

RATE = 22_050
LOUDEST = 0.22  # of full scale
ATTACK = 0.002  # seconds; a wave that began at once would click
RINGS_FOR = 7  # decay times, after which a note cannot be heard


Note = tuple[float, float, float, float]  # start (s), pitch (Hz), decay time (s), loudness
TOO_LATE = 0.2  # seconds; a sound asked for while the device was opening no longer fits the picture
BUFFER = 256  # samples, or 12 ms


Request = tuple[Sound, float]  # with the time at which it was asked for


def _knock(start: float, pitch: float, loudness: float, decay: float = 0.018) -> list[Note]:
    """A wooden bar's overtones are not whole multiples of its pitch, and fade sooner."""
    return [(start, pitch * ratio, decay / ratio**0.7, loudness / ratio) for ratio in (1, 2.76, 5.4)]


def _chime(start: float, pitch: float) -> list[Note]:
    return [(start, pitch, 0.16, 0.35), (start, 2 * pitch, 0.07, 0.08)]


NOTES: dict[Sound, list[Note]] = {
    Sound.MOVE: _knock(0, 420, 0.55),
    Sound.CAPTURE: _knock(0, 620, 0.5, 0.012) + _knock(0.045, 300, 0.7, 0.026),
    Sound.LANDING: _knock(0, 520, 0.65, 0.016) + _knock(0.09, 560, 0.2, 0.01),
    Sound.DICE: [
        note
        for start, pitch, loudness in ((0, 1150, 0.4), (0.06, 930, 0.3), (0.14, 1320, 0.33), (0.25, 990, 0.2))
        for note in _knock(start, pitch, loudness, 0.008)
    ],
    Sound.REFUSAL: [(0, 233, 0.035, 0.55), (0.1, 196, 0.045, 0.55)],
    Sound.END: _chime(0, 523.25) + _chime(0.11, 659.25) + _chime(0.22, 783.99),
}


def samples_of(sound: Sound) -> "array[int]":
    """One channel of signed 16-bit samples."""
    wave: list[float] = []
    for start, pitch, decay, loudness in NOTES[sound]:
        first, length = round(start * RATE), round(RINGS_FOR * decay * RATE)
        wave += [0.0] * (first + length - len(wave))
        for index in range(length):
            time = index / RATE
            wave[first + index] += (
                loudness * min(1, time / ATTACK) * exp(-time / decay) * sin(tau * pitch * time)
            )
    return array("h", (round(32767 * LOUDEST * value) for value in wave))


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
