"""Sets of values of x, as students write them: "x < 3", "2 ≤ x < 5 or x = 7", "(3, ∞)", "all", "none"."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import inf, isinf

from engines.teaching.exercises.numbers import Written, in_plain_signs, number, read_value

EVERY_X = re.compile(r"(for )?(all|any|every|always|r)( x| values?( of x)?)?")
NO_X = re.compile(r"(for )?(none|never|no|∅|ø|\{ ?\})( x| values?( of x)?)?")
INTERVAL = re.compile(r"([\[\](])([^\[\]()]+)([\[\])])")
OR = re.compile(r"\bor\b|[∪∨|]+|(?<=[\[\])])\s*[u,;]\s*(?=[\[\](])|(?:;|,(?!\d))(?=[^\[\]()]*x)")
AND = re.compile(r"\band\b|[∧&]+")
MIRRORED = {"<": ">", "≤": "≥", ">": "<", "≥": "≤", "=": "=", "≠": "≠"}


@dataclass(frozen=True)
class Comparison:
    """A comparison of x with a number, such as "x ≤ 3"."""

    sign: str
    limit: Written

    def holds(self, x: float, boundaries: Iterable[float]) -> bool:
        """A limit that is one of the boundaries, rounded, stands for that boundary."""
        limit = next(filter(self.limit.means, boundaries), self.limit.number)
        return self.sign in ("<≤≠" if x < limit else ">≥≠" if x > limit else "≤≥=")


@dataclass(frozen=True)
class Ranges:
    """x is in the set if all the comparisons of any one alternative hold."""

    alternatives: tuple[tuple[Comparison, ...], ...]

    def holds(self, x: float, boundaries: Sequence[float] = ()) -> bool:
        return any(all(each.holds(x, boundaries) for each in terms) for terms in self.alternatives)

    @property
    def limits(self) -> list[Written]:
        return [each.limit for terms in self.alternatives for each in terms if not isinf(each.limit.number)]


def read_ranges(text: str) -> Ranges | None:
    text = re.sub(r"x\s*(∈|in\b)", "", " ".join(in_plain_signs(text).split())).strip(" .")
    if EVERY_X.fullmatch(text):
        return Ranges(((),))
    if NO_X.fullmatch(text):
        return Ranges(())
    alternatives = []
    for alternative in OR.split(text):
        terms = [_read_term(term.strip()) for term in AND.split(alternative)]
        if not all(terms):
            return None
        alternatives.append(tuple(comparison for term in terms for comparison in term))
    return Ranges(tuple(alternatives))


def _read_term(text: str) -> list[Comparison]:
    """Empty if it cannot be read."""
    if "x" not in text and (found := INTERVAL.fullmatch(text)):
        separator = next((each for each in (";", ", ") if each in found[2]), ",")
        low, _, high = found[2].partition(separator)
        text = f"{low}{'≤' if found[1] == '[' else '<'}x{'≤' if found[3] == ']' else '<'}{high}"
    elif "x" not in text:
        text = f"x{text}" if text[:1] in MIRRORED else f"x={text.strip('{}')}"
    before, _, after = (part.strip() for part in text.strip("()").partition("x"))
    sides = [(MIRRORED.get(before[-1], ""), before[:-1])] if before else []
    sides += [(after[0], after[1:])] if after else []
    comparisons = [
        Comparison(sign, limit)
        for sign, digits in sides
        if sign in MIRRORED and (limit := read_value(digits))
    ]
    return comparisons if len(comparisons) == len(sides) else []


@dataclass(frozen=True)
class Piece:
    """A piece of the number line: one boundary point, or the open interval between two."""

    low: float
    high: float

    @property
    def is_point(self) -> bool:
        return self.low == self.high

    @property
    def sample(self) -> float:
        """A value in it, which is a whole number if one is near the middle."""
        if isinf(self.low):
            return 0 if isinf(self.high) else round(self.high) - 1
        if isinf(self.high):
            return round(self.low) + 1
        middle = (self.low + self.high) / 2
        return round(middle) if self.low < round(middle) < self.high else middle


def pieces_between(boundaries: Iterable[float]) -> list[Piece]:
    """The whole number line, from left to right."""
    ends = [-inf, *sorted(set(boundaries)), inf]
    return [piece for low, high in pairwise(ends) for piece in (Piece(low, low), Piece(low, high))][1:]


def write_range(run: Sequence[Piece]) -> str:
    """Such as "2 ≤ x < 5", for consecutive pieces."""
    first, last = run[0], run[-1]
    low, high = number(first.low), number(last.high)
    if first.low == last.high:
        return f"x = {low}"
    if isinf(last.high):
        return "all x" if isinf(first.low) else f"x {'≥' if first.is_point else '>'} {low}"
    start = "" if isinf(first.low) else f"{low} {'≤' if first.is_point else '<'} "
    return f"{start}x {'≤' if last.is_point else '<'} {high}"


def write_ranges(pieces: Sequence[Piece], belongs: Callable[[Piece], bool]) -> str:
    return " or ".join(write_range(list(run)) for is_in, run in groupby(pieces, belongs) if is_in) or "no x"
