import pytest

from engines.system import giving_way
from engines.system.giving_way import SECONDS_AFTER, SECONDS_BEFORE, expect_frame_at, give_way


@pytest.mark.parametrize(
    ("until_due", "wakes_at"),
    [
        (2 * SECONDS_BEFORE, None),
        (SECONDS_BEFORE / 2, SECONDS_AFTER),
        (-SECONDS_AFTER / 2, SECONDS_AFTER),
        (-2 * SECONDS_AFTER, None),  # the window has stopped drawing
    ],
)
def test_background_work_sleeps_only_across_the_showing_of_a_frame(monkeypatch, until_due, wakes_at):
    slept = []
    monkeypatch.setattr(giving_way, "perf_counter", lambda: -until_due)
    monkeypatch.setattr(giving_way, "sleep", slept.append)
    expect_frame_at(0)
    give_way()
    assert [seconds - until_due for seconds in slept] == ([pytest.approx(wakes_at)] if wakes_at else [])
