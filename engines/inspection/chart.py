"""The points and axes of a chart, as data, and how scores are placed on one."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, inf, isinf, log10

from engines.inspection.score import NOT_FULLY_CHECKED, Bound, Score

MARGIN = 0.08  # of the range, above and below the lines
BEYOND = 0.25  # of the estimates' range: how far past them each named row is drawn

Tick = tuple[float, str]


@dataclass(frozen=True)
class Sample:
    x: float
    y: float
    text: str = ""  # for the read-out
    bound: Bound = Bound.EXACT  # a bound is a hollow triangle, and the line from it is dashed
    marked: bool = False


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    title: str = ""
    ticks: tuple[Tick, ...] | None = None  # by default, round numbers
    whole: bool = False  # only whole numbers make sense
    named: tuple[Tick, ...] = ()  # further ticks, which take the place of any numbers beyond them
    lowest_number: float = -inf  # that may have a tick

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5

    def ticks_for(self, most: int) -> list[Tick]:
        if self.ticks is not None:
            return list(self.ticks)
        clear = 0.7 / max(2, most)
        return [
            (value, f"{value:,.10g}".replace("-", "−"))
            for value in round_ticks(self.low, self.high, most, self.whole)
            if all(abs(self.share(value) - self.share(other)) > clear for other, _ in self.named)
            and value >= self.lowest_number
        ] + list(self.named)


def round_ticks(low: float, high: float, most: int, whole: bool = False) -> list[float]:
    """The multiples of 1, 2 or 5 times a power of ten that cut a range into at most `most` parts."""
    if high <= low:
        return [low]
    least = max((high - low) / max(2, most), 1 if whole else 0)
    step = next(step for digit in (1, 2, 5, 10) if (step := digit * 10 ** floor(log10(least))) >= least)
    multiples = range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)
    return [round(multiple * step, 12) for multiple in multiples]


def score_chart(scores: Sequence[Score], side: str, raw: bool) -> tuple[Axis, list[Sample]]:
    """An upright axis for these scores, and a point on it for each."""
    has_estimates = any(score.estimated and not score.proven for score in scores)
    axis = _score_axis(scores, has_estimates, raw, side)
    rows = {name: height for height, name in axis.named}

    def point(score: Score) -> Sample:
        height = rows.get(_row_of(score, has_estimates), score.raw if raw else score.card)
        return Sample(0, height, score.text(raw), score.bound, marked=True)

    return axis, [point(score) for score in scores]


def _row_of(score: Score, has_estimates: bool) -> str:
    """The named row for a score with no height: a bound, or a proven ±9, which would flatten estimates."""
    if score.is_mere_bound:
        return NOT_FULLY_CHECKED
    if isinf(score.value):
        return "+∞" if score.value > 0 else "−∞"
    if score.proven and (has_estimates or not score.is_exact):
        return "win" if score.value > 0 else "loss"
    return ""


def _score_axis(scores: Sequence[Score], has_estimates: bool, raw: bool, side: str) -> Axis:
    rows = {_row_of(score, has_estimates) for score in scores}
    values = [each.raw if raw else each.card for each in scores if not _row_of(each, has_estimates)]
    low, high = min(values, default=0), max(values, default=0)
    spread = (high - low) or max(1 if raw or not has_estimates else 0.1, abs(high) / 2)
    named, lowest_number = list[tuple[float, str]](), low - spread * MARGIN
    for row in ("win", "+∞"):
        if row in rows:
            named.append((high := high + spread * BEYOND, row))
    for row in ("loss", "−∞", NOT_FULLY_CHECKED):
        if row in rows:
            named.append((low := low - spread * BEYOND, row))
    margin = spread * (MARGIN if high > low else 1)
    whole = all(value == int(value) for value in values) and (raw or not has_estimates)
    title, ticks = f"Score of each move, for {side}", None if values else tuple(named)
    return Axis(low - margin, high + margin, title, ticks, whole, tuple(named), lowest_number)
