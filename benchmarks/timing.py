"""Times two jobs fairly: they take turns, so that whatever slows the machine slows both."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from time import process_time

from benchmarks.report import number

SHORTEST_TURN = 0.05  # seconds; a quicker job is repeated, since some systems' clocks tick in 16 ms

Job = Callable[[int], int]  # given a seed, it says how much it did: trials, nodes or sequences


@dataclass(frozen=True)
class Race:
    """The work that each did in a second of processor time, round by round."""

    our_rates: list[float]
    their_rates: list[float]

    @property
    def ours(self) -> float:
        return median(self.our_rates)

    @property
    def theirs(self) -> float:
        return median(self.their_rates)

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs

    @property
    def spread(self) -> str:
        ratios = [ours / theirs for ours, theirs in zip(self.our_rates, self.their_rates, strict=True)]
        return f"{number(min(ratios))}–{number(max(ratios))}×"


def rate_of(job: Job, seed: int) -> float:
    started, work = process_time(), 0
    while process_time() - started < SHORTEST_TURN:
        work += job(seed)
    return work / (process_time() - started)


def race(ours: Job, theirs: Job, rounds: int) -> Race:
    """Run each once before this, so that compiling and importing are not timed."""
    result = Race([], [])
    for seed in range(1, rounds + 1):
        result.our_rates.append(rate_of(ours, seed))
        result.their_rates.append(rate_of(theirs, seed))
    return result
