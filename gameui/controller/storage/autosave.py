"""Keeps each open game on disk as it changes, and brings it back."""

import re
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from secrets import token_hex

from engines.algorithms.base import Player
from engines.catalog import GAME_NAMES, game_named
from engines.errors import IllegalError, InputError, PluginError
from engines.model.game import GameDefinition
from engines.records.autosave_store import AutosaveStore, read_file, recent_folder
from engines.records.json_format import NewerFormatError
from engines.records.saved_game import MAX_SAVED_PLIES, SavedGame
from engines.records.scores import SavedScores
from gameui.controller.play.notices import Notices
from gameui.controller.play.open_game import OpenGame
from gameui.controller.play.open_games import OpenGames
from gameui.controller.storage.autosave_writer import AutosaveWriter, Operation
from gameui.controller.storage.saving import open_game_from, saved_from
from gameui.showable import showable

NUMBER = r"-?\d[\w.]*"
SECONDS_BETWEEN_TRIES = 2


class Autosave:
    def __init__(self, restores: bool = True) -> None:
        """Unless it `restores`, each game starts afresh, and the earlier one goes to the recent games."""
        self._writer = AutosaveWriter()
        self._restores = restores
        self._read: dict[GameDefinition, SavedGame | None] = {}
        self._clearing: dict[GameDefinition, Operation] = {}  # to be done before a game's file is written
        self._waiting: set[GameDefinition] = set()  # plug-ins whose game waits for them to be mended
        self._restored: set[OpenGame] = set()
        self._seen: dict[GameDefinition, tuple[OpenGame, object]] = {}
        self._scores: dict[GameDefinition, SavedScores] = {}  # as they are on disk
        self._shown: GameDefinition | None = None
        self._complaints: list[str] = []
        self._side_games: dict[GameDefinition, tuple[OpenGame, object, str]] = {}  # with the name of its file
        self._too_long: set[OpenGame] = set()
        self._failure_told = ""
        self._tried_at = time.monotonic()
        self.warning = ""  # why something is not being saved, for as long as that is so
        self.skipped_a_plugin = False

    @property
    def busy(self) -> bool:
        return self._writer.busy or bool(self._writer.failure) != bool(self._failure_told)

    def last_shown(self) -> GameDefinition | None:
        """The built-in game that was on the board last. A stored file never causes a plug-in to be run."""
        names = self._writer.store.names() if self._writer.store and self._restores else []
        self.skipped_a_plugin = any(name not in GAME_NAMES for name in names[:1])
        return next((game_named(name) for name in names if name in GAME_NAMES), None)

    def in_progress(self, game: GameDefinition) -> SavedGame | None:
        """The game that an earlier run left."""
        if game not in self._read:
            self._read[game] = self._read_from_store(game)
        return self._read[game]

    def _read_from_store(self, game: GameDefinition) -> SavedGame | None:
        store = self._writer.store
        if store is None or not self._writer.had_store or not (path := store.path_of(game)).exists():
            return None
        try:
            saved = read_file(path, [game] if game.is_plugin else [])
            if saved.game is not game:
                raise InputError(f"it holds a game of {saved.game.title}")
        except NewerFormatError as error:
            self._complaints.append(f"Your last game is under Recent games, unopened: {error}.")
        except InputError as error:
            if game.is_plugin and isinstance(error, PluginError | IllegalError):
                self._waiting.add(game)
                fate = "comes back once the plug-in is mended, or goes to Recent games if you play on"
            else:
                fate = self._set_aside(store, game)
            self._complaints.append(f"Your last game could not be read ({error}). It {fate}.")
        else:
            return saved if self._restores else None
        return None

    def _set_aside(self, store: AutosaveStore, game: GameDefinition) -> str:
        try:
            return f"was set aside as {store.set_aside(game)}"
        except InputError:
            self._clearing[game] = partial(AutosaveStore.set_aside, game=game)
            return f"is in {store.path_of(game)}"

    def restore(self, game: GameDefinition, given: Sequence[Player]) -> OpenGame | None:
        if (saved := self.in_progress(game)) is None:
            return None
        open_game, complaint = open_game_from(saved, given)
        if complaint:
            self._complaints.append(complaint)
        self._read[game] = None
        self._restored.add(open_game)
        return open_game

    def update(self, games: OpenGames, notices: Notices) -> None:
        """Call once a frame, after anything that changes the game."""
        before = self._shown
        self._shown = games.current.return_to or games.current.game
        for open_game in games.main_games:
            self._keep_scores(open_game)
            self._keep_main_game(open_game)
        for open_game in games.side_games:
            self._keep_side_game(open_game)
        if self._shown and self._shown is not before:
            self._writer.ask(partial(AutosaveStore.mark_shown, game=self._shown), "shown")
        self._watch_for_failure(games.current, notices)
        if self._complaints:
            notices.complain(showable(" ".join(self._complaints)))
            self._complaints.clear()

    def _watch_for_failure(self, current: OpenGame, notices: Notices) -> None:
        if failure := self._writer.failure:
            self.warning = showable(f"Play goes on, but it is not being saved: {failure}.")
            if not self._failure_told:
                self._failure_told = self.warning
                self._complaints.append(self.warning)
            if time.monotonic() - self._tried_at > SECONDS_BETWEEN_TRIES:
                self._tried_at = time.monotonic()
                self._writer.start()
        else:
            notices.withdraw(self._failure_told)
            limit = f"Only the first {MAX_SAVED_PLIES:,} moves and rolls of a game are saved."
            self._failure_told, self.warning = "", limit if current in self._too_long else ""

    def _keep_scores(self, open_game: OpenGame) -> None:
        """The first time that a kind of game is seen, its scores are taken up from the earlier run."""
        game, store = open_game.game, self._writer.store
        if game not in self._scores:
            self._scores[game] = stored = store.scores(game) if store else SavedScores()
            end = open_game.line.end if open_game in self._restored else None
            open_game.score.resume(stored, end, open_game.players)
        if (scores := open_game.score.saved) != self._scores[game]:
            self._scores[game] = scores
            self._writer.ask(partial(AutosaveStore.write_scores, game=game, scores=scores))

    def _keep_side_game(self, open_game: OpenGame) -> None:
        """Write a side game straight to the recent games, once someone has changed it."""
        game, state = open_game.game, _state_of(open_game)
        before, state_before, name = self._side_games.get(game, (None, None, ""))
        if before is open_game and state == state_before:
            return
        if before is None or (before is not open_game and not _is_an_edit(before, open_game)):
            name = token_hex(8)
        self._side_games[game] = (open_game, state, name)
        if (
            not open_game.is_untouched
            and (saved := self._to_store(open_game, as_played=True))
            and not saved.is_empty
        ):
            self._writer.ask(partial(AutosaveStore.write_recent, saved=saved, name=name), name)

    def _keep_main_game(self, open_game: OpenGame) -> None:
        game, state = open_game.game, _state_of(open_game)
        before, state_before = self._seen.get(game, (None, None))
        if before is open_game and state == state_before:
            return
        if before is None:
            self.in_progress(game)  # which sets a damaged file aside
            if game in self._waiting and saved_from(open_game).is_empty:
                return
        if before is not open_game and open_game not in self._restored:
            if before is not None and (before.earlier_movers or _state_of(before) != state_before):
                self._write(before, as_played=True)
            # Every key that is typed into a textbook tree makes a new one. The old is not worth keeping.
            if before is None or not _is_an_edit(before, open_game):
                self._writer.ask(self._clearing.pop(game, partial(AutosaveStore.clear, game=game)))
        self._restored.discard(open_game)
        self._seen[game] = (open_game, state)
        self._write(open_game)

    def _to_store(self, open_game: OpenGame, as_played: bool) -> SavedGame | None:
        """The game to write, or None if it is too long. Its file then stays as it is, and readable."""
        saved = saved_from(open_game, as_played)
        if saved.is_too_long:
            self._too_long.add(open_game)
            return None
        self._too_long.discard(open_game)
        return saved

    def _write(self, open_game: OpenGame, as_played: bool = False) -> None:
        shown = self._shown or open_game.game
        if (saved := self._to_store(open_game, as_played)) is None:
            return

        def write(store: AutosaveStore) -> None:
            store.write(saved)
            store.mark_shown(shown)

        self._writer.ask(write, open_game)

    def take_from_recent(self, file: Path) -> None:
        """The game in this file is now on the board, so once it is saved it leaves the recent games."""
        if file.parent == recent_folder():
            self._writer.ask(lambda store: store.forget(file))

    def finish(self, seconds: float) -> None:
        """Wait until all is written that can be."""
        self._writer.finish(seconds)

    def close(self, games: OpenGames, notices: Notices) -> None:
        self.update(games, notices)
        if shown := self._shown:  # of two windows, the one that is closed last comes back
            self._writer.ask(partial(AutosaveStore.mark_shown, game=shown), "shown")
        self._writer.close()


def _state_of(open_game: OpenGame) -> object:
    tree, analysis = open_game.tree, (open_game.place, open_game.analyst)
    return open_game.line, tree.changes, tree.cursor, tuple(open_game.players), analysis


def _is_an_edit(before: OpenGame, open_game: OpenGame) -> bool:
    """Whether a tree is the one before it, changed in one place and at the cost of at most one number."""
    position = open_game.line.end.position
    if not position.game.textbook_style or open_game.origin or position.state == position.game.start_state:
        return False
    if open_game.is_untouched or before.is_untouched:
        return False
    old, new = (re.findall(rf"{NUMBER}|\S", each.line.end.position.text) for each in (before, open_game))
    for _end in range(2):
        while old and new and old[-1] == new[-1]:
            del old[-1], new[-1]
        old, new = old[::-1], new[::-1]
    return len(re.findall(NUMBER, " ".join(old))) <= 1
