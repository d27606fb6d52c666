"""The file that `simulate --csv` writes: a row for each game, as it ends."""

import csv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from engines.arena import MatchConfig
from engines.errors import InputError
from engines.system.files import check_replaceable
from gameui.outputs import MATCH_CSV
from gameui.terminal.match.report import GameReport

FORMULA_STARTS = ("=", "+", "-", "@")


class GamesFile:
    """The path is checked at once, but an earlier file is left alone until there is a game to write."""

    def __init__(self, path: Path, config: MatchConfig, names: tuple[str, ...]) -> None:
        check_replaceable(path, MATCH_CSV)
        self._path, self._names, self._start = path, names, config.start.text
        self._file: TextIO | None = None

    def add(self, report: GameReport) -> None:
        winner = report.winner
        row = {
            "game": report.number,
            **{f"seat{side + 1}": self._names[player] for side, player in enumerate(report.seating)},
            "winner": "draw" if winner is None else self._names[winner],
            "winning_player": "" if winner is None else winner + 1,
            "winning_seat": "" if winner is None else report.seating.index(winner) + 1,
            "plies": report.plies,
            "ending": report.ending,
            "position": self._start,
            "moves": report.moves,
        }
        with self._reporting_os_errors():
            if self._file is None:
                self._file = self._path.open("w", encoding="utf-8", errors="replace", newline="")
                csv.writer(self._file).writerow(row)
            csv.writer(self._file).writerow(as_text(str(value)) for value in row.values())
            self._file.flush()

    def close(self) -> None:
        if self._file:
            with self._reporting_os_errors():
                self._file.close()

    @contextmanager
    def _reporting_os_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(f"cannot write {str(self._path)!r}: {error.strerror}") from None


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula; after an apostrophe it is text."""
    return f"'{cell}" if cell.lstrip().startswith(FORMULA_STARTS) else cell
