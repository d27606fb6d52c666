"""The configuration of a match: all that its games depend on."""

import json
from dataclasses import dataclass

from engines.algorithms.base import Player
from engines.catalog import game_named, player_named
from engines.errors import InputError
from engines.model.game import GameDefinition, Position

MAX_GAMES = 1_000_000_000
MAX_OPENING_MOVES = 1000


@dataclass(frozen=True)
class MatchConfig:
    """The constructor raises InputError unless the match can be played."""

    start: Position
    players: tuple[Player, ...]  # in the seats of the first game
    games: int
    seed: int = 0
    swap: bool = False  # the players move on a seat after each game
    opening_moves: int = 0  # made at random, before the players take over

    def __post_init__(self) -> None:
        game, seats = self.game, len(self.game.sides)
        if not game.is_playable:
            raise InputError(f"{game.name} is for studying searches, and cannot be played as a match")
        if len(self.players) != seats:
            raise InputError(f"{game.name} takes {seats} players, not {len(self.players)}")
        if any(player.is_human for player in self.players):
            raise InputError("a match needs computer players, not human")
        if self.start.is_over:
            raise InputError(f"the game is over, so there is nothing to play ({self.start.verdict})")
        if not 1 <= self.games <= MAX_GAMES:
            raise InputError(f"a match has from 1 to {MAX_GAMES:,} games, not {self.games:,}")
        if not 0 <= self.opening_moves <= MAX_OPENING_MOVES:
            raise InputError(
                f"an opening has from 0 to {MAX_OPENING_MOVES:,} moves, not {self.opening_moves:,}"
            )

    @property
    def game(self) -> GameDefinition:
        return self.start.game

    @property
    def games_per_round(self) -> int:
        """A round's games share their opening and their dice, so that luck favours nobody."""
        return len(self.players) if self.swap else 1

    def gives_elo(self, games_played: int) -> bool:
        """Unless both players have had both seats, the score measures the seats as much as the players."""
        return len(self.players) == 2 and self.swap and games_played > 1

    def seating(self, index: int) -> tuple[int, ...]:
        """For each side in that game, which of `players` plays it."""
        seats, shift = len(self.players), index % self.games_per_round
        return tuple((side + shift) % seats for side in range(seats))


@dataclass(frozen=True)
class MatchConfigText:
    """A match as the command line gives it, which is how it is sent to other processes."""

    game: str
    players: tuple[str, ...]
    games: int
    seed: int = 0
    swap: bool = False
    opening_moves: int = 0
    position: str = ""
    moves: str = ""

    def to_json(self) -> str:
        return json.dumps(vars(self))

    @classmethod
    def from_json(cls, text: str) -> "MatchConfigText":
        fields = json.loads(text)
        return cls(**fields | {"players": tuple(fields["players"])})

    def read(self) -> MatchConfig:
        game = game_named(self.game)
        start = game.play_moves(game.read_position(self.position), self.moves)
        players = tuple(player_named(spec, game) for spec in self.players)
        return MatchConfig(start, players, self.games, self.seed, self.swap, self.opening_moves)
