"""Where the window keeps games without being asked: those in progress, and the recent ones.

games/playing/N/   a desk: the match in progress of each game. A window locks one for as long as it lives
games/recent/      games that were left, and detours, which all windows share. There is no limit to them
games/damaged/     files that could not be read, which are never touched again
"""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b
from itertools import count
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO

from engines.errors import InputError, UnreadableError
from engines.model.definition import GameDefinition
from engines.records.json_format import LONGEST_FILE, read_json, write_json
from engines.records.saved_game import SavedGame
from engines.system.files import DRAFTS, write_atomically
from engines.system.home import home

# The tags of a textbook tree that was generated or is an example, and that nobody has changed.
READY_MADE = {"Source": "ready-made"}


def recent_folder() -> Path:
    return home() / "games" / "recent"


def recent_files() -> list[Path]:
    """The newest first."""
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


class Desk:
    """Whatever changes a file raises InputError if it cannot, and may then be tried again."""

    def __init__(self) -> None:
        """Takes the free desk that was used last, and the games from any other that is free."""
        self._games = home() / "games"
        with _plain_errors():
            (self._games / "playing").mkdir(parents=True, exist_ok=True)
            free = {
                each: lock for each in (self._games / "playing").glob("[0-9]*/") if (lock := _locked(each))
            }
            numbers = count(1)
            while not free:
                folder = self._games / "playing" / str(next(numbers))
                folder.mkdir(exist_ok=True)
                free = {folder: lock} if (lock := _locked(folder)) else {}
        files = _newest_first(file for folder in free for file in folder.glob("*.json"))
        self.folder = files[0].parent if files else min(free)
        self._lock = free.pop(self.folder)
        with suppress(OSError, InputError):  # what is left over waits for the next start
            for draft in self.folder.glob(DRAFTS):  # of a window that was killed while it wrote
                draft.unlink()
            for file in files:
                if file.parent != self.folder:
                    self._adopt(file)
        for lock in free.values():
            lock.close()

    def close(self) -> None:
        self._lock.close()

    def names(self) -> list[str]:
        """Of the games that lie here, beginning with the one that was shown last."""
        return [file.stem for file in _newest_first(self.folder.glob("*.json"))]

    def path_of(self, game: GameDefinition) -> Path:
        if not game.is_plugin:
            return self.folder / f"{game.name}.json"
        return self.folder / f"plugin-{game.plugin_id}.json"

    def write(self, saved: SavedGame) -> None:
        with _plain_errors():
            self.folder.mkdir(parents=True, exist_ok=True)
        write_atomically(self.path_of(saved.game), write_json(saved).encode())

    def write_recent(self, saved: SavedGame, name: str) -> None:
        """For a game that has no place on the desk, since it is played beside the one that lies there."""
        file = self._games / "recent" / f"{name}.json"
        with _plain_errors():
            file.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(file, write_json(saved).encode())
            _touch(file)

    def mark_shown(self, game: GameDefinition) -> None:
        with suppress(OSError):
            _touch(self.path_of(game))

    def clear(self, game: GameDefinition) -> None:
        """Make room for a new match, by moving the one that lies here to the recent games."""
        with _plain_errors():
            self._retire(self.path_of(game), [game])

    def forget(self, recent: Path) -> None:
        with suppress(OSError):
            recent.unlink()

    def set_aside(self, game: GameDefinition) -> Path:
        """Move a damaged file out of the way, and say where to."""
        place = self._games / "damaged" / f"{game.name}-{time.strftime('%Y%m%d-%H%M%S')}-{token_hex(2)}.json"
        with _plain_errors():
            place.parent.mkdir(exist_ok=True)
            return self.path_of(game).rename(place)

    def _adopt(self, file: Path) -> None:
        place = self.folder / file.name
        if _is_worth_keeping(place):
            self._retire(file)
        else:
            file.replace(place)

    def _retire(self, file: Path, own_games: Iterable[GameDefinition] = ()) -> None:
        if not _is_worth_keeping(file, own_games):
            file.unlink(missing_ok=True)
            return
        recent = self._games / "recent"
        recent.mkdir(exist_ok=True)
        # Named by its content, a game that is opened and left again and again is listed once.
        _touch(file.replace(recent / f"{blake2b(file.read_bytes(), digest_size=8).hexdigest()}.json"))


def _is_worth_keeping(file: Path, own_games: Iterable[GameDefinition] = ()) -> bool:
    """What cannot be read here may be worth something to another release, or with its plug-in."""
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


def _locked(folder: Path) -> BinaryIO | None:
    """None if a living window has the desk. The system lets go of a lock however its process ends."""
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
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write in {str(home())!r}: {error.strerror or error}") from None
