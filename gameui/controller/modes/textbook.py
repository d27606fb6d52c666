"""A textbook tree: one search of it is always on show, and no moves are made."""

from engines.algorithms.base import Player
from engines.catalog import able_to_search, player_named
from engines.model.game import Position
from gameui.controller.modes.mode import Mode


class TextbookMode(Mode):
    """Undo and Redo also go back and forth among the textbook trees that have been on the board."""

    @property
    def analyst_seat(self) -> int:
        """The seat whose player does the searching."""
        return 1 if self.games.current.players[0].is_human else 0

    @property
    def analyst(self) -> Player:
        return able_to_search(self.tree.position, self.chosen_analyst)

    @property
    def chosen_analyst(self) -> Player:
        seated = self.games.current.players[self.analyst_seat]
        return player_named(seated.game.adviser, seated.game) if seated.is_human else seated

    def set_position(self, position: Position, ready_made: bool = False) -> None:
        """Analyse another position of the same game. See `OpenGames.start`."""
        self.games.start(position, ready_made)
        self.enter()

    @property
    def can_undo(self) -> bool:
        return super().can_undo or self.games.current.previous_tree is not None

    @property
    def can_redo(self) -> bool:
        return super().can_redo or self.games.current.next_tree is not None

    def undo(self) -> None:
        if super().can_undo:
            super().undo()
        elif previous := self.games.current.previous_tree:
            previous.next_tree = self.games.current
            self.games.return_to_tree(previous)
            self.enter()

    def redo(self) -> None:
        if super().can_redo:
            super().redo()
        elif following := self.games.current.next_tree:
            self.games.return_to_tree(following)
            self.enter()

    def _player_to_move(self) -> Player:
        return player_named("human", self.tree.game)

    def _advance(self, seconds: float, may_move: bool) -> None:
        if self.searches.thinking is None:
            self.show_search(self.analyst)

    def _is_in_use(self, seat: int) -> bool:
        return True
