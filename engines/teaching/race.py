"""Finished searches on one clock, as if they had all visited the same number of nodes a second."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from engines.algorithms.base import Search


def work_of(search: Search) -> int:
    """Its nodes. A trial adds at most one node, so it counts as one."""
    return search.finished.trials or search.finished.nodes


class RaceClock:
    """Time is counted in ticks, which are short enough that no search takes two steps in one.

    Each search's nodes are spread evenly over its steps.
    """

    def __init__(self, searches: Sequence[Search]) -> None:
        self.searches = tuple(searches)
        self._ticks_a_node = max(Fraction(max(1, each.steps), work_of(each)) for each in searches)
        self.ends = [ceil(work_of(each) * self._ticks_a_node) for each in searches]

    @property
    def ticks(self) -> int:
        return max(self.ends)

    def nodes_at(self, tick: int) -> int:
        """The nodes that each unfinished search has visited by this tick."""
        return min(ceil(tick / self._ticks_a_node), max(map(work_of, self.searches)))

    def step_at(self, index: int, tick: int) -> int:
        """A search is at its first step from the first tick, and at its last from its end."""
        steps = self.searches[index].steps
        return min(max(1, tick * steps // self.ends[index]), steps)

    def tick_of(self, index: int, step: int) -> int:
        """The first tick at which a search has taken this step."""
        return ceil(Fraction(step * self.ends[index], self.searches[index].steps))

    def place_of(self, index: int) -> int | None:
        """0 for the first to finish. None if they all finish together."""
        ends = sorted(set(self.ends))
        return ends.index(self.ends[index]) if len(ends) > 1 else None

    @property
    def key_step(self) -> str:
        """What `next_key_tick` finds, such as "cut"."""
        return next((each.key_step for each in reversed(self.searches) if each.key_step), "")

    def next_key_tick(self, tick: int) -> int | None:
        """The next tick at which any of the searches makes a cut, or ends a trial."""
        ticks = [
            self.tick_of(index, step)
            for index, search in enumerate(self.searches)
            if search.key_step == self.key_step
            and (step := search.next_key_step(self.step_at(index, tick) if tick else 0))
        ]
        return min(ticks, default=None)
