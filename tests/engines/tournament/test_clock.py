"""The clock charges a move for its own time, and not for waiting for a core."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from engines.tournament import clock


def clock_with(monkeypatch):
    now = SimpleNamespace(time=0.0, thread=clock.ThreadTimes())
    monkeypatch.setattr(clock, "perf_counter", lambda: now.time)
    monkeypatch.setattr(clock.Stopwatch, "_read_times", lambda self: {"a thread of the entry": now.thread})
    return now


def run(monkeypatch, taken, running, waiting):
    now = clock_with(monkeypatch)

    def search():
        vars(now).update(time=taken, thread=clock.ThreadTimes(running, waiting))
        return "a move"

    return clock.run_in_time(SimpleNamespace(run=search, abandon=lambda: None), seconds=1)


def test_waiting_for_a_core_is_not_charged(monkeypatch):
    assert run(monkeypatch, 5, 0.5, 4.5) == "a move"


def test_a_wait_that_has_not_ended_is_not_taken_for_sleep(monkeypatch):
    now = clock_with(monkeypatch)
    stopwatch = clock.Stopwatch()
    vars(now).update(time=3, thread=clock.ThreadTimes(0.25, 0, wants_core=True))
    assert (stopwatch.charged(is_final=False), stopwatch.charged(is_final=True)) == (0.25, 3)


@pytest.mark.parametrize(
    "times",
    [(1.1, 0, 0), (5, 0.1, 3.5), (2, 1.1, 9), (21, 0.1, 20.9)],
    ids=["asleep", "asleep on a busy machine", "many threads", "a flooded machine"],
)
def test_a_late_answer_does_not_count(monkeypatch, times):
    with pytest.raises(clock.OvertimeError, match="more than 1 s"):
        run(monkeypatch, *times)


@pytest.mark.skipif(
    sys.platform != "linux" or not Path("/proc/self/schedstat").exists(), reason="only Linux tells"
)
def test_the_times_of_this_thread_and_of_another_process_are_read():
    own, *others = clock.Stopwatch(os.getppid())._read_times().values()
    assert own.wants_core and own.running > 0 and others
