"""The two classes that a plug-in builds on."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any


class Game(ABC):
    """The rules of a game. A state is any immutable value, and a move is any object with a `str`."""

    players: int = 2

    @abstractmethod
    def start(self) -> Any:
        """The state that a game begins in."""

    @abstractmethod
    def to_move(self, state: Any) -> int:
        """0, 1 … or CHANCE. A player may move twice running."""

    @abstractmethod
    def moves(self, state: Any) -> Sequence[Any]:
        """The legal moves, always in the same order. `str(move)` is a move's name."""

    @abstractmethod
    def play(self, state: Any, move: Any) -> Any:
        """The state after a move, or after an outcome of the dice."""

    @abstractmethod
    def winner(self, state: Any) -> int | None:
        """None while the game goes on; then a player, or DRAW."""

    def chances(self, state: Any) -> Sequence[tuple[Any, float]]:
        """Each outcome with its probability. Asked only when CHANCE is to move."""
        return []

    def evaluate(self, state: Any) -> float:
        """How good an unfinished state looks for player 0, from -1 to 1."""
        return 0.0

    def show(self, state: Any) -> str:
        """A few lines of text, drawn as the board and on cards."""
        return str(state)


class Player(ABC):
    """A computer player."""

    @abstractmethod
    def choose(self, game: Game, state: Any) -> Any:
        """One of `game.moves(state)`, or its name."""
