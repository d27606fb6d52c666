"""Everything behind one window. It chooses the game on the board, and hands that to a mode."""

from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Self

from engines.algorithms.base import Player, SearchRecord
from engines.inspection.words import listed
from engines.model.game import GameDefinition, Position
from engines.model.game_tree import GameTree
from engines.records.saved_game import SavedGame
from engines.runtime.kernels import KernelSupplier
from gameui.controller.game_editor import GameEditor
from gameui.controller.modes.analysis import AnalysisMode
from gameui.controller.modes.mode import Mode
from gameui.controller.modes.play import PlayMode
from gameui.controller.modes.textbook import TextbookMode
from gameui.controller.play.notices import Notices, as_sentence
from gameui.controller.play.open_game import OpenGame
from gameui.controller.play.open_games import OpenGames, default_players
from gameui.controller.play.own_files import FileWatch
from gameui.controller.play.searches import Searches
from gameui.controller.review import Review
from gameui.controller.search_check import SearchCheck
from gameui.controller.storage.autosave import Autosave
from gameui.controller.storage.saving import open_game_from
from gameui.controller.truth_switch import TruthSwitch
from gameui.layout.key_labels import for_this_keyboard
from gameui.showable import showable


class Session:
    def __init__(self, position: Position, players: list[Player], seed: int | None = None) -> None:
        self.seeds = seeds = Random(seed)
        # The players that the user has named or opened. A saved game may use no other plug-ins.
        self.given_players = list(players)
        self.file_watch = FileWatch(self.given_players)
        self.autosave: Autosave | None = None  # without one, nothing is stored
        self.notices = Notices()
        self.games = OpenGames(position, players, seeds, self._restore, self._save)
        self.searches = Searches(self.given_players, self.notices)
        self.explorer, self.preview = self.searches.explorer, self.searches.preview
        self.review = Review(self.games, self.searches)
        self.truth = TruthSwitch(self.games, self.searches)
        self.check = SearchCheck(self.games, self.searches, self.start_side_game)
        self.play_mode = PlayMode(self.games, self.searches, self.notices, seeds)
        self.textbook_mode = TextbookMode(self.games, self.searches, self.notices, seeds)
        self.analysis_mode = AnalysisMode(self.games, self.searches, self.notices, seeds)
        self.editor = GameEditor(lambda: self.mode)
        self._flipped_games: set[GameDefinition] = set()
        self.mode.enter()

    @classmethod
    def with_kernels(cls, position: Position, players: list[Player], kernels: KernelSupplier) -> Self:
        """For a page that has a game of its own. The window's own compiler supplies the kernels."""
        session = cls(position, players)
        session.searches.compiler.close()
        session.searches.kernels = kernels
        return session

    @property
    def mode(self) -> Mode:
        if not self.game.is_playable:
            return self.textbook_mode
        return self.analysis_mode if self.is_analysing else self.play_mode

    @property
    def is_analysing(self) -> bool:
        return self.games.current.place is not None

    @property
    def game(self) -> GameDefinition:
        return self.games.current.game

    @property
    def game_tree(self) -> GameTree:
        return self.games.current.tree

    @property
    def players(self) -> list[Player]:
        return self.games.current.players

    @property
    def flipped(self) -> bool:
        """Whether the second player's side is at the bottom, as it is at first if only they are human."""
        at_first = self.players[1].is_human and not self.players[0].is_human
        return at_first != (self.game in self._flipped_games)

    def flip_board(self) -> None:
        self._flipped_games ^= {self.game}

    @property
    def busy(self) -> bool:
        """Whether anything is going to change without being asked."""
        is_saving = self.autosave is not None and self.autosave.busy
        return self.review.is_running or self.truth.busy or self.check.busy or is_saving or self.mode.busy

    def update(self, seconds: float, may_move: bool = True) -> None:
        """Call once a frame. The computer waits until `may_move`: for a disc to land, say."""
        if saved := self.file_watch.take_saved():
            self._reload(saved)
        self.mode.update(seconds, may_move)
        self.explorer.wants_lines = self.is_analysing
        self.review.update()
        self.truth.update()
        self.check.update()
        self.explorer.update(seconds)
        self._save()

    def close(self) -> None:
        if self.autosave:
            self.autosave.close(self.games, self.notices)
        self.review.close()
        self.truth.close()
        self.check.dismiss()
        self.searches.close()

    def new_game(self, position: Position | None = None) -> None:
        """Start from a position of any game, or from the beginning of the one on the board."""
        self.games.start(position or self.game.start())
        self.mode.enter()

    def rematch(self) -> None:
        """Play again from the same start. Two players swap sides."""
        self.games.start(self.game_tree.root.position.lineage()[0])
        if len(self.players) == 2:
            self.games.current.swap_sides()
        self.mode.enter()

    def seat(self, players: list[Player]) -> None:
        """Change all the players at once. They take over the game or, if it is finished, start another."""
        if self.games.current.score.present:
            self.games.start(self.game.start())
        for seat, player in enumerate(players):
            if player != self.players[seat]:
                self.games.current.set_player(seat, player)
        self.mode.enter()
        self.searches.warm_up(self.players)

    def take_own_player(self, player: Player) -> None:
        """Seat a file that the user has agreed to run, in the computer's place or as the analyst."""
        others = (each for each in self.given_players if each.algorithm.name != player.algorithm.name)
        self.given_players[:] = [*others, player]
        if player.game is not self.game:
            self.switch_game(player.game)
        if self.is_analysing:
            self.analysis_mode.set_analyst(player)
            return
        players = list(self.players)
        seats = [seat for seat, each in enumerate(players) if not each.is_human]
        players[seat := seats[-1] if seats else len(players) - 1] = player
        self.seat(players)
        next_step = " Make a move, and watch it search." if self.mode.awaits_person else ""
        self.notices.announce(showable(f"{player.title} plays {self.game.sides[seat]}.{next_step}"))

    def _reload(self, saved: list[Path]) -> None:
        """React to a saved file: a search for the next move starts again.

        Moves already played keep their trees.
        """
        self.searches.reloads += 1
        thinking, mode = self.searches.thinking, self.mode
        searcher = self.analysis_mode.analyst if self.is_analysing else thinking and thinking.search.player
        if mode.is_halted or (searcher and searcher.algorithm.is_plugin):
            mode.enter(mode.paused)
        self.notices.announce(showable(f"{listed(path.name for path in saved)} was saved, and is reloaded."))

    def switch_game(self, game: GameDefinition) -> None:
        was_open = self.games.is_open(game)
        self.games.switch_to(game)
        is_restored = not was_open and self.games.current.origin is not None
        self.mode.enter(paused=is_restored and not self.games.current.has_human)
        self._show_saved_cursor()
        self.searches.warm_up(self.players)

    def open(self, game: OpenGame, hold: bool) -> None:
        """Put a game on the board. With `hold`, it is paused if it is the computer's turn."""
        self.games.open(game)
        mover = self.mode.mover
        self.mode.enter(paused=hold and mover is not None and not mover.is_human)
        self._show_saved_cursor()
        self.searches.warm_up(self.players)

    def open_saved(
        self, saved: SavedGame, players: list[Player] | None = None, recent_file: Path | None = None
    ) -> None:
        """Put a file's game on the board. The one that it replaces goes to the recent games."""
        game, complaint = open_game_from(saved, self.given_players)
        game.players = list(players or game.players)
        self.open(game, hold=True)
        stated = game.tree.stated_result  # a forfeit's reason is on show, and must not be covered
        if game.tree.turns and not self.mode.paused and not (stated and stated.forfeit):
            result = f"It ended {saved.result[:20].replace('1/2', '½')}. " if saved.result else ""
            self.notices.announce(showable(result + for_this_keyboard("PgUp and PgDn show each move.")))
        for notice in saved.notices:
            self.notices.complain(as_sentence(notice))
        if complaint:
            self.notices.complain(showable(complaint))
        if self.autosave and recent_file:
            self._save()
            self.autosave.take_from_recent(recent_file)

    @property
    def can_analyse(self) -> bool:
        return self.game.is_playable

    def analyse(self, position: Position | None = None) -> None:
        """Go to the analysis board: with the position on show, or with one from a search's tree."""
        if not self.can_analyse:
            return
        if not self.is_analysing:
            self.analysis_mode.begin(self.play_mode.paused)
        if position:
            self.analysis_mode.show_position(position)

    def back_to_game(self) -> None:
        """Leave the analysis board, or else a side game, and find the game as it was."""
        if not self.is_analysing:
            self.end_side_game()
            return
        place = self.analysis_mode.end()
        self.mode.enter(place.was_paused)
        self.mode.go_to(place.cursor)

    def play_on(self) -> None:
        """Leave the analysis board, and play against the computer from its position."""
        if not self.is_analysing or self.game_tree.position.is_over:
            return
        self.analysis_mode.end_here()
        game, computers = self.games.current, [player for player in self.players if not player.is_human]
        if not (computers and game.has_human):  # the person takes the side to move
            person, opponent, *_ = default_players(self.game)
            for seat, seated in enumerate(self.players):
                if seated.is_human != (seat == self.game_tree.position.to_move):
                    game.set_player(seat, opponent if seated.is_human else person)
        self.mode.enter()
        self.searches.warm_up(self.players)

    def start_side_game(
        self,
        position: Position,
        players: list[Player] | None = None,
        searches: Mapping[Position, SearchRecord] | None = None,
    ) -> None:
        """Play on from any position, while the user's game waits for `end_side_game`.

        `searches` chose the moves to it, each from its position. The first of them is put on show.
        """
        self.games.start_side_game(position, players)
        searches = searches or {}
        searched = [turn for turn in self.game_tree.turns if turn.before in searches]
        for turn in searched:
            turn.search = searches[turn.before]
        self.mode.enter(paused=not self.games.current.has_human)
        if searched:
            self.explorer.visible = True
            self.mode.look_back(searched[0])

    def show_saved(self, saved: SavedGame) -> None:
        """Show a game at its end, while the user's game waits for `end_side_game`."""
        self.games.open_side_game(open_game_from(saved, self.given_players)[0])
        self.mode.enter()

    def end_side_game(self) -> None:
        if self.games.in_side_game:
            self.games.end_side_game()
            self.mode.enter(paused=not self.games.current.has_human)

    def _show_saved_cursor(self) -> None:
        self.mode.go_to(self.games.current.saved_cursor)
        self.games.current.saved_cursor = None

    def _restore(self, game: GameDefinition) -> OpenGame | None:
        return self.autosave.restore(game, self.given_players) if self.autosave else None

    def _save(self) -> None:
        if self.autosave:
            self.autosave.update(self.games, self.notices)
