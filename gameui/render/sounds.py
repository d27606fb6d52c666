"""The sounds that a board can ask for."""

from enum import Enum


class Sound(Enum):
    MOVE = "move"
    CAPTURE = "capture"
    LANDING = "landing"
    DICE = "dice"
    REFUSAL = "refusal"
    END = "end"


Cue = tuple[float, Sound]  # seconds from the start of an animation, and the sound to play then
