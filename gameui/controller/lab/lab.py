"""The match lab: the settings of the next match, the present one, and which of its games is chosen."""

from dataclasses import dataclass

from engines.algorithms.base import Player, SearchRecord
from engines.arena import MAX_OPENING_MOVES, MatchConfigText
from engines.catalog import algorithms_for, all_games, player_named
from engines.errors import InputError, describe_error
from engines.model.game import GameDefinition, Position
from gameui.controller.lab.fields import SEED, Field
from gameui.controller.lab.page_state import PageState
from gameui.controller.lab.run import REFRESH_SECONDS, Progress, Run
from gameui.controller.lab.tournament import Tournament
from gameui.controller.lab.words import command_line, spec_of, state_of
from gameui.controller.play.notices import Notice
from gameui.controller.play.open_games import OpenGames
from gameui.layout.scroll import Scroll


@dataclass(frozen=True)
class PlayedGame:
    end: Position
    players: list[Player]  # by seat
    searches: dict[Position, SearchRecord]  # by the position searched


GAMES = Field("Games", 1, 1_000_000)
OPENING = Field("Random opening moves", 0, MAX_OPENING_MOVES)


class Lab(PageState[Run]):
    """The state of the lab's match page."""

    def __init__(self, open_games: OpenGames) -> None:
        super().__init__()
        self._open_games = open_games
        self.game = open_games.current.game
        self._games_seen: list[GameDefinition] = []  # on the board when the lab was opened
        self.typed = {GAMES: "100", OPENING: "2", SEED: "1"}
        self.swap = True
        self.chosen: int | None = None  # a game of the run
        self.progress: Progress | None = None  # the run's, as far as it is on show
        self._shown_for = 0.0
        self.scroll = Scroll(lambda: self.played)  # of the list of games
        self._players: dict[GameDefinition, list[Player]] = {}
        self.tournament = Tournament(all_games()[0])
        self._follows_board = True

    @property
    def games(self) -> list[GameDefinition]:
        return list(dict.fromkeys([*all_games(), *self._games_seen]))

    @property
    def players(self) -> list[Player]:
        if self.game not in self._players:
            # A plug-in player is in no menu, so one that is seated at the board comes along.
            on_board = self._open_games.current
            seated = on_board.players if on_board.game is self.game else []
            own = [
                each
                for each in seated
                if each.own_evaluation or each.algorithm not in algorithms_for(self.game)
            ]
            levels = ["medium", *["easy"] * (len(self.game.sides) - 1)][len(own) :]
            self._players[self.game] = [*own, *(player_named(level, self.game) for level in levels)]
        return self._players[self.game]

    @property
    def played(self) -> int:
        return self.progress.standings.games if self.progress else 0

    @property
    def status(self) -> Notice:
        if self.notice or self.run is None:
            return self.notice or Notice("No match has been played yet.")
        return state_of(self.run, self.played if self.is_running else self.run.played)

    def update(self, seconds: float) -> None:
        """Copy the match's progress now and then, so that the whole page shows the same moment of it."""
        self._shown_for += seconds
        if self.run and (self._shown_for >= REFRESH_SECONDS or not self.is_running):
            self.progress, self._shown_for = self.run.progress, 0

    def follow_board(self) -> None:
        """Offer the game that is on the board, and choose it on a page whose settings are untouched."""
        on_board = self._open_games.current.game
        game = on_board if on_board.is_playable else all_games()[0]
        self._games_seen.append(game)
        if self._follows_board:
            self.game = game
        if self.tournament.follows_board and len(game.sides) == 2:
            self.tournament.game = game

    def enter(self) -> None:
        self.follow_board()
        super().enter()

    def close(self) -> None:
        self.tournament.stop()
        if self.run:
            self.run.close()

    def choose_game(self, game: GameDefinition) -> None:
        self.game, self._follows_board, self.notice = game, False, None

    def set_player(self, index: int, player: Player) -> None:
        self.players[index], self._follows_board, self.notice = player, False, None

    def type(self, field: Field, text: str) -> None:
        self.typed[field], self.notice = text, None

    def toggle_swap(self) -> None:
        self.swap, self.notice = not self.swap, None

    def is_wrong(self, field: Field) -> bool:
        try:
            field.read(self.typed[field])
        except InputError:
            return True
        return False

    def command(self) -> str | None:
        """The command that plays the same games, or None with a notice of what is wrong."""
        try:
            return command_line(self._settings())
        except InputError as error:
            self._complain(error)
            return None

    def start(self) -> None:
        try:
            run = Run(self._settings())
        except Exception as error:  # a plug-in's code runs here
            self._complain(error)
            return
        if self.run:
            self.run.close()
        self.run, self.progress, self.chosen, self._follows_board = run, run.progress, None, False
        self.scroll.go_to(0)
        self.go_on()

    def choose(self, index: int) -> None:
        if self.played:
            self.chosen = min(max(index, 0), self.played - 1)
            self.scroll.reveal(self.chosen)

    def chosen_game(self) -> PlayedGame | None:
        """None if none is chosen or, with a notice of the cause, if it cannot be played through."""
        if self.run is None or self.chosen is None:
            return None
        config = self.run.config
        try:
            end, searches = self.run.store.game(config, self.chosen)
        except Exception as error:  # a plug-in's code runs here
            self._complain(error)
            return None
        return PlayedGame(end, [config.players[player] for player in config.seating(self.chosen)], searches)

    def _settings(self) -> MatchConfigText:
        games, opening, seed = (field.read(self.typed[field]) for field in (GAMES, OPENING, SEED))
        return MatchConfigText(
            self.game.spec, tuple(map(spec_of, self.players)), games, seed, self.swap, opening
        )

    def _complain(self, error: Exception) -> None:
        text = str(error) if isinstance(error, InputError) else describe_error(error)
        self.notice = Notice(text, is_error=True)
