"""Shows on standard error how far a match or a tournament has come."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from gameui.showable import print_text, showable

SECONDS_BETWEEN_BARS = 0.1
SECONDS_BETWEEN_LINES = 10.0

# Takes the number of games played, and a function that describes the score. That is called only now and then.
Show = Callable[[int, Callable[[], str]], None]


@contextmanager
def progress(games: int, is_wanted: bool = True) -> Iterator[Show]:
    """A bar in a terminal, or a line now and then in a log."""
    if not is_wanted:
        yield lambda _played, _score: None
    elif sys.stderr.isatty():
        with _bar(games) as show:
            yield _at_most_every(SECONDS_BETWEEN_BARS, show)
    else:

        def write_line(played: int, score: Callable[[], str]) -> None:
            print_text(f"{played:,} of {games:,} games; {score()}", file=sys.stderr)

        yield _at_most_every(SECONDS_BETWEEN_LINES, write_line)


@contextmanager
def _bar(games: int) -> Iterator[Show]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    words = TextColumn("{task.description}", markup=False)  # they may hold a file's name
    columns = (BarColumn(16), MofNCompleteColumn(), TimeRemainingColumn(), words)
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=games)
        yield lambda played, score: bar.update(task, completed=played, description=showable(score()))


def _at_most_every(seconds: float, show: Show) -> Show:
    due = monotonic() + seconds

    def show_if_due(played: int, score: Callable[[], str]) -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + seconds
            show(played, score)

    return show_if_due
