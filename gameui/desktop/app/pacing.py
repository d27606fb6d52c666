"""Keeps frames evenly spaced."""

import gc
import sys
import time

FRAME_SECONDS = 1 / 60
LONGEST_FRAME = 0.05  # after a stall, animations go on from where they were


def tune_interpreter() -> None:
    """Call this after the imports, and before making the screen's parts, which must stay collectable."""
    sys.setswitchinterval(0.0005)  # with the usual 5 ms, an uncompiled search's thread would cost frames
    gc.freeze()  # what exists by now lasts, and the collector need not walk it in mid-animation


class Pacer:
    """A frame clock. pygame's counts whole milliseconds, so its frames take 15, 16 or 17 of them."""

    def __init__(self) -> None:
        self._last_due = time.perf_counter()

    def wait(self) -> float:
        """Sleep until the next frame is due. Returns the seconds by which animations should advance."""
        now, before = time.perf_counter(), self._last_due
        self._last_due = max(before + FRAME_SECONDS, now)
        time.sleep(self._last_due - now)
        return min(self._last_due - before, LONGEST_FRAME)
