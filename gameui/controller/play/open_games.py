"""Each game's match and players, so that nothing is lost by looking at another game or trying a position."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from engines.algorithms.base import Player
from engines.catalog import player_named
from engines.model.definition import GameDefinition
from engines.model.match import Match, Turn
from engines.model.position import Position
from engines.records.saved_game import SavedGame


@dataclass(frozen=True)
class Mover:
    """Who made a move."""

    name: str
    spec: str


@dataclass(eq=False)
class Table:
    match: Match
    players: list[Player]
    set_aside: "Table | None" = None  # the game that this one is a detour from
    home: GameDefinition | None = None  # the game that was on the board when the detour began
    origin: SavedGame | None = None  # what it was opened from
    earlier_movers: dict[Turn, Mover] = field(default_factory=dict)  # who have since given up their seats
    supplied: Position | None = None  # if the program chose the position: a lesson's, or a generated tree
    unread_text: str = ""  # typed over a textbook tree, and not yet a tree itself
    previous_tree: "Table | None" = field(default=None, repr=False)  # what Undo brings back
    next_tree: "Table | None" = field(default=None, repr=False)  # and Redo

    @property
    def is_untouched(self) -> bool:
        """Whether it is just as the program supplied it, with nobody's work in it."""
        return self.match.furthest is self.supplied

    @property
    def is_between_strangers(self) -> bool:
        """Whether the seats are those of a PGN's players, who will not be playing the next game."""
        is_theirs = self.origin is not None and bool(self.origin.tags or not self.origin.players)
        return is_theirs and all(player.is_human for player in self.players)


def default_players(game: GameDefinition) -> list[Player]:
    return [player_named("human", game), *[player_named(game.opponent, game)] * (len(game.sides) - 1)]


class OpenGames:
    def __init__(self, seeds: Random) -> None:
        self._seeds = seeds
        self._tables: dict[GameDefinition, Table] = {}
        self._in_use: Table | None = None  # the last one handed out
        self.restore: Callable[[GameDefinition], Table | None] = lambda _game: None  # from an earlier run

    @property
    def own(self) -> list[Table]:
        """The person's match in each game, and never a detour from it."""
        return [table.set_aside or table for table in self._tables.values()]

    @property
    def detours(self) -> list[Table]:
        return [table for table in self._tables.values() if table.set_aside]

    @property
    def home(self) -> GameDefinition | None:
        """The game on the board, or the one that a detour will return to."""
        return (self._in_use.home or self._in_use.match.game) if self._in_use else None

    def put(self, table: Table) -> Table:
        self._tables[table.match.game] = self._in_use = table
        return table

    def replace_with(self, table: Table) -> Table:
        """As `put`, and Undo will bring back a textbook tree that this takes the place of."""
        before = self._tables.get(table.match.game)
        if before and not table.match.game.is_playable:
            table.previous_tree = before if table.set_aside else before.set_aside or before
            table.previous_tree.next_tree = None
        return self.put(table)

    def of(self, game: GameDefinition) -> Table:
        return self.put(self._tables.get(game) or self.restore(game) or self.lay(game.start()))

    def lay(self, position: Position, players: list[Player] | None = None, detour: bool = False) -> Table:
        """A new match, for the game's present players unless others are given."""
        game, left = position.game, self._in_use
        before = self.of(game) if detour else self._tables.get(game)
        match = Match(position, self._seeds.getrandbits(63), before.match.turns if before else [])
        seated = before.players if before and (detour or not before.is_between_strangers) else None
        players = list(players or seated or default_players(game))
        table = Table(match, players, earlier_movers=dict(before.earlier_movers) if before else {})
        if detour and before and left:
            table.set_aside, table.home = before.set_aside or before, left.home or left.match.game
        return self.replace_with(table)

    def end_detour(self, game: GameDefinition) -> Table:
        table = self.of(game)
        self._tables[game] = table.set_aside or table
        return self.of(table.home or game)
