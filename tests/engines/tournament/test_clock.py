"""The clock charges a move for its own time, and not for waiting for a core."""

import os
from types import SimpleNamespace

import pytest

from engines.tournament import clock


def run(monkeypatch, seconds_taken, seconds_waiting):
    now = SimpleNamespace(time=0.0, waiting=0.0)

    def search():
        vars(now).update(time=seconds_taken, waiting=seconds_waiting)
        return "a move"

    monkeypatch.setattr(clock, "perf_counter", lambda: now.time)
    monkeypatch.setattr(clock.Stopwatch, "_read_waits", lambda self: {"a thread of the entry": now.waiting})
    return clock.run_in_time(SimpleNamespace(run=search, abandon=lambda: None), seconds=1)


def test_waiting_for_a_core_is_not_charged(monkeypatch):
    assert run(monkeypatch, 5, 4.5) == "a move"


@pytest.mark.parametrize(("taken", "waiting"), [(1.1, 0), (5, 3.5), (12, 11.9)])
def test_a_late_answer_does_not_count(monkeypatch, taken, waiting):
    with pytest.raises(clock.OvertimeError, match="more than 1 s"):
        run(monkeypatch, taken, waiting)


@pytest.mark.skipif(not os.path.exists("/proc/self/schedstat"), reason="only Linux tells")  # noqa: PTH110
def test_the_waits_of_this_thread_and_of_another_process_are_read():
    assert len(clock.Stopwatch(os.getppid())._read_waits()) >= 2
