"""One open game of each kind, so that nothing is lost by looking at another game or trying a position."""

from collections.abc import Callable
from random import Random

from engines.algorithms.base import Player
from engines.catalog import player_named
from engines.model.game import GameDefinition, Position
from engines.model.game_tree import GameTree
from engines.teaching.textbook.chance_root import starting_at_a_choice
from gameui.controller.play.open_game import OpenGame


def default_players(game: GameDefinition) -> list[Player]:
    return [player_named("human", game), *[player_named(game.opponent, game)] * (len(game.sides) - 1)]


class OpenGames:
    """`current` is the one on the board.

    Args:
        restore: gives the game of this kind that an earlier run left, if any.
        save: is called before a game is replaced, since several may come and go within one frame.
    """

    def __init__(
        self,
        position: Position,
        players: list[Player],
        seeds: Random,
        restore: Callable[[GameDefinition], OpenGame | None],
        save: Callable[[], None],
    ) -> None:
        self._seeds, self._restore, self._save = seeds, restore, save
        self._games: dict[GameDefinition, OpenGame] = {}
        self._put(self._new(position, players))

    @property
    def main_games(self) -> list[OpenGame]:
        return [each.main_game or each for each in self._games.values()]

    @property
    def side_games(self) -> list[OpenGame]:
        return [each for each in self._games.values() if each.main_game]

    @property
    def plugins(self) -> list[GameDefinition]:
        """The plug-in games that have been on the board."""
        return [game for game in self._games if game.is_plugin]

    @property
    def in_side_game(self) -> bool:
        return self.current.main_game is not None

    def is_open(self, game: GameDefinition) -> bool:
        return game in self._games

    def switch_to(self, game: GameDefinition) -> None:
        self._put(self._games.get(game) or self._restore(game) or self._new(game.start()))

    def start(self, position: Position, ready_made: bool = False) -> None:
        """Start a new game. A textbook tree is `ready_made` if it was generated, or is an example."""
        self._save()
        new = self._new(position)
        new.supplied = new.tree.position if ready_made else None
        self.open(new)

    def open(self, new: OpenGame) -> None:
        """Put a game on the board. If it takes the place of a textbook tree, Undo will bring that back."""
        old = self._games.get(new.game)
        if old and not new.game.is_playable:
            new.previous_tree = old if new.main_game else old.main_game or old
            new.previous_tree.next_tree = None
        elif old and not new.main_game:
            new.score = (old.main_game or old).score.for_next_game()
        self._put(new)

    def return_to_tree(self, tree: OpenGame) -> None:
        """Bring back the `previous_tree` or the `next_tree`, to be searched by the present players."""
        self._save()
        tree.players[:] = self.current.players
        self._put(tree)

    def start_side_game(self, position: Position, players: list[Player] | None = None) -> None:
        self._save()
        new = self._new_side_game(position, players)
        new.supplied = new.tree.position
        self.open(new)
        new.previous_tree = None

    def open_side_game(self, new: OpenGame) -> None:
        """For a game that was played elsewhere."""
        self._save()
        new.supplied = new.tree.position
        self.open(self._as_side_game(new.game, lambda _old: new))

    def end_side_game(self) -> None:
        self._save()
        side_game = self.current
        self._put(side_game.main_game or side_game)
        self.switch_to(side_game.return_to or side_game.game)

    def _put(self, new: OpenGame) -> None:
        self._games[new.game] = self.current = new

    def _new(self, position: Position, players: list[Player] | None = None) -> OpenGame:
        old = self._games.get(position.game)
        if not players:
            players = old.players if old and not old.has_imported_players else default_players(position.game)
        tree = GameTree(starting_at_a_choice(position), self._seeds.getrandbits(63))
        return OpenGame(tree, list(players), analyst=old.analyst if old else None)

    def _new_side_game(self, position: Position, players: list[Player] | None = None) -> OpenGame:
        return self._as_side_game(position.game, lambda old: self._new(position, players or old.players))

    def _as_side_game(self, game: GameDefinition, make: Callable[[OpenGame], OpenGame]) -> OpenGame:
        return_to = self.current.return_to or self.current.game
        self.switch_to(game)
        old = self.current
        new = make(old)
        new.main_game, new.return_to = old.main_game or old, return_to
        return new
