"""Tells the second click of a double click from a click of its own."""

from time import monotonic

DOUBLE_CLICK_SECONDS = 0.45


class DoubleClick:
    def __init__(self) -> None:
        self._target: object = None
        self._time = -DOUBLE_CLICK_SECONDS

    def is_second(self, target: object) -> bool:
        """Take note of a click. Returns whether the one before was on the same thing, a moment ago."""
        now = monotonic()
        is_second = target == self._target and now - self._time < DOUBLE_CLICK_SECONDS
        self._target, self._time = target, now
        return is_second
