"""The file that `simulate --csv` writes: a row for each game, as it ends."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from engines.arena import MatchConfig
from engines.system.csv_text import Row, csv_line
from engines.system.files import cause_of, check_replaceable, write_error
from gameui.outputs import MATCH_CSV
from gameui.terminal.match.report import GameReport


class GamesFile:
    """The path is checked at once, but an earlier file is left alone until there is a game to write."""

    def __init__(self, path: Path, config: MatchConfig, names: tuple[str, ...]) -> None:
        check_replaceable(path, MATCH_CSV)
        self._path, self._names, self._start = path, names, config.start.text
        self._file: BinaryIO | None = None
        self._is_ascii = True

    def add(self, report: GameReport) -> None:
        winner = report.winner
        row: dict[str, str | int] = {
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
                self._file = self._path.open("w+b")
                self._write(self._file, row)
            self._write(self._file, row.values())

    def _write(self, file: BinaryIO, cells: Row) -> None:
        """As in `csv_bytes`, the file has a byte-order mark as soon as it is not all ASCII."""
        data = csv_line(cells)
        if self._is_ascii and not data.isascii():
            self._is_ascii = False
            file.seek(0)
            data = BOM_UTF8 + file.read() + data
            file.seek(0)
        file.write(data)
        file.flush()

    def close(self) -> None:
        if self._file:
            with self._reporting_os_errors():
                self._file.close()

    @contextmanager
    def _reporting_os_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise write_error(self._path, cause_of(error)) from None
