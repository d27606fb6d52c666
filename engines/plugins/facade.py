"""Presents any game as a `Game` to plug-in players and evaluations, and converts states and moves."""

from collections.abc import Hashable
from functools import cache, cached_property
from typing import Any

from engines.errors import IllegalError, InputError
from engines.model.game import GameDefinition, Position
from engines.plugins.adapter import PluginGame
from engines.plugins.base import Game
from engines.plugins.calling import short_repr
from engines.plugins.rules import plugin_state_of
from engines.plugins.state import PluginState, name_of
from engines.rules import CHANCE, ONGOING

_DEFINITIONS: dict[int, GameDefinition] = {}  # by the id of a Game, which its definition keeps alive


class BoardState:
    """A state of a built-in game. Two are equal if the same can happen from both, repetition included."""

    def __init__(self, position: Position) -> None:
        self._position: Position
        vars(self)["_position"] = position

    @cached_property
    def board(self) -> tuple[Any, ...]:
        return self._position.game.board(self._position)

    @property
    def dice(self) -> tuple[int, ...]:
        """The roll that is to be played, if there is one."""
        return self._position.game.dice(self._position)

    @cached_property
    def _identity(self) -> Hashable:
        position = self._position
        return position.game.name, position.state, tuple(position.earlier_keys()), position.plays_on

    @cached_property
    def _moves(self) -> dict[str, int]:
        position = self._position
        return {position.game.write_move(position, move): move for move in position.moves}

    def move_from(self, before: "BoardState") -> int | None:
        """The move that `game.play` made from that state to give this one, if it did."""
        position, earlier = self._position, before._position
        is_next = position.previous is not None and position.previous.state == earlier.state
        return position.last_move if is_next else None

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a state cannot be changed; game.play gives the next one")

    def __deepcopy__(self, memo: object) -> "BoardState":
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BoardState) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __repr__(self) -> str:
        dice = f", dice={self.dice}" if self.dice else ""
        return f"State(board={self.board}, to_move={self._position.to_move}{dice})"


class BuiltInGame(Game):
    """Its moves are their names, such as "b2" or "Nf3"."""

    def __init__(self, definition: GameDefinition) -> None:
        self._definition = definition

    def __repr__(self) -> str:
        return f"<Game {self._definition.name}>"

    def start(self) -> BoardState:
        return BoardState(self._definition.start())

    def to_move(self, state: BoardState) -> int:
        return self._own(state)._position.to_move

    def moves(self, state: BoardState) -> list[str]:
        return list(self._own(state)._moves)

    def play(self, state: BoardState, move: object) -> BoardState:
        position, known = self._own(state)._position, state._moves.get(str(move))
        return BoardState(position.after_typed(str(move)) if known is None else position.after(known))

    def winner(self, state: BoardState) -> int | None:
        winner = self._own(state)._position.winner
        return None if winner == ONGOING else winner

    def chances(self, state: BoardState) -> list[tuple[str, float]]:
        outcomes = state._moves if self.to_move(state) == CHANCE else {}
        return [(name, state._position.probability(outcome)) for name, outcome in outcomes.items()]

    def evaluate(self, state: BoardState) -> float:
        evaluation = self._definition.evaluations[0]
        value = evaluation.function(list(self._own(state)._position.state))
        return max(-1.0, min(evaluation.to_card(value), 1.0))

    def show(self, state: BoardState) -> str:
        return self._definition.show(self._own(state)._position)

    def _own(self, state: object) -> BoardState:
        return _checked_state(self._definition, state)


def _checked_state(definition: GameDefinition, state: object) -> BoardState:
    if isinstance(state, BoardState) and state._position.game is definition:
        return state
    given = f"a state of {state._position.game.name}" if isinstance(state, BoardState) else short_repr(state)
    raise IllegalError(f"{given} is not a state of {definition.name}")


@cache
def as_game(definition: GameDefinition) -> Game:
    """For a plug-in game this is the plug-in's own object, with any further methods that it has."""
    game = definition.plugin if isinstance(definition, PluginGame) else BuiltInGame(definition)
    _DEFINITIONS[id(game)] = definition
    return game


def definition_of(game: Game) -> GameDefinition:
    """The opposite of `as_game`. It also takes a `Game` that came from no file."""
    if not isinstance(game, Game):
        raise InputError(
            f"{short_repr(game)} is not a game: give what load_game returns, or a Game of your own"
        )
    known = _DEFINITIONS.get(id(game))
    if known is None or (known.is_plugin and len(known.sides) != game.players):
        _DEFINITIONS[id(game)] = PluginGame(game, type(game).__name__)
    return _DEFINITIONS[id(game)]


def state_of(position: Position) -> Any:
    return plugin_state_of(position.state).state if position.game.is_plugin else BoardState(position)


def position_of(definition: GameDefinition, state: Any) -> Position:
    """A plug-in's state does not say how it was reached, so its position has no earlier moves and no text."""
    if not isinstance(definition, PluginGame):
        return _checked_state(definition, state)._position
    if state is None or not isinstance(state, Hashable):
        raise IllegalError(f"{short_repr(state)} is not a state of {definition.name}")
    plugin_state: Any = PluginState(definition.plugin, state, definition.plugin.play)
    return Position(definition, (plugin_state,))


def move_of(position: Position, move: int) -> Any:
    """One of `position.moves`, as the `Game` knows it."""
    if position.game.is_plugin:
        return plugin_state_of(position.state).moves[move]
    return position.game.write_move(position, move)


def move_in(position: Position, move: object) -> int:
    """The opposite of `move_of`. It also takes a move's name; InputError unless the move is legal."""
    return position.game.read_move(position, name_of(move))
