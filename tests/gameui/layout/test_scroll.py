from hypothesis import given
from hypothesis import strategies as st

from gameui.layout.scroll import Scroll, ScrollFromEnd

KINDS = st.sampled_from([Scroll, ScrollFromEnd])


@given(KINDS, st.integers(1, 9), st.lists(st.tuples(st.integers(0, 40), st.integers(-9, 9))))
def test_the_view_stays_full_however_the_list_changes(kind, room, changes):
    items = []
    scroll = kind(lambda: len(items), room)
    for count, notches in changes:
        items[:] = range(count)
        scroll.turn_wheel(notches)
        assert len(items[scroll.in_view.start : scroll.in_view.stop]) == min(room, count)


@given(KINDS, st.integers(1, 9), st.lists(st.integers(0, 29)))
def test_revealing_a_row_scrolls_no_further_than_it_must(kind, room, rows):
    scroll = kind(lambda: 30, room)
    for row in rows:
        before = scroll.in_view
        scroll.reveal(row)
        after = scroll.in_view
        assert after == before if row in before else row in (after[0], after[-1])


def test_a_growing_list_keeps_its_distance_from_the_end():
    items = list(range(10))
    scroll = ScrollFromEnd(lambda: len(items), 3)
    assert scroll.in_view == range(7, 10)
    scroll.turn_wheel(2)
    items += [10, 11]
    assert scroll.in_view == range(7, 10)
    scroll.turn_wheel(-2)
    assert scroll.in_view == range(9, 12)
