"""Each game's match and players, so that nothing is lost by looking at another game or trying a position."""

from dataclasses import dataclass
from random import Random

from engines.catalog import player_named
from engines.definition import GameDefinition
from engines.match import Match
from engines.players.spec import Player
from engines.position import Position


@dataclass
class Table:
    match: Match
    players: list[Player]
    set_aside: "Table | None" = None  # the game that this one is a detour from


def default_players(game: GameDefinition) -> list[Player]:
    return [player_named("human", game), *[player_named(game.opponent, game)] * (len(game.sides) - 1)]


class Tables:
    def __init__(self, seeds: Random) -> None:
        self._seeds = seeds
        self._tables: dict[GameDefinition, Table] = {}

    def of(self, game: GameDefinition) -> Table:
        return self._tables.get(game) or self.lay(game.start())

    def lay(self, position: Position, players: list[Player] | None = None, detour: bool = False) -> Table:
        """A new match, for the game's present players unless others are given."""
        game = position.game
        before = self.of(game) if detour else self._tables.get(game)
        match = Match(position, self._seeds.getrandbits(63), before.match.turns if before else [])
        players = list(players or (before.players if before else default_players(game)))
        self._tables[game] = Table(match, players, before.set_aside or before if detour and before else None)
        return self._tables[game]

    def end_detour(self, game: GameDefinition) -> Table:
        self._tables[game] = self.of(game).set_aside or self.of(game)
        return self._tables[game]
