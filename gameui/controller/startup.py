"""What the window opens with: what the flags ask for, a file, or else the game of last time."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING

from engines.algorithms.base import Player, spec_text
from engines.catalog import game_named, player_named
from engines.errors import InputError
from engines.model.game import GameDefinition
from engines.records.saved_game import SavedGame
from engines.traced.source import FileSpec, names_a_file
from gameui.controller.play.notices import as_sentence
from gameui.controller.play.open_games import default_players
from gameui.controller.play.own_files import start_opening
from gameui.controller.session import Session
from gameui.controller.storage.autosave import Autosave
from gameui.controller.storage.saving import seats_of
from gameui.position_arguments import one_position

if TYPE_CHECKING:
    from gameui.controller.storage.game_lists import GameList

FIRST_GAME = "connect4"


class Startup:
    """Bad input is refused when this is made, before any stored game has been touched."""

    def __init__(self, options: Namespace) -> None:
        self._options = options
        self._named = game_named(options.game) if options.game is not None else None
        self.choices: GameList | None = None  # of a file of many games
        self._opened: SavedGame | None = None
        self._sets_up = options.position is not None or options.moves is not None
        game = self._open_file() if options.file else self._named or game_named(FIRST_GAME)
        specs = options.players or []
        own = None if options.file or self._named else next(filter(names_a_file, specs), None)
        opened = {own: start_opening(FileSpec.read(own), game).result()} if own else {}
        game = opened[own].game if own else game  # a student's file has a board for just one
        self._position = one_position(game, options)
        self._given = players_in(specs, game, opened)
        self._autosave: Autosave | None = None
        self._resumes = False

    def _open_file(self) -> GameDefinition:
        from engines.records.reading import open_games
        from gameui.controller.storage.save_and_open import contents_of

        path, named = self._options.file, self._named
        if self._sets_up:
            raise InputError("give either a file or --position and --moves, not both")
        file = open_games(path, [named] if named and named.is_plugin else [])
        if named and named is not file.game:
            raise InputError(f"{file.name} holds {file.game.name}, not {named.name}")
        contents = contents_of(file, path)
        if isinstance(contents, SavedGame):
            self._opened = contents
        else:
            self.choices = contents
        return file.game

    def new_session(self) -> Session:
        """A session with the position and players for the first frame. No search has begun."""
        options, position, saved = self._options, self._position, self._opened
        if not options.screenshot:
            self._autosave = autosave = Autosave(restores=options.seed is None)
            if not (self._sets_up or self._given or saved):
                game = self._named or (None if self.choices else autosave.last_shown()) or position.game
                position, saved = game.start(), autosave.in_progress(game)
                self._resumes = saved is not None
        players = seats_of(saved, self._given)[0] if saved else default_players(position.game)
        return Session(saved.position if saved else position, self._seated(players, saved), options.seed)

    def load_game(self, session: Session) -> None:
        """Call once the board is on show, since a saved game's last search begins to run again."""
        session.autosave = autosave = self._autosave
        if autosave and self._resumes and (game := autosave.restore(session.game, session.given_players)):
            session.open(game, hold=not session.games.current.has_human)
        elif self._opened:
            session.open_saved(self._opened, session.players if self._given else None)
        for notice in self._position.lineage()[0].notices:
            session.notices.complain(as_sentence(notice))
        if autosave and autosave.skipped_a_plugin:
            session.notices.announce("Your plug-in's match comes back with --game.")

    def _seated(self, players: list[Player], saved: SavedGame | None) -> list[Player]:
        """The players by seat. Those given with -p take the last seats, unless the file seats them all."""
        if saved and all(spec_text(player) in saved.players for player in self._given):
            return players
        return players[: len(players) - len(self._given)] + self._given


def players_in(specs: list[str], game: GameDefinition, opened: dict[str, Player]) -> list[Player]:
    if len(specs) > len(game.sides):
        raise InputError(f"{game.name} has {len(game.sides)} players, not {len(specs)}")
    return [opened.pop(spec) if spec in opened else player_named(spec, game) for spec in specs]
