"""Shows on standard error how far a match has come."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from engines.arena import Standings
from gameui.terminal.match.summary import score_text

SECONDS_BETWEEN_BARS = 0.1
SECONDS_BETWEEN_LINES = 10.0

Show = Callable[[Standings], None]


@contextmanager
def match_progress(games: int, prints_games: bool) -> Iterator[Show]:
    """A bar in a terminal; a line now and then in a log; nothing among games that number themselves."""
    if prints_games and sys.stdout.isatty():
        yield lambda _standings: None
    elif sys.stderr.isatty():
        with _bar(games) as show:
            yield _at_most_every(SECONDS_BETWEEN_BARS, show)
    else:

        def write_line(standings: Standings) -> None:
            score = score_text(standings.score())
            print(f"{standings.games:,} of {games:,} games; player 1 scores {score}", file=sys.stderr)

        yield _at_most_every(SECONDS_BETWEEN_LINES, write_line)


@contextmanager
def _bar(games: int) -> Iterator[Show]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = (BarColumn(16), MofNCompleteColumn(), TimeRemainingColumn(), "{task.description}")
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=games)

        def show(standings: Standings) -> None:
            score = standings.score()
            words = f"player 1: {score.value:.1%} ({score.low:.1%} to {score.high:.1%})"
            bar.update(task, completed=standings.games, description=words)

        yield show


def _at_most_every(seconds: float, show: Show) -> Show:
    due = monotonic() + seconds

    def show_if_due(standings: Standings) -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + seconds
            show(standings)

    return show_if_due
