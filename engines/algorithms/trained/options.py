"""The options of the trained player."""

from dataclasses import dataclass

from engines.algorithms.options import Number, Text
from engines.errors import InputError

LONGEST_PATH = 1000


@dataclass(frozen=True)
class FileName(Text):
    def parse(self, text: str) -> str:
        if len(text) > LONGEST_PATH or not text.isprintable():
            raise InputError(f"{self.name} must be a path of at most {LONGEST_PATH:,} printable characters")
        return text.strip("\"'")


DATABASE = FileName("database", "Database", "The file to play from. Leave it empty for this game's own.")
THRESHOLD = Number(
    "threshold",
    "Threshold",
    "A stored move is played only if it scores more than this. Otherwise the move is random.",
    default=0.5,
    lowest=-1.0,
    highest=1.0,
    stops=(-1.0, -0.75, -0.5, -0.25, 0.0, 0.1, 0.25, 0.4, 0.5, 0.6, 0.75, 0.9),
)
