"""Save and Open, without their dialogs."""

import re
import time
from collections.abc import Sequence
from pathlib import Path

from engines.errors import InputError
from engines.model.definition import GameDefinition
from engines.records.reading import GameFile, open_games
from engines.records.saved_game import SavedGame
from engines.records.writing import planned_contents, save_game
from engines.system.background import Task
from gameui.controller.play.open_game import OpenGame
from gameui.controller.storage.game_lists import GamesInFile
from gameui.controller.storage.saving import saved_from


def suggested_name(game: GameDefinition) -> str:
    return f"{re.sub(r'[^a-z0-9]+', '-', game.name.lower())}-{time.strftime('%Y-%m-%d-%H%M')}"


def _to_save(game: OpenGame) -> SavedGame:
    return saved_from(game, as_played=game.line.redo_end.position.is_over)


def check_save(game: OpenGame, path: Path) -> bool:
    """Raises InputError if the file must not be saved over. Says whether what it holds would be kept."""
    return planned_contents(_to_save(game), path)[1]


def save(game: OpenGame, path: Path) -> None:
    save_game(_to_save(game), path)


def contents_of(file: GameFile, path: Path) -> SavedGame | GamesInFile:
    """A file's only game, or else the list of them."""
    return GamesInFile(file, path.name) if file.has_several else file.load()


class Reading:
    """Reads a file in a thread, since a large one takes seconds."""

    def __init__(self, path: Path, plugins: Sequence[GameDefinition]) -> None:
        self.path = path
        self.outcome: SavedGame | GamesInFile | InputError | None = None
        self._plugins = tuple(plugins)
        self._task = Task(self._read, "reading", low_priority=True)

    @property
    def done(self) -> bool:
        return self._task.done()

    def wait(self, seconds: float) -> None:
        self._task.wait(seconds)

    def _read(self) -> None:
        self.outcome = InputError("the file could not be read")  # unless something better is known
        try:
            self.outcome = contents_of(open_games(self.path, self._plugins), self.path)
        except InputError as error:
            self.outcome = error
