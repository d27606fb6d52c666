"""The one way that a benchmark prints: a Markdown table, with each figure beside its target."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import floor, log10
from typing import NoReturn


@dataclass(frozen=True)
class Target:
    limit: float
    is_most: bool = False
    unit: str = "×"

    def is_met_by(self, value: float) -> bool:
        return value <= self.limit if self.is_most else value >= self.limit

    def __str__(self) -> str:
        return f"{'≤' if self.is_most else '≥'} {self.limit:,g}{self.unit}"


def at_least(limit: float, unit: str = "×") -> Target:
    return Target(limit, False, unit)


def at_most(limit: float, unit: str = "×") -> Target:
    return Target(limit, True, unit)


@dataclass(frozen=True)
class Verdict:
    """A result in its own words, for a target that is more than one number."""

    text: str
    is_met: bool

    def __str__(self) -> str:
        return self.text if self.is_met else f"{self.text} **missed**"


@dataclass(frozen=True)
class Figure:
    """It fills two cells: the value, and its target."""

    value: float
    target: Target

    @property
    def is_met(self) -> bool:
        return self.target.is_met_by(self.value)

    def __str__(self) -> str:
        return f"{Verdict(number(self.value) + self.target.unit, self.is_met)} | {self.target}"


Row = Sequence[str | Verdict | Figure]


def number(value: float) -> str:
    """To three significant figures, which is already more than a timing can claim."""
    if not value:
        return "0"
    decimals = 2 - floor(log10(abs(float(f"{value:.3g}"))))
    return f"{round(value, decimals):,.{max(0, decimals)}f}"


def duration(seconds: float) -> str:
    return f"{number(seconds)} s" if seconds >= 1 else f"{number(seconds * 1000)} ms"


def print_table(headings: Sequence[str], rows: Iterable[Row]) -> bool:
    """Print each row as soon as it is known. Says whether every figure met its target."""
    print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|", flush=True)
    all_met = True
    for row in rows:
        blanks = [""] * (len(headings) - sum(1 + isinstance(cell, Figure) for cell in row))
        print(f"| {' | '.join(map(str, [*row, *blanks]))} |", flush=True)
        all_met &= all(cell.is_met for cell in row if not isinstance(cell, str))
    print(flush=True)
    return all_met


def finish(all_met: bool) -> NoReturn:
    sys.exit(0 if all_met else "A target was missed.")
