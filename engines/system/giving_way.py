"""Keeps background threads out of the way at the moment when the window shows a frame.

A low priority is not enough. NumPy lets go of Python's lock and takes it back so often that a waiting thread
may be passed over for milliseconds, and with a search on one of two cores the window has no core to wake on.
"""

from time import perf_counter, sleep

SECONDS_BEFORE = 0.004  # longer than most pieces of work between two calls of `give_way`
SECONDS_AFTER = 0.002  # the display has taken the frame by then

_frame_due = float("-inf")


def expect_frame_at(moment: float) -> None:
    """The window will show a frame at this reading of `perf_counter`."""
    global _frame_due
    _frame_due = moment


def give_way() -> None:
    """If a frame is about to be shown, sleep until it has been. Call this every millisecond or two."""
    until_due = _frame_due - perf_counter()
    if -SECONDS_AFTER < until_due < SECONDS_BEFORE:
        sleep(until_due + SECONDS_AFTER)
