"""What a student has written on an exercise, and how numbers are read and written there."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import isinf

from engines.inspection.score import BOUND_SIGNS, Bound
from engines.inspection.snapshot import Path
from engines.teaching.exercises.exercise import Exercise

SIGNS = {"≤": Bound.UPPER, "<=": Bound.UPPER, "≥": Bound.LOWER, ">=": Bound.LOWER}
WRITTEN = re.compile(r"(≤|<=|≥|>=|=)?([+-]?(?:\d{1,9}\.?\d{0,12}|\.\d{1,12}))(?:/(\d{1,9}))?")
SAME = 1e-9  # sums of probabilities carry rounding errors


@dataclass(frozen=True)
class Answer:
    values: Mapping[Path, str] = field(default_factory=dict)  # as typed
    cuts: frozenset[Path] = frozenset()  # the nodes whose edge from above is crossed out

    def with_value(self, path: Path, text: str) -> Answer:
        others = {each: value for each, value in self.values.items() if each != path}
        return replace(self, values=others | {path: text} if text.strip() else others)

    def with_cut_toggled(self, path: Path) -> Answer:
        return replace(self, cuts=self.cuts ^ {path})

    def is_cut_off(self, path: Path) -> bool:
        """Whether any edge on the path to this node is crossed out."""
        return any(path[:end] in self.cuts for end in range(1, len(path) + 1))


@dataclass(frozen=True)
class Written:
    """A value as a student wrote it."""

    number: float
    bound: Bound = Bound.EXACT  # EXACT if it has no sign, which claims nothing
    decimals: int = 0

    def means(self, value: float) -> bool:
        """A value may be rounded, to two decimals or more."""
        rounding = 0.5 * 10**-self.decimals if self.decimals >= 2 else 0
        return abs(self.number - value) <= rounding + SAME


def read_value(text: str) -> Written | None:
    """Reads 3, +3, −3, 3.5, 3,5, 7/2, ≤ 3 and <=3. None if it is no number."""
    tidy = re.sub(r"(?<!\d)\s+|\s+(?!\d)", "", text).replace(",", ".")
    found = WRITTEN.fullmatch(re.sub("[−–]", "-", tidy))
    if not found or int(found[3] or 1) == 0:
        return None
    sign, digits, divisor = found.groups()
    decimals = 0 if divisor else len(digits.partition(".")[2])
    return Written(float(digits) / int(divisor or 1), SIGNS.get(sign, Bound.EXACT), decimals)


def number(value: float) -> str:
    text = ("∞" if value > 0 else "-∞") if isinf(value) else f"{round(value, 6) + 0.0:.10g}"
    return text.replace("-", "−")


def solution_of(exercise: Exercise) -> Answer:
    scores = {path: exercise.score(path) for path in exercise.blanks if path in exercise.visited}
    values = {path: BOUND_SIGNS[score.bound] + number(score.value) for path, score in scores.items()}
    return Answer(values, frozenset(exercise.cuts))
