"""The file that training fills: a tree of moves, each with its wins, losses and ties.

This module opens, checks and reads it; `database_writing` adds to it.
"""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Protocol, runtime_checkable
from urllib.parse import quote_from_bytes

from engines.errors import DatabaseError, NoDatabaseError
from engines.model.game import GameDefinition, Position
from engines.rules import DRAW
from engines.system.files import home
from engines.system.shell import shell_line

APPLICATION_ID = int.from_bytes(b"PlyM")
VERSION = 1
ROOT = 0  # the parent of the first moves
LOCK_TIMEOUT = 30  # seconds to wait for another program's turn at the file

SCHEMA = (
    "CREATE TABLE about (game TEXT NOT NULL, runs INTEGER NOT NULL)",
    # A move is known by its name, since a game's own numbers for moves may change between releases.
    "CREATE TABLE names (code INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE)",
    # The counts are for `side`, who made the move. While only one game has come this way, the rest of
    # that game has no rows: it is packed into `rest`, and `winner` says how it ended.
    "CREATE TABLE moves (id INTEGER PRIMARY KEY, parent INTEGER NOT NULL, code INTEGER NOT NULL, "
    "side INTEGER NOT NULL, wins INTEGER NOT NULL, losses INTEGER NOT NULL, ties INTEGER NOT NULL, "
    "winner INTEGER, rest BLOB, UNIQUE (parent, code))",
)
ERROR_CAUSES = {
    sqlite3.SQLITE_NOTADB: "is not a move database",
    sqlite3.SQLITE_CORRUPT: "is damaged; move it away and train again",
    sqlite3.SQLITE_ERROR: "is damaged; move it away and train again",
    sqlite3.SQLITE_FULL: "cannot grow, because the disk is full",
    sqlite3.SQLITE_IOERR: "cannot be read or written; the disk may be full",
    sqlite3.SQLITE_READONLY: "cannot be written, because it or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened; it or its folder may be read-only",
    sqlite3.SQLITE_BUSY: "is locked by another program",
}


def no_database(game: GameDefinition, path: Path) -> NoDatabaseError:
    """The error for a database with no games. Its message names the command to run."""
    words = ["plyscope", "train", game.spec, "-n", "10000"]
    if path != database_path(game):
        words += ["--database", str(path)]
    return NoDatabaseError(f"trained has no games of {game.name} to play from yet; run: {shell_line(words)}")


@runtime_checkable
class SpellsMoves(Protocol):
    """A game that can name a move without its position, which makes training many times faster."""

    def spell_move(self, move: int) -> str:
        """Databases hold these names, so they must never change."""


@dataclass(frozen=True, slots=True)
class Branch:
    """A stored move, with the results of the games that took it, for the side that made it."""

    wins: int
    losses: int
    ties: int
    row: int | None = None  # None within the packed rest of a game
    winner: int = DRAW  # of the one game that `rest` is from
    rest: str = ""  # one character for each move's code


def stored_name(position: Position, move: int) -> str:
    game = position.game
    return game.spell_move(move) if isinstance(game, SpellsMoves) else game.write_move(position, move)


def pack(codes: str) -> bytes:
    """UTF-8 is a ready-made way to write small numbers in few bytes."""
    return codes.encode("utf-8", "surrogatepass")


def unpack(rest: bytes | None) -> str:
    return rest.decode("utf-8", "surrogatepass") if rest else ""


def counts_for(side: int, winner: int) -> tuple[int, int, int]:
    """One game as wins, losses and ties."""
    return (0, 0, 1) if winner == DRAW else (1, 0, 0) if winner == side else (0, 1, 0)


