"""A plug-in game behind the interface of `engines.rules`. A state's one slot holds a `PluginState`."""

from collections.abc import MutableSequence, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from hashlib import blake2b
from types import ModuleType
from typing import Any

from engines.plugins.base import Game
from engines.plugins.calling import call_plugin
from engines.plugins.state import MAX_PLUGIN_MOVES, PluginState, checked_evaluation, defines
from engines.rules import MoveBuffer

State = Sequence[Any]
SIMPLE_TYPES = frozenset((type(None), bool, int, float, str, bytes))  # whose repr says all there is


def plugin_state_of(state: State) -> PluginState:
    plugin_state: PluginState = state[0]
    return plugin_state


class PluginRules(ModuleType):
    """Takes the place of a built-in game's `rules.py` module."""

    STATE_SIZE = 1
    MAX_MOVES = MAX_PLUGIN_MOVES
    COMPILABLE = False

    def __init__(self, game: Game) -> None:
        super().__init__(type(game).__name__)
        self.PLAYERS = game.players
        self.HAS_DICE = defines(game, "chances")

    def to_move(self, state: State) -> int:
        return plugin_state_of(state).mover

    def winner(self, state: State) -> int:
        return plugin_state_of(state).winner

    def legal_moves(self, state: State, moves: MoveBuffer) -> int:
        count = len(plugin_state_of(state).moves)
        moves[:count] = range(count)
        return count

    def play(self, state: MutableSequence[Any], move: int) -> None:
        state[0] = plugin_state_of(state).after(move)

    def probability(self, state: State, outcome: int) -> float:
        return plugin_state_of(state).probability(outcome)

    def key(self, state: State) -> int:
        # Python's own hash will not do: it changes from run to run, and -1 and -2 share one.
        text = call_plugin(canonical_text, plugin_state_of(state).state)
        return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "big") >> 1

    def estimate(self, state: State) -> float:
        plugin_state = plugin_state_of(state)
        return checked_evaluation(plugin_state.game.evaluate, plugin_state.state)


def canonical_text(value: Any) -> str:
    """Text that differs for different values, and for the usual kinds is the same in every run."""
    if isinstance(value, (tuple, list)):
        spell = repr if SIMPLE_TYPES.issuperset(map(type, value)) else canonical_text
        return f"({','.join(map(spell, value))})"
    if value is None or isinstance(value, (int, float, str, bytes, Enum)):
        return repr(value)
    if isinstance(value, (frozenset, set)):
        return f"{{{','.join(sorted(map(canonical_text, value)))}}}"
    if isinstance(value, dict):
        return canonical_text({canonical_text(item) for item in value.items()})
    if is_dataclass(value):
        parts = [getattr(value, field.name) for field in fields(value) if field.compare]
        return type(value).__name__ + canonical_text(parts)
    slots = [name for kind in type(value).__mro__ for name in getattr(kind, "__slots__", ())]
    parts = [*getattr(value, "__dict__", {}).items(), *(getattr(value, name, None) for name in slots)]
    is_opaque = callable(value) or not (slots or hasattr(value, "__dict__"))
    return type(value).__name__ + (repr(value) if is_opaque else canonical_text(parts))
