"""Save and Open, without their dialogs."""

import re
import time
from pathlib import Path

from engines.algorithms.base import Player
from engines.errors import InputError
from engines.records.reading import GameFile, open_games
from engines.records.saved_game import SavedGame
from engines.records.writing import planned_contents, save_game
from engines.system.background import Task
from gameui.controller.play.notices import as_sentence
from gameui.controller.play.session import Session
from gameui.controller.storage.game_lists import GamesInFile
from gameui.controller.storage.saving import saved_from, table_from
from gameui.showable import showable


def suggested_name(session: Session) -> str:
    return f"{re.sub(r'[^a-z0-9]+', '-', session.game.name.lower())}-{time.strftime('%Y-%m-%d-%H%M')}"


def _to_save(session: Session) -> SavedGame:
    return saved_from(session.table, session.archive, as_played=session.match.furthest.is_over)


def check_save(session: Session, path: Path) -> bool:
    """Raises InputError if the file must not be saved over. Says whether what it holds would be kept."""
    return planned_contents(_to_save(session), path)[1]


def save(session: Session, path: Path) -> None:
    save_game(_to_save(session), path)
    session.notices.confirm(f"Saved as {showable(path.name)}.")


def open_saved(
    session: Session, saved: SavedGame, recent_file: Path | None = None, seats: list[Player] | None = None
) -> None:
    """Put a game on the board. The one that it replaces goes to the recent games."""
    table, complaint = table_from(saved, session.archive, session.first_players)
    table.players = list(seats or table.players)
    session.take_up(table, hold=True)
    if session.match.turns and not session.paused:
        result = f"It ended {saved.result[:20].replace('1/2', '½')}. " if saved.result else ""
        session.notices.announce(showable(f"{result}PgUp and PgDn walk through the game."))
    for notice in saved.notices:
        session.notices.complain(as_sentence(notice))
    if complaint:
        session.notices.complain(showable(complaint))
    if session.autosave and recent_file:
        session.autosave.take_from_recent(session, recent_file)


def contents_of(file: GameFile, path: Path) -> SavedGame | GamesInFile:
    """A file's only game, or else the list of them."""
    return GamesInFile(file, path.name) if file.has_several else file.load()


class Reading:
    """Reads a file in a thread, since a large one takes seconds."""

    def __init__(self, path: Path, session: Session) -> None:
        self.path = path
        self.outcome: SavedGame | GamesInFile | InputError | None = None
        self._own_games = tuple(session.own_games)
        self._task = Task(self._read, "reading", low_priority=True)

    @property
    def done(self) -> bool:
        return self._task.done()

    def wait(self, seconds: float) -> None:
        self._task.wait(seconds)

    def _read(self) -> None:
        self.outcome = InputError("the file could not be read")  # unless something better is known
        try:
            self.outcome = contents_of(open_games(self.path, self._own_games), self.path)
        except InputError as error:
            self.outcome = error
