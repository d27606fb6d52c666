"""A plug-in game's state, with what the game's methods return for it, validated and cached."""

from collections.abc import Callable, Iterable, Mapping
from math import fsum
from numbers import Integral, Real
from operator import eq
from typing import Any

from engines.model.repetition import MAX_PLIES
from engines.plugins.base import Game
from engines.plugins.calling import call_plugin, contract_error, short_repr
from engines.rules import CHANCE, DRAW, ONGOING

MAX_PLUGIN_MOVES = 4096  # in one position
PROBABILITY_TOLERANCE = 1e-6


class PluginState:
    """A move is an index into `moves`."""

    __slots__ = ("_hash", "_moves", "_names", "_probabilities", "game", "mover", "plies", "state", "winner")

    def __init__(self, game: Game, state: Any, made_by: Callable[..., Any], plies: int = 0) -> None:
        self.game, self.state, self.plies = game, state, plies
        self._moves: list[Any] | None = None
        self._names: list[str] | None = None
        self._probabilities: list[float] = []
        if state is None:
            raise contract_error(made_by, "it returned None, and not a state")
        try:
            self._hash = hash(state)
        except Exception as error:
            advice = "tuples and frozen dataclasses cannot be mutated, as lists can"
            raise contract_error(
                made_by, f"a state must be immutable and hashable ({error}); {advice}"
            ) from None
        self.winner = self._ask_winner()
        self.mover = self._ask_mover() if self.winner == ONGOING else self._mover_at_the_end()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PluginState) or self.game is not other.game:
            return False
        return bool(call_plugin(eq, self.state, other.state))  # a state's class may have its own __eq__

    def __hash__(self) -> int:
        return self._hash

    @property
    def moves(self) -> list[Any]:
        """The legal moves, or the dice's outcomes, of an unfinished game."""
        if self._moves is None:
            moves = self._ask_chances() if self.mover == CHANCE else _listed(self.game.moves, self.state)
            if not moves:
                raise contract_error(
                    self._moves_method, f"there are no moves, yet no winner, in {short_repr(self.state)}"
                )
            if len(moves) > MAX_PLUGIN_MOVES:
                raise contract_error(
                    self._moves_method, f"it gave {len(moves):,} moves; the limit is {MAX_PLUGIN_MOVES:,}"
                )
            self._moves = moves
        return self._moves

    @property
    def names(self) -> list[str]:
        if self._names is None:
            names = [name_of(move) for move in self.moves]
            if "" in names:
                raise contract_error(self._moves_method, "a move has an empty name")
            if len(set(names)) < len(names):
                twice = next(name for name in names if names.count(name) > 1)
                raise contract_error(self._moves_method, f"two moves have the one name {short_repr(twice)}")
            self._names = names
        return self._names

    def probability(self, outcome: int) -> float:
        return self._probabilities[outcome] if self.moves else 0.0  # asking for the moves fills them in

    def after(self, move: int) -> "PluginState":
        game, moves = self.game, self.moves
        if self.plies >= MAX_PLIES:
            raise contract_error(
                game.winner, f"the game never ends: there is no winner after {MAX_PLIES:,} moves"
            )
        if move >= len(moves):
            raise contract_error(
                game.play, "the same moves led to another state than before; dice belong in chances"
            )
        return PluginState(game, call_plugin(game.play, self.state, moves[move]), game.play, self.plies + 1)

    def show(self) -> str:
        text = call_plugin(self.game.show, self.state)
        if not isinstance(text, str):
            raise contract_error(self.game.show, f"it must return text, not {short_repr(text)}")
        return text.expandtabs().strip("\r\n")

    @property
    def _moves_method(self) -> Callable[..., Any]:
        return self.game.chances if self.mover == CHANCE else self.game.moves

    def _ask_winner(self) -> int:
        winner = call_plugin(self.game.winner, self.state)
        if winner is None:
            return ONGOING
        if isinstance(winner, bool) or not self._is_player_or(DRAW, winner):
            allowed = f"None, DRAW or a player from 0 to {self.game.players - 1}"
            raise contract_error(self.game.winner, f"it must return {allowed}, not {short_repr(winner)}")
        return int(winner)

    def _ask_mover(self) -> int:
        mover = call_plugin(self.game.to_move, self.state)
        if not self._is_player_or(CHANCE, mover):
            allowed = f"CHANCE or a player from 0 to {self.game.players - 1}"
            raise contract_error(self.game.to_move, f"it must return {allowed}, not {short_repr(mover)}")
        if mover == CHANCE and not defines(self.game, "chances"):
            raise contract_error(
                self.game.to_move, "it returned CHANCE, but the game does not define chances"
            )
        return int(mover)

    def _mover_at_the_end(self) -> int:
        """Cards still name a side, but a game need not say whose turn it is once it is over."""
        try:
            return max(0, self._ask_mover())
        except ValueError:
            return 0

    def _is_player_or(self, special: int, value: Any) -> bool:
        is_whole = isinstance(value, (int, Integral))
        return is_whole and bool(0 <= value < self.game.players or value == special)

    def _ask_chances(self) -> list[Any]:
        chances = self.game.chances
        pairs = _listed(chances, self.state)
        for pair in pairs:
            if not (isinstance(pair, (tuple, list)) and len(pair) == 2 and _is_within(pair[1], 0, 1)):
                raise contract_error(
                    chances, f"{short_repr(pair)} is not a move with a probability from 0 to 1"
                )
        total = fsum(odds for _, odds in pairs)
        if abs(total - 1) > PROBABILITY_TOLERANCE:
            raise contract_error(
                chances, f"the probabilities sum to {total:.7g}, not 1, in {short_repr(self.state)}"
            )
        self._probabilities = [float(odds) for _, odds in pairs if odds]
        return [outcome for outcome, odds in pairs if odds]


def defines(game: Game, method: str) -> bool:
    """Whether a game has its own version of an optional method."""
    return getattr(type(game), method) is not getattr(Game, method)


def name_of(move: object) -> str:
    return " ".join(call_plugin(str, move).split())


def checked_evaluation(evaluate: Callable[..., Any], *arguments: object) -> float:
    value = call_plugin(evaluate, *arguments)
    if not _is_within(value, -1, 1):
        raise contract_error(evaluate, f"it must return a number from -1 to 1, not {short_repr(value)}")
    return float(value)


def _is_within(value: Any, lowest: float, highest: float) -> bool:
    is_number = isinstance(value, (float, int, Real))
    return is_number and bool(lowest <= value <= highest)  # NaN is within nothing


def _listed(method: Callable[..., Any], state: Any) -> list[Any]:
    answer = call_plugin(method, state)
    if isinstance(answer, (list, tuple)):
        return list(answer)
    # A set's order can change from one run to the next, and then a seed would not repeat a game.
    if isinstance(answer, (set, frozenset, Mapping)) or not isinstance(answer, Iterable):
        raise contract_error(method, f"it must return a list, not {short_repr(answer)}")
    listed: list[Any] = call_plugin(list, answer)
    return listed
