"""Keeps each game's match on disk as it changes, and brings it back."""

from __future__ import annotations

import re
import time
from functools import partial
from pathlib import Path
from secrets import token_hex
from typing import TYPE_CHECKING

from engines.catalog import GAME_NAMES, game_named
from engines.errors import IllegalError, InputError, PluginError
from engines.model.definition import GameDefinition
from engines.records.autosave_store import Desk, read_file, recent_folder
from engines.records.json_format import NewerFormatError
from engines.records.saved_game import MOST_PLIES, SavedGame
from gameui.controller.play.open_games import Table
from gameui.controller.storage.autosave_writer import AutosaveWriter, Chore
from gameui.controller.storage.saving import saved_from, table_from
from gameui.showable import showable

if TYPE_CHECKING:
    from gameui.controller.play.session import Session

NUMBER = r"-?\d[\w.]*"
SECONDS_BETWEEN_TRIES = 2


class Autosave:
    def __init__(self, restores: bool = True) -> None:
        """Unless it `restores`, each game starts afresh, and the earlier match goes to the recent games."""
        self._writer = AutosaveWriter()
        self._restores = restores
        self._read: dict[GameDefinition, SavedGame | None] = {}
        self._clearing: dict[GameDefinition, Chore] = {}  # what must be done before a game's file is written
        self._waiting: set[GameDefinition] = set()  # plug-ins whose match waits for them to be mended
        self._restored: set[Table] = set()
        self._seen: dict[GameDefinition, tuple[Table, object]] = {}
        self._shown: GameDefinition | None = None
        self._complaints: list[str] = []
        self._detours: dict[GameDefinition, tuple[Table, object, str]] = {}  # with the name of its file
        self._too_long: set[Table] = set()
        self._failure_told = ""
        self._tried_at = time.monotonic()
        self.warning = ""  # why something is not being saved, for as long as that is so
        self.passed_over_a_plugin = False

    @property
    def busy(self) -> bool:
        return self._writer.busy or bool(self._writer.failure) != bool(self._failure_told)

    def last_shown(self) -> GameDefinition | None:
        """Of the built-in games, since a stored file never causes a plug-in to be run."""
        names = self._writer.desk.names() if self._writer.desk and self._restores else []
        self.passed_over_a_plugin = any(name not in GAME_NAMES for name in names[:1])
        return next((game_named(name) for name in names if name in GAME_NAMES), None)

    def in_progress(self, game: GameDefinition) -> SavedGame | None:
        """The match that an earlier run left."""
        if game not in self._read:
            self._read[game] = self._read_from_desk(game)
        return self._read[game]

    def _read_from_desk(self, game: GameDefinition) -> SavedGame | None:
        desk = self._writer.desk
        if desk is None or not self._writer.had_desk or not (path := desk.path_of(game)).exists():
            return None
        try:
            saved = read_file(path, [game] * game.is_plugin)
            if saved.game is not game:
                raise InputError(f"it holds a game of {saved.game.title}")
        except NewerFormatError as error:
            self._complaints.append(f"Your last game is under Recent games, unopened: {error}.")
        except InputError as error:
            if game.is_plugin and isinstance(error, PluginError | IllegalError):
                self._waiting.add(game)
                fate = "comes back once the plug-in is mended, or goes to Recent games if you play on"
            else:
                fate = self._set_aside(desk, game)
            self._complaints.append(f"Your last game could not be read ({error}). It {fate}.")
        else:
            return saved if self._restores else None
        return None

    def _set_aside(self, desk: Desk, game: GameDefinition) -> str:
        try:
            return f"was set aside as {desk.set_aside(game)}"
        except InputError:
            self._clearing[game] = partial(Desk.set_aside, game=game)
            return f"is in {desk.path_of(game)}"

    def restore(self, session: Session, game: GameDefinition) -> Table | None:
        if (saved := self.in_progress(game)) is None:
            return None
        table, complaint = table_from(saved, session.archive, session.first_players)
        self._complaints += [complaint] * bool(complaint)
        self._read[game] = None
        self._restored.add(table)
        return table

    def update(self, session: Session) -> None:
        """Call once a frame, after anything that changes the game."""
        before, self._shown = self._shown, self._shown if session.in_lesson else session.tables.home
        for table in session.tables.own:
            self._keep(table, session)
        for table in session.tables.detours:
            self._keep_detour(table, session)
        if self._shown and self._shown is not before:
            self._writer.ask(partial(Desk.mark_shown, game=self._shown), "shown")
        self._watch_for_failure(session)
        if self._complaints:
            session.notices.complain(showable(" ".join(self._complaints)))
            self._complaints.clear()

    def _watch_for_failure(self, session: Session) -> None:
        if failure := self._writer.failure:
            self.warning = showable(f"Play goes on, but it is not being saved: {failure}.")
            if not self._failure_told:
                self._failure_told = self.warning
                self._complaints.append(self.warning)
            if time.monotonic() - self._tried_at > SECONDS_BETWEEN_TRIES:
                self._tried_at = time.monotonic()
                self._writer.try_again()
        else:
            session.notices.withdraw(self._failure_told)
            limit = f"Only the first {MOST_PLIES:,} moves and rolls of a game are saved."
            self._failure_told, self.warning = "", limit if session.table in self._too_long else ""

    def _keep_detour(self, table: Table, session: Session) -> None:
        """It goes straight to the recent games, once there is someone's work in it."""
        game, state = table.match.game, _state_of(table)
        before, state_before, name = self._detours.get(game, (None, None, ""))
        if before is table and state == state_before:
            return
        if before is None or (before is not table and not _is_an_edit(before, table)):
            name = token_hex(8)
        self._detours[game] = (table, state, name)
        if not table.is_untouched and (saved := self._to_store(table, session, True)) and not saved.is_empty:
            self._writer.ask(partial(Desk.write_recent, saved=saved, name=name), name)

    def _keep(self, table: Table, session: Session) -> None:
        game, state = table.match.game, _state_of(table)
        before, state_before = self._seen.get(game, (None, None))
        if before is table and state == state_before:
            return
        if before is None:
            self.in_progress(game)  # which sets a damaged file aside
            if game in self._waiting and SavedGame(table.match.furthest).is_empty:
                return
        if before is not table and table not in self._restored:
            if before is not None and (before.earlier_movers or _state_of(before) != state_before):
                self._write(before, session, as_played=True)
            # Every key that is typed into a textbook tree makes a new one, and those are not games left.
            if before is None or not _is_an_edit(before, table):
                self._writer.ask(self._clearing.pop(game, partial(Desk.clear, game=game)))
        self._restored.discard(table)
        self._seen[game] = (table, state)
        self._write(table, session)

    def _to_store(self, table: Table, session: Session, as_played: bool) -> SavedGame | None:
        """None if it is too long. Its file then stays as it is, and so can still be read."""
        saved = saved_from(table, session.archive, as_played)
        if saved.is_too_long:
            self._too_long.add(table)
            return None
        self._too_long.discard(table)
        return saved

    def _write(self, table: Table, session: Session, as_played: bool = False) -> None:
        shown = self._shown or table.match.game
        if (saved := self._to_store(table, session, as_played)) is None:
            return

        def write(desk: Desk) -> None:
            desk.write(saved)
            desk.mark_shown(shown)

        self._writer.ask(write, table)

    def take_from_recent(self, session: Session, file: Path) -> None:
        """The game in this file is now on the board, so once it is safe on the desk it is no longer left."""
        self.update(session)
        if file.parent == recent_folder():
            self._writer.ask(lambda desk: desk.forget(file))

    def finish(self, seconds: float) -> None:
        """Wait until all is written that can be."""
        self._writer.finish(seconds)

    def close(self, session: Session) -> None:
        self.update(session)
        if shown := self._shown:  # of two windows, the one that is closed last comes back
            self._writer.ask(partial(Desk.mark_shown, game=shown), "shown")
        self._writer.close()


def _state_of(table: Table) -> object:
    return table.match.position, table.match.furthest, tuple(table.players)


def _is_an_edit(before: Table, table: Table) -> bool:
    """Whether a tree is the one before it, changed in one place and at the cost of at most one number."""
    position = table.match.position
    if not position.game.textbook_style or table.origin or position.state == position.game.start_state:
        return False
    if table.is_untouched or before.is_untouched:
        return False
    old, new = (re.findall(rf"{NUMBER}|\S", each.match.position.text) for each in (before, table))
    for _end in range(2):
        while old and new and old[-1] == new[-1]:
            del old[-1], new[-1]
        old, new = old[::-1], new[::-1]
    return len(re.findall(NUMBER, " ".join(old))) <= 1
