"""A match in the words of the command line, which is how it is sent to other processes."""

from dataclasses import dataclass

from engines.arena.config import MatchConfig
from engines.catalog import game_named, player_named


@dataclass(frozen=True)
class MatchConfigText:
    game: str
    players: tuple[str, ...]
    games: int
    seed: int = 0
    swap: bool = False
    opening_moves: int = 0
    position: str = ""
    moves: str = ""

    def read(self) -> MatchConfig:
        game = game_named(self.game)
        start = game.play_moves(game.read_position(self.position), self.moves)
        players = tuple(player_named(spec, game) for spec in self.players)
        return MatchConfig(start, players, self.games, self.seed, self.swap, self.opening_moves)