def database_path(game: GameDefinition, chosen: str | Path | None = None) -> Path:
    """The file that was chosen, or else the game's own in the user's folder."""
    if chosen:
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111  (Path's raises for ~nobody)
    name = f"{game.name}-{game.plugin_id}" if game.is_plugin else game.name
    return home() / "databases" / (re.sub(r"[^\w.-]", "_", name) + ".sqlite")


def owner_name(game: GameDefinition) -> str:
    """What a database calls its game: a plug-in goes by its whole path, which need not be valid text."""
    return game.spec.encode(errors="backslashreplace").decode()


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    """Turns whatever goes wrong with the file into one line."""
    try:
        yield
    except sqlite3.Error as error:
        trouble = ERROR_CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, f"cannot be used: {error}")
        raise DatabaseError(f"{path} {trouble}") from None
    except UnicodeDecodeError:
        raise DatabaseError(f"{path} {ERROR_CAUSES[sqlite3.SQLITE_CORRUPT]}") from None
    except OSError as error:
        raise DatabaseError(f"{path} cannot be used: {(error.strerror or str(error)).lower()}") from None


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses a URI with a host, so the server of a Windows network path must be part of the path."""
    return "file://" + quote_from_bytes(os.fsencode(re.sub("^(?!/)", "/", path.as_posix())))


def connect(path: Path, create: bool) -> sqlite3.Connection:
    if path.exists() and not path.is_file():
        raise DatabaseError(f"{path} is {'a folder' if path.is_dir() else 'a device'}, not a move database")
    # A reader asks to write too where it may, so that SQLite can undo what a killed trainer left half done.
    address = f"{sqlite_uri(path)}?mode={'rwc' if create else 'rw'}"
    return sqlite3.connect(address, timeout=LOCK_TIMEOUT, isolation_level=None, uri=True)


def is_blank(connection: sqlite3.Connection, path: Path, game: GameDefinition) -> bool:
    """Whether the file holds nothing yet. Anything but that or this game's database is refused."""
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    is_empty = not connection.execute("SELECT 1 FROM sqlite_master").fetchone()
    # SQLite takes a file of one byte for an empty one, and would write over it.
    if is_empty and not (application or version) and path.stat().st_size != 1:
        return True
    if application != APPLICATION_ID:
        raise DatabaseError(f"{path} {ERROR_CAUSES[sqlite3.SQLITE_NOTADB]}")
    if version > VERSION:
        raise DatabaseError(
            f"{path} is from a newer Plyscope: its format is version {version}, and this one reads {VERSION}"
        )
    (owner,) = connection.execute("SELECT max(game) FROM about").fetchone()
    if owner != owner_name(game):
        raise DatabaseError(f"{path} is a database for {owner}, not for {owner_name(game)}")
    return False


def count_games(connection: sqlite3.Connection) -> int:
    query = "SELECT total(wins + losses + ties) FROM moves WHERE parent = ?"
    return int(connection.execute(query, (ROOT,)).fetchone()[0])


class MoveDatabase:
    """The tree as it stood at one moment, whatever a trainer does meanwhile. See `reading`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.games = count_games(connection)

    def find(self, position: Position) -> Branch | None:
        """The move that led to a position, or None if no stored game came the same way from the start."""
        if not is_from_start(position):
            return None
        branch: Branch | None = Branch(0, 0, 0, ROOT)
        for step in position.lineage()[1:]:
            if branch is None:
                break
            assert step.previous is not None and step.last_move is not None
            following = self._following(branch, step.previous.to_move)
            branch = following.get(stored_name(step.previous, step.last_move))
        return branch

    def moves_after(self, branch: Branch | None, position: Position) -> dict[int, Branch]:
        """The known moves of the position that `branch` leads to, in the game's natural order."""
        following = self._following(branch, position.to_move) if branch else {}
        names = ((move, stored_name(position, move)) for move in (position.moves if following else ()))
        return {move: following[name] for move, name in names if name in following}

    def count_after(self, branch: Branch) -> int:
        """How many moves are known after this one."""
        if branch.rest or branch.row is None:
            return len(branch.rest[:1])
        query = "SELECT count(*) FROM moves WHERE parent = ?"
        return int(self._connection.execute(query, (branch.row,)).fetchone()[0])

    def _following(self, branch: Branch, side: int) -> dict[str, Branch]:
        if branch.rest:
            step = Branch(*counts_for(side, branch.winner), None, branch.winner, branch.rest[1:])
            names = self._connection.execute("SELECT name FROM names WHERE code = ?", (ord(branch.rest[0]),))
            return {name: step for (name,) in names}
        rows = self._connection.execute(
            "SELECT name, wins, losses, ties, id, winner, rest FROM moves JOIN names USING (code) "
            "WHERE parent = ?",
            (branch.row,),
        )
        return {
            name: Branch(wins, losses, ties, row, DRAW if winner is None else winner, unpack(rest))
            for name, wins, losses, ties, row, winner, rest in rows
        }


def is_from_start(position: Position) -> bool:
    """Whether the moves that led to a position are known, all the way from the start of the game."""
    return position.lineage()[0].state == position.game.start().state


@contextmanager
def reading(game: GameDefinition, path: Path) -> Iterator[MoveDatabase]:
    """Raises NoDatabaseError unless it has games. Keep the block short, since training waits for it."""
    with plain_errors(path):
        if not path.exists():
            raise no_database(game, path)
        with closing(connect(path, create=False)) as connection:
            connection.execute("PRAGMA query_only = ON")
            connection.execute("BEGIN")
            if is_blank(connection, path, game) or not (database := MoveDatabase(connection)).games:
                raise no_database(game, path)
            yield database


def games_in(game: GameDefinition, path: Path) -> int:
    """0 if there is no database yet."""
    try:
        with reading(game, path) as database:
            return database.games
    except NoDatabaseError:
        return 0
