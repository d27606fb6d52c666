"""A player's options: how each is read from text, and what a control for it offers."""

from dataclasses import dataclass
from math import isfinite

from engines.errors import InputError, quoted, unknown_name

Value = int | float | str | None
LONGEST_NAME = 40
UNSET = "none"  # how to write a number that may be left open, such as a limit


@dataclass(frozen=True)
class Choice:
    name: str
    label: str
    help: str
    choices: tuple[str, ...]  # the first is the default

    @property
    def default(self) -> str:
        return self.choices[0]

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

    def parse(self, text: str) -> float | None:
        if text.lower() == UNSET and None in self.stops:
            return None
        whole = isinstance(self.highest, int)
        try:
            number = float(text)
        except ValueError:
            number = float("nan")
        if not isfinite(number) or not self.lowest <= number <= self.highest or (whole and number % 1):
            kind = "a whole number" if whole else "a number"
            raise InputError(
                f"{self.name} must be {kind} from {self.lowest:,g} to {self.highest:,.0f}, not {quoted(text)}"
            )
        return int(number) if whole else number


@dataclass(frozen=True)
class Text:
    name: str
    label: str
    help: str
    default: str = ""

    def parse(self, text: str) -> str:
        if len(text) > LONGEST_NAME or not text.isprintable():
            raise InputError(f"{self.name} must be at most {LONGEST_NAME} printable characters")
        return text


Option = Choice | Number | Text
