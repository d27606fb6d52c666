"""Spaces frames evenly. pygame's clock counts whole milliseconds, so its frames take 15, 16 or 17 of them."""

import time

FRAME_SECONDS = 1 / 60
LONGEST_FRAME = 0.05  # after a stall, animations go on from where they were


class Pacer:
    def __init__(self) -> None:
        self._last_due = time.perf_counter()

    def wait(self) -> float:
        """Sleep until the next frame is due, and say how far animations should move on."""
        now, before = time.perf_counter(), self._last_due
        self._last_due = max(before + FRAME_SECONDS, now)
        time.sleep(self._last_due - now)
        return min(self._last_due - before, LONGEST_FRAME)
