"""Which step of a search is on show.

The search itself always runs at full speed. Only this cursor is paced, so watching slowly can
neither change a result nor use up a time limit.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pace:
    label: str
    seconds: float | None = None  # for the whole search
    steps_a_second: float = 0.0


STEP_BY_STEP = Pace("step by step")
FIVE_SECONDS = Pace("all in 5 s", seconds=5)
TWO_SECONDS = Pace("all in 2 s", seconds=2)
INSTANT = Pace("instant", seconds=0)
PACES = (
    STEP_BY_STEP,
    Pace("1 step a second", steps_a_second=1),
    Pace("5 steps a second", steps_a_second=5),
    Pace("all in 15 s", seconds=15),
    FIVE_SECONDS,
    TWO_SECONDS,
    Pace("all in 1 s", seconds=1),
    INSTANT,
)


class Playback:
    def __init__(self) -> None:
        self.pace = TWO_SECONDS
        self.playing = False
        self.at_end = True  # of what has been searched so far; the cursor then keeps up with the search
        self._cursor = 0.0
        self._total = 0
        self._power = 1  # the step on show grows as time to this power

    @property
    def step(self) -> int:
        return self._total if self.at_end else min(max(1, int(self._cursor)), self._total)

    @property
    def total(self) -> int:
        return self._total

    def restart(self, slow_start: bool = False) -> None:
        """`slow_start` is for a search whose first steps change its tree the most."""
        self._power = 3 if slow_start else 1
        self._cursor, self._total, self.at_end = 0.0, 0, False
        self.playing = self.pace is not STEP_BY_STEP

    def advance(self, seconds: float, total: int, complete: bool) -> None:
        """Let time pass. `total` is how many steps there are so far, and `complete` that no more come."""
        earlier_total, self._total = self._total, total
        if self.playing and not self.at_end and total > 0:
            if self.pace.seconds is None:
                self._cursor += seconds * (self.pace.steps_a_second or 1)
            elif self.pace.seconds == 0:
                self._cursor = total
            else:
                progress = (self._cursor / (earlier_total or total)) ** (1 / self._power)
                self._cursor = total * (progress + seconds / self.pace.seconds) ** self._power
            self.at_end = self._cursor >= total
        if complete and (self.at_end or self.step >= total):
            self.at_end, self.playing = True, False

    def set_pace(self, pace: Pace) -> None:
        was_stepping, self.pace = self.pace is STEP_BY_STEP, pace
        if not self.at_end and was_stepping != (pace is STEP_BY_STEP):
            self.playing = was_stepping

    def seek(self, step: int) -> None:
        self._cursor = min(max(1, step), self._total)
        self.at_end, self.playing = step >= self._total, False

    def skip_to_end(self) -> None:
        self.at_end = self.playing = True

    def toggle(self, complete: bool) -> None:
        """Pause, or play on; from the start again if the search has been seen to its end."""
        if self.playing:
            self._cursor, self.at_end = self.step, False
        elif self.at_end and complete:
            self._cursor, self.at_end = 0.0, False
        self.playing = not self.playing


class Follower(Playback):
    """Goes to the steps that it is told, so that several searches can be shown by one playback."""

    def advance(self, seconds: float, total: int, complete: bool) -> None:
        """Does nothing, since `follow` sets the step."""

    def follow(self, leader: Playback, step: int, total: int) -> None:
        self._cursor, self._total, self.at_end = step, total, step >= total
        self.pace, self.playing = leader.pace, leader.playing and not self.at_end
