"""The sounds, made from sine waves that die away as a struck piece of wood does."""

from array import array
from math import exp, sin, tau

from gameui.render.sounds import Sound

RATE = 22_050
LOUDEST = 0.22  # of full scale
ATTACK = 0.002  # seconds; a wave that began at once would click
RINGS_FOR = 7  # decay times, after which a note cannot be heard


Note = tuple[float, float, float, float]  # start (s), pitch (Hz), decay time (s), loudness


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
