"""Where the window autosaves games: those in progress, and the recent ones.

games/playing/N/   the match in progress of each game. Each running window locks one such folder
games/playing/N/scores/   that window's running scores, in a file for each game
games/recent/      games that were left, and side games. All windows share them, and there is no limit
games/damaged/     files that could not be read, which are never touched again
"""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from hashlib import blake2b
from itertools import count
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO

from engines.errors import InputError, UnreadableError
from engines.model.game import GameDefinition
from engines.records.json_format import LONGEST_FILE, read_json, write_json
from engines.records.saved_game import SavedGame
from engines.records.scores import SavedScores, read_scores, write_scores
from engines.system.files import TEMPORARY_FILES, home, with_retries, write_atomically

# The tags of a textbook tree that was generated or is an example, and that nobody has changed.
READY_MADE = {"Source": "ready-made"}


def recent_folder() -> Path:
    return home() / "games" / "recent"


def recent_files() -> list[Path]:
    """The files of the recent games, newest first."""
    return _newest_first(recent_folder().glob("*.json"))


def read_file(path: Path, own_games: Iterable[GameDefinition] = ()) -> SavedGame:
    try:
        with path.open(encoding="utf-8") as file:
            text = file.read(LONGEST_FILE + 1)
    except OSError as error:
        raise UnreadableError(error.strerror or str(error)) from None
    except UnicodeDecodeError:
        raise UnreadableError("it is not text") from None
    return read_json(text, own_games)


class AutosaveStore:
    """One window's folder of games. A method that cannot write raises InputError, and may be tried again."""

    def __init__(self) -> None:
        """Locks the free folder that was used last, and takes over the games of any other free folder."""
        self._games = home() / "games"
        with _os_errors_as_input_errors():
            (self._games / "playing").mkdir(parents=True, exist_ok=True)
            free = {
                each: lock for each in (self._games / "playing").glob("[0-9]*/") if (lock := _try_lock(each))
            }
            numbers = count(1)
            while not free:
                folder = self._games / "playing" / str(next(numbers))
                folder.mkdir(exist_ok=True)
                free = {folder: lock} if (lock := _try_lock(folder)) else {}
        files = _newest_first(file for folder in free for file in folder.glob("*.json"))
        self.folder = files[0].parent if files else min(free)
        self._lock = free.pop(self.folder)
        with suppress(OSError, InputError):  # what is left over waits for the next start
            for temporary in self.folder.glob(TEMPORARY_FILES):  # of a window that was killed while it wrote
                temporary.unlink()
            for file in files:
                if file.parent != self.folder:
                    self._take_over(file)
        for lock in free.values():
            lock.close()

    def close(self) -> None:
        self._lock.close()

    def names(self) -> list[str]:
        """The names of the stored games, beginning with the one that was shown last."""
        return [file.stem for file in _newest_first(self.folder.glob("*.json"))]

    def path_of(self, game: GameDefinition) -> Path:
        if not game.is_plugin:
            return self.folder / f"{game.name}.json"
        return self.folder / f"plugin-{game.plugin_id}.json"

    def write(self, saved: SavedGame) -> None:
        with _os_errors_as_input_errors():
            self.folder.mkdir(parents=True, exist_ok=True)
        write_atomically(self.path_of(saved.game), write_json(saved).encode())

    def scores(self, game: GameDefinition) -> SavedScores:
        """Without a file that can be read, the scores start again from nothing."""
        try:
            return read_scores(self._scores_path(game).read_text(encoding="utf-8"))
        except (OSError, UnicodeDecodeError, InputError):
            return SavedScores()

    def write_scores(self, game: GameDefinition, scores: SavedScores) -> None:
        with _os_errors_as_input_errors():
            self._scores_path(game).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self._scores_path(game), write_scores(scores).encode())

    def _scores_path(self, game: GameDefinition) -> Path:
        return self.folder / "scores" / self.path_of(game).name

    def write_recent(self, saved: SavedGame, name: str) -> None:
        """Save a side game, which is played beside the match in progress, among the recent games."""
        file = self._games / "recent" / f"{name}.json"
        with _os_errors_as_input_errors():
            file.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(file, write_json(saved).encode())
            _touch(file)

    def mark_shown(self, game: GameDefinition) -> None:
        with suppress(OSError):
            _touch(self.path_of(game))

    def clear(self, game: GameDefinition) -> None:
        """Make room for a new match, by moving the stored one to the recent games."""
        with _os_errors_as_input_errors():
            self._move_to_recent(self.path_of(game), [game])

    def forget(self, recent: Path) -> None:
        with suppress(OSError):
            with_retries(recent.unlink)

    def set_aside(self, game: GameDefinition) -> Path:
        """Move a damaged file out of the way, and say where to."""
        place = self._games / "damaged" / f"{game.name}-{time.strftime('%Y%m%d-%H%M%S')}-{token_hex(2)}.json"
        with _os_errors_as_input_errors():
            place.parent.mkdir(exist_ok=True)
            return with_retries(self.path_of(game).rename, place)

    def _take_over(self, file: Path) -> None:
        place = self.folder / file.name
        if _is_worth_keeping(place):
            self._move_to_recent(file)
        else:
            with_retries(file.replace, place)

    def _move_to_recent(self, file: Path, own_games: Iterable[GameDefinition] = ()) -> None:
        if not _is_worth_keeping(file, own_games):
            with_retries(partial(file.unlink, missing_ok=True))
            return
        recent = self._games / "recent"
        recent.mkdir(exist_ok=True)
        # Named by its content, a game that is opened and left again and again is listed once.
        name = blake2b(file.read_bytes(), digest_size=8).hexdigest()
        _touch(with_retries(file.replace, recent / f"{name}.json"))


def _is_worth_keeping(file: Path, own_games: Iterable[GameDefinition] = ()) -> bool:
    """Whether a file holds any play. One that cannot be read is kept, since another release may read it."""
    try:
        if not file.exists():
            return False
        saved = read_file(file, own_games)
        return not (saved.is_empty or saved.tags == READY_MADE)
    except InputError:
        return True


def _touch(file: Path) -> None:
    now = time.time_ns()  # the clock that the system stamps files with is too coarse to order them
    os.utime(file, ns=(now, now))


def _newest_first(files: Iterable[Path]) -> list[Path]:
    dated = []
    for file in files:
        with suppress(OSError):  # another window may just have moved it
            dated.append((file.stat().st_mtime_ns, file))
    return [file for _, file in sorted(dated, reverse=True)]


def _try_lock(folder: Path) -> BinaryIO | None:
    """None if a running window has locked the folder. The system releases a lock however its process ends."""
    file = (folder / "lock").open("ab")
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        file.close()
        if isinstance(error, BlockingIOError | PermissionError):
            return None
        raise
    return file


@contextmanager
def _os_errors_as_input_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write in {str(home())!r}: {error.strerror or error}") from None
