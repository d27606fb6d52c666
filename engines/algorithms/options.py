"""A player's options: how each is read from text, and what a control for it offers."""

from collections.abc import Callable
from dataclasses import dataclass
from math import isfinite
from typing import ClassVar

from engines.errors import InputError, quoted, unknown_name
from engines.model.game import GameDefinition

Value = int | float | str | None
LONGEST_NAME = 40
LONGEST_PATH = 1000
MAX_TRIALS = 1_000_000_000  # a node's visits are counted in 32 bits
MAX_DEPTH = 64
UNSET = "none"  # how to write a number that may be left open, such as a limit


@dataclass(frozen=True)
class Choice:
    name: str
    label: str
    help: str
    choices: tuple[str, ...]  # the first is the default
    is_advanced: ClassVar[bool] = True  # few players change it, so the window hides it at first

    @property
    def default(self) -> str:
        return self.choices[0]

    @property
    def is_switch(self) -> bool:
        return set(self.choices) == {"on", "off"}

    def parse(self, text: str) -> str:
        if text.lower() not in self.choices:
            raise unknown_name(f"value for {self.name}:", text, self.choices)
        return text.lower()


@dataclass(frozen=True)
class Number:
    """A whole number if `highest` is one."""

    name: str
    label: str
    help: str
    default: float | None
    lowest: float
    highest: float
    stops: tuple[float | None, ...]  # the positions of its slider
    unset: str = "no limit"  # what None means
    unset_word: str = UNSET  # and how it is typed
    is_limit: bool = False  # it says how long the search goes on, so a player's summary shows it
    replaces: str = ""  # another limit, whose default no longer holds once this one is given
    resets: tuple[str, ...] = ()  # options whose game's defaults hold only while that other limit does
    is_basic: bool = False  # the window shows it beside the limits, and not among the advanced options

    @property
    def is_advanced(self) -> bool:
        return not (self.is_limit or self.is_basic)

    def parse(self, text: str) -> float | None:
        if text.lower() == self.unset_word and None in self.stops:
            return None
        whole = isinstance(self.highest, int)
        try:
            number = float(text)
        except ValueError:
            number = float("nan")
        if not isfinite(number) or not self.lowest <= number <= self.highest or (whole and number % 1):
            limits = f"from {self.lowest:,g} to {self.highest:,.0f}"
            wanted = "a whole number" if whole else "a number"
            if self.unset_word != UNSET:
                limits += f", or {self.unset_word}"
            raise InputError(f"{self.name} must be {wanted} {limits}, not {quoted(text)}")
        return int(number) if whole else number


@dataclass(frozen=True)
class Text:
    name: str
    label: str
    help: str
    default: str = ""
    longest: ClassVar[int] = LONGEST_NAME
    is_advanced: ClassVar[bool] = False

    def parse(self, text: str) -> str:
        if len(text) > LONGEST_NAME or not text.isprintable():
            raise InputError(f"{self.name} must be at most {LONGEST_NAME} printable characters")
        return text


@dataclass(frozen=True)
class FileName(Text):
    is_trusted: Callable[[str], bool] = lambda _name: False  # whether a saved game may name this file
    longest = LONGEST_PATH

    def parse(self, text: str) -> str:
        if len(text) > LONGEST_PATH or not text.isprintable():
            raise InputError(f"{self.name} must be a path of at most {LONGEST_PATH:,} printable characters")
        return text.strip("\"'")


@dataclass(frozen=True)
class NetworkFile(FileName):
    """The window offers buttons for it, and no box to type in."""

    named: tuple[tuple[str, str], ...] = ()  # labels, and the values that they stand for in place of a file


@dataclass(frozen=True)
class Checksum(Text):
    """Of a file that the player reads. A search's record fills it in."""

    is_advanced = True

    def parse(self, text: str) -> str:
        return super().parse(text).lower()


Option = Choice | Number | Text


def setting_text(option: Option, value: Value) -> str:
    """As it is typed in a player's spec, such as "depth=5"."""
    return f"{option.name}={option.unset_word if isinstance(option, Number) and value is None else value}"


# These options mean the same in every algorithm that has them, and `Player` has a property for each.
NAME = Text("name", "Name", "What to call this player.")
TIME = Number(
    "time",
    "Seconds",
    "Stop after this long.",
    default=None,
    lowest=0.001,
    highest=3600.0,
    stops=(0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, None),
    is_limit=True,
)
EVALUATION = "eval"


def evaluation_option(game: GameDefinition, when: str) -> Choice:
    names = tuple(evaluation.name for evaluation in game.evaluations)
    return Choice(EVALUATION, "Evaluation", f"How to score a position where {when}.", names)
