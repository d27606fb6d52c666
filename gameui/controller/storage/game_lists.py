"""Lists of games to open: those in a file, and the recent ones. A thread fills them."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from engines.errors import InputError
from engines.model.game import GameDefinition
from engines.model.game_tree import GameTree
from engines.records.autosave_store import read_file, recent_files
from engines.records.reading import GameFile
from engines.records.saved_game import SavedGame
from engines.system.background import Task
from gameui.showable import showable

ROWS_BETWEEN_CHECKS = 2000  # a check costs as much as hundreds of rows, and the rows matter more


@dataclass(frozen=True, slots=True)
class Row:
    cells: tuple[str, ...]
    problem: str = ""  # why the game cannot be opened
    is_checked: bool = True


class GameList(ABC):
    """The rows come first. Then those in view are played through, to find any that are illegal."""

    title: str
    columns: dict[str, float]  # with the share of the width at which each begins
    when_empty = ""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.problem = ""  # why the list stops short
        self.is_listing = True
        self._in_view = range(0)
        self._is_closed = False
        self._start()

    @abstractmethod
    def _list(self) -> Iterator[Row]: ...

    @abstractmethod
    def load(self, index: int) -> SavedGame: ...

    def file_of(self, index: int) -> Path | None:
        """The recent game's file."""
        return None

    @property
    def busy(self) -> bool:
        return not self._task.done()

    def look_at(self, rows: range) -> None:
        """Call once a frame."""
        self._in_view = rows
        if not self.busy and not self._is_closed and self._unchecked() is not None:
            self._start()

    def close(self) -> None:
        self._is_closed = True

    def _start(self) -> None:
        self._task = Task(self._work, "game list", low_priority=True)

    def _work(self) -> None:
        try:
            for row in self._list() if self.is_listing else ():
                if self._is_closed:
                    return
                self.rows.append(row)
                if len(self.rows) % ROWS_BETWEEN_CHECKS == 0:
                    self._check_next()
        except InputError as error:
            self.problem = showable(str(error))
        finally:
            self.is_listing = False
        while self._check_next():
            pass

    def _unchecked(self) -> int | None:
        rows = self._in_view
        shown = self.rows[rows.start : rows.stop]
        return next((index for index, row in enumerate(shown, rows.start) if not row.is_checked), None)

    def _check_next(self) -> bool:
        """Says whether there was a game in view to check."""
        if self._is_closed or (index := self._unchecked()) is None:
            return False
        problem = ""
        try:
            self.load(index)
        except InputError as error:
            problem = self._cause(error, index)
        finally:
            self.rows[index] = replace(self.rows[index], problem=showable(problem), is_checked=True)
        return True

    def _cause(self, error: InputError, index: int) -> str:
        return str(error)


class GamesInFile(GameList):
    def __init__(self, file: GameFile, name: str) -> None:
        self._file = file
        self.title = showable(name)
        first, second = file.game.sides[:2]
        self.columns = {"Game": 0, first: 0.08, second: 0.29, "Result": 0.5, "Event": 0.59, "Date": 0.88}
        super().__init__()

    def _list(self) -> Iterator[Row]:
        for each in self._file.headings():
            cells = (
                f"{each.number:,}",
                *each.names[:2],
                each.result.replace("1/2", "½"),
                each.event,
                each.date,
            )
            yield Row(
                tuple(showable(cell[:100]) for cell in cells), showable(each.refusal), bool(each.refusal)
            )

    def load(self, index: int) -> SavedGame:
        return self._file.load(index + 1)

    def _cause(self, error: InputError, index: int) -> str:
        """The row already says which game it is."""
        return str(error).removeprefix(f"{self._file.name}, game {index + 1}").lstrip(",: ")


class RecentGames(GameList):
    title = "Recent games"
    when_empty = "The games you leave are kept here, with those you play from the tree or the lab."

    def __init__(self, own_games: Sequence[GameDefinition]) -> None:
        self._own_games = tuple(own_games)
        self._files: list[Path] = []
        self.columns = {"Last played": 0, "Game": 0.17, "Players": 0.32, "Moves": 0.62, "How it stands": 0.7}
        super().__init__()

    def _list(self) -> Iterator[Row]:
        for file in recent_files():
            with suppress(OSError):  # another window has just opened it
                left = time.strftime("%d %b %Y, %H:%M", time.localtime(file.stat().st_mtime)).lstrip("0")
                self._files.append(file)
                try:
                    row = Row((left, *map(showable, _summary(read_file(file, self._own_games)))))
                except InputError as error:
                    row = Row((left,), showable(str(error)))
                yield row

    def load(self, index: int) -> SavedGame:
        return read_file(self._files[index], self._own_games)

    def file_of(self, index: int) -> Path:
        return self._files[index]


def _summary(saved: SavedGame) -> tuple[str, ...]:
    game, tree = saved.game, GameTree(saved.end, saved.dice_seed)
    end = tree.position
    if not game.is_playable:
        return game.title, end.text[:100], "", ""
    standing = end.verdict if end.is_over else f"{game.sides[end.to_move]} to move"
    return (
        game.title,
        " – ".join(saved.names),
        f"{len(tree.turns):,}",
        saved.result.replace("1/2", "½") or standing,
    )
