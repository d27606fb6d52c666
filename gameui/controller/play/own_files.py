"""Opens a file that holds somebody's own search, and notices when such a file is saved."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

from engines.algorithms.base import Player
from engines.catalog import game_named
from engines.model.game import GameDefinition
from engines.system.background import Task
from engines.traced.source import FileSpec

if TYPE_CHECKING:
    from engines.traced.algorithm import FilePlayer

SECONDS_BETWEEN_LOOKS = 0.4


def start_opening(spec: FileSpec, usual_game: GameDefinition) -> Task[Player]:
    """The player is for the game that the file has a board for. A plug-in may try any, and gets this one."""
    from engines.traced.algorithm import FilePlayer  # start-up does not need these
    from engines.traced.process import FileProcess

    process = FileProcess(spec)

    def open_file() -> Player:
        file = FilePlayer(spec, None, process)
        return Player(file.algorithm, game_named(file.summary.game) if file.summary.calls else usual_game, {})

    return Task(open_file, "opening a search", on_cancel=process.kill)


def files_of(players: Sequence[Player]) -> list[FilePlayer]:
    if not any(each.algorithm.is_plugin for each in players):
        return []
    from engines.traced.algorithm import file_of

    return list(filter(None, map(file_of, players)))


class FileWatch:
    """`given` is the session's own list, which grows when a file is opened."""

    def __init__(self, given: Sequence[Player]) -> None:
        self._given = given
        self._versions: dict[FilePlayer, object] = {}
        self._saved: set[FilePlayer] = set()
        self._looked_at = 0.0

    @property
    def has_news(self) -> bool:
        files = files_of(self._given)
        # A new file's version is noted at once, or a save straight after its first search would be missed.
        has_new_file = any(file not in self._versions for file in files)
        if has_new_file or perf_counter() > self._looked_at + SECONDS_BETWEEN_LOOKS:
            self._looked_at = perf_counter()
            for file in files:
                if self._versions.setdefault(file, version := file.version) != version:
                    self._versions[file] = version
                    self._saved.add(file)
        return bool(self._saved)

    def take_saved(self) -> list[Path]:
        """The files that have been saved since this was last asked. Each reloads when it next searches."""
        saved = [each.spec.path for each in self._saved] if self.has_news else []
        self._saved.clear()
        return saved
