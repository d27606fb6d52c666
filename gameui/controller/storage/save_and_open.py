"""Save and Open, without their dialogs."""

import re
import time
from collections.abc import Sequence
from pathlib import Path

from engines.model.game import GameDefinition
from engines.records.reading import GameFile, open_games
from engines.records.saved_game import SavedGame
from engines.records.writing import planned_contents, save_game
from engines.system.background import Task
from gameui.controller.play.open_game import OpenGame
from gameui.controller.play.results import winner_at
from gameui.controller.storage.game_lists import GamesInFile
from gameui.controller.storage.saving import saved_from

SAVES_REMEMBERED = 4  # a game may be saved under several names in turn


def suggested_name(game: GameDefinition) -> str:
    return f"{re.sub(r'[^a-z0-9]+', '-', game.name.lower())}-{time.strftime('%Y-%m-%d-%H%M')}"


def _to_save(game: OpenGame) -> SavedGame:
    return saved_from(game, as_played=winner_at(game.line.redo_end) is not None)


def _earlier_states(game: OpenGame) -> list[SavedGame]:
    return [game.origin, *game.saved_as] if game.origin else game.saved_as


def check_save(game: OpenGame, path: Path) -> bool:
    """Raises InputError if the file must not be saved over. Says whether what it holds would be kept."""
    return planned_contents(_to_save(game), path, _earlier_states(game))[1]


def save(game: OpenGame, path: Path) -> None:
    save_game(saved := _to_save(game), path, _earlier_states(game))
    game.saved_as = [*game.saved_as[-SAVES_REMEMBERED:], saved]


def contents_of(file: GameFile, path: Path) -> SavedGame | GamesInFile:
    """A file's only game, or else the list of them."""
    return GamesInFile(file, path.name) if file.has_several else file.load()


def start_reading(path: Path, plugins: Sequence[GameDefinition]) -> Task[SavedGame | GamesInFile]:
    """Read a file in the background, since a large one takes seconds."""
    return Task(lambda: contents_of(open_games(path, plugins), path), "reading", low_priority=True)
