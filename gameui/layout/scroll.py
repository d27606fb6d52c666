"""Which rows of a long list are in view."""

from collections.abc import Callable


class Scroll:
    """A scroll position. The list may grow or shrink at any time, so `count` is called each time."""

    rows_per_notch = 3

    def __init__(self, count: Callable[[], int], room: int = 1) -> None:
        self._count = count
        self.room = room  # how many rows fit
        self._first = 0

    @property
    def hidden(self) -> int:
        return max(0, self._count() - self.room)

    @property
    def first(self) -> int:
        return min(self._first, self.hidden)

    @property
    def in_view(self) -> range:
        return range(self.first, min(self.first + self.room, self._count()))

    def go_to(self, row: int) -> None:
        self._first = max(0, min(row, self.hidden))

    def reveal(self, row: int) -> None:
        """Move no further than it takes to bring this row into view."""
        self.go_to(min(row, max(self.first, row - self.room + 1)))

    def turn_wheel(self, notches: int) -> None:
        self.go_to(self.first - self.rows_per_notch * notches)

    def drag_to(self, share_of_bar: float) -> None:
        """Put the middle of the thumb, which is a third of the bar, at this share of the bar."""
        self.go_to(round((1.5 * share_of_bar - 0.25) * self.hidden))


class ScrollFromEnd(Scroll):
    """For a short list that grows, like a log: it keeps its distance from the last row."""

    rows_per_notch = 1
    _rows_back = 0

    @property
    def first(self) -> int:
        hidden = self.hidden
        self._rows_back = min(self._rows_back, hidden)
        return hidden - self._rows_back

    def go_to(self, row: int) -> None:
        self._rows_back = self.hidden - max(0, min(row, self.hidden))
