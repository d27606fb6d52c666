"""Adds games to a move database. Each batch is one transaction, so a kill leaves only whole games."""

import sqlite3
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from engines.algorithms.trained import database as stored
from engines.algorithms.trained.database import ROOT, counts_for, pack, unpack
from engines.errors import DatabaseError
from engines.model.game import GameDefinition
from engines.system.files import check_name

CACHE_KIB = 64_000  # a batch that fits keeps readers out only while it is being committed


@dataclass(frozen=True, slots=True)
class PlayedGame:
    names: Sequence[str]  # of its moves, as `stored_name` gives them
    sides: Sequence[int]  # who made each
    winner: int


@dataclass(slots=True)
class Row:
    id: int
    side: int
    wins: int
    losses: int
    ties: int
    winner: int | None
    rest: str


class Codes(dict[str, str]):
    """Each move's name, with its code as a character. A new name is given the next code."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__((name, chr(code)) for code, name in connection.execute("SELECT * FROM names"))
        self._connection = connection

    def __missing__(self, name: str) -> str:
        code = self._connection.execute("INSERT INTO names (name) VALUES (?)", (name,)).lastrowid or 0
        if code > sys.maxunicode:
            raise DatabaseError(f"a move database holds at most {sys.maxunicode:,} names of moves")
        self[name] = chr(code)
        return self[name]


class Batch:
    """The rows that some games touch, changed in memory and then written once each."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection, self._codes = connection, Codes(connection)
        self._rows: dict[tuple[int, str], Row] = {}
        (self._last_saved,) = connection.execute("SELECT coalesce(max(id), 0) FROM moves").fetchone()
        self._last_id = self._last_saved

    def add(self, game: PlayedGame) -> None:
        codes, parent = "".join(map(self._codes.__getitem__, game.names)), ROOT
        for ply, code in enumerate(codes):
            row = self._rows.get((parent, code)) or self._load(parent, code)
            if row is None:
                self._begin_branch(parent, codes[ply:], game.sides[ply], game.winner)
                return
            if row.winner is not None and ply + 1 < len(codes):
                # A second game has come this way, so the first one's next move needs a row of its own.
                self._begin_branch(row.id, row.rest, game.sides[ply + 1], row.winner)
                row.winner, row.rest = None, ""
            wins, losses, ties = counts_for(row.side, game.winner)
            row.wins, row.losses, row.ties = row.wins + wins, row.losses + losses, row.ties + ties
            parent = row.id

    def save(self) -> None:
        rows = sorted(
            (row.id, parent, ord(code), row.side, row.wins, row.losses, row.ties, row.winner, rest)
            for (parent, code), row in self._rows.items()
            for rest in [pack(row.rest) or None]
        )
        self._connection.executemany(
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
            "(wins, losses, ties, winner, rest) = "
            "(excluded.wins, excluded.losses, excluded.ties, excluded.winner, excluded.rest)",
            rows,
        )

    def _begin_branch(self, parent: int, codes: str, side: int, winner: int) -> None:
        self._last_id += 1
        rest = codes[1:]
        row = Row(self._last_id, side, *counts_for(side, winner), winner if rest else None, rest)
        self._rows[parent, codes[0]] = row

    def _load(self, parent: int, code: str) -> Row | None:
        if parent > self._last_saved:
            return None
        query = "SELECT id, side, wins, losses, ties, winner, rest FROM moves WHERE parent = ? AND code = ?"
        if (found := self._connection.execute(query, (parent, ord(code))).fetchone()) is None:
            return None
        number, side, wins, losses, ties, winner, rest = found
        row = self._rows[parent, code] = Row(number, side, wins, losses, ties, winner, unpack(rest))
        return row


class Writer:
    """The connection through which one run of training writes. Several may take turns at one file."""

    def __init__(self, connection: sqlite3.Connection, path: Path, game: GameDefinition) -> None:
        self._connection, self._path = connection, path
        with self._transaction():
            if stored.is_blank(connection, path, game):
                for statement in stored.SCHEMA:
                    connection.execute(statement)
                connection.execute(f"PRAGMA application_id = {stored.APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version = {stored.VERSION}")
                connection.execute("INSERT INTO about VALUES (?, 0)", (stored.owner_name(game),))
            connection.execute("UPDATE about SET runs = runs + 1")
            self.run: int = connection.execute("SELECT runs FROM about").fetchone()[0]  # no other has it
            self.games = stored.count_games(connection)

    def add(self, games: Iterable[PlayedGame]) -> None:
        """All of them are stored, or none."""
        with self._transaction():
            batch = Batch(self._connection)
            for game in games:
                batch.add(game)
            batch.save()
            total = stored.count_games(self._connection)
        self.games = total

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with stored.plain_errors(self._path), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield


@contextmanager
def writing(game: GameDefinition, path: Path) -> Iterator[Writer]:
    """Makes the file and its folder, if need be."""
    check_name(path)
    with stored.plain_errors(path):
        if not path.parent.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
        connection = stored.connect(path, create=True)
    with closing(connection):
        with stored.plain_errors(path):
            connection.execute(f"PRAGMA cache_size = -{CACHE_KIB}")
        yield Writer(connection, path, game)
