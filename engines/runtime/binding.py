"""Ties generic code to one game.

A search calls `rules.play(...)`, where `rules` is the interface in `engines.rules`. Binding makes
a copy of the search, and of every function it reaches, whose globals hold the game's functions
instead. The copy shares its bytecode with the original, so there is still one source; and since
the calls are to plain globals, a compiler can inline them and cache the result.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import Any

from engines import rules as interface
from engines.rules import State
from engines.structs import GameSizes


@dataclass(frozen=True)
class Binding:
    """A game's rules and one of its evaluations: all that generic code is tied to."""

    rules: ModuleType
    evaluate: Callable[[State], float] = interface.evaluate

    @property
    def sizes(self) -> GameSizes:
        return GameSizes(state=self.rules.STATE_SIZE, moves=self.rules.MAX_MOVES)

    def look_up(self, name: str) -> Any:
        """What `rules.<name>` means for this game."""
        if name == "evaluate":
            return self.evaluate
        if name == "COMPILABLE" and not isinstance(self.evaluate, FunctionType):
            return False  # a plug-in's evaluation
        return getattr(self.rules if hasattr(self.rules, name) else interface, name)


class Binder:
    """Makes the copies. `compiler` overrides the two hooks to compile them as it goes."""

    def __init__(self, binding: Binding) -> None:
        self.binding = binding
        self._copies: dict[FunctionType, Any] = {}

    def finish_function(self, copy: FunctionType) -> Any:
        return copy

    def finish_constant(self, value: object) -> object:
        return value

    def bind(self, function: Any) -> Any:
        if function not in self._copies:
            scope = {"__name__": function.__module__, "__builtins__": function.__builtins__}
            copy = FunctionType(function.__code__, scope, function.__name__, function.__defaults__)
            # Registered before its globals are filled, so that recursion finds it.
            self._copies[function] = self.finish_function(copy)
            names = function.__code__.co_names
            scope.update(self._bind_names(sys.modules[function.__module__], names))
        return self._copies[function]

    def _bind_names(self, module: ModuleType, names: tuple[str, ...]) -> dict[str, Any]:
        """Bound versions of whichever of `names` the module has."""
        if module is interface:
            known = vars(interface).keys() | interface.__annotations__.keys()
            values = {name: self.binding.look_up(name) for name in names if name in known}
        else:
            values = {name: vars(module)[name] for name in names if name in vars(module)}
        return {name: self._bind_value(value, names) for name, value in values.items()}

    def _bind_value(self, value: object, names: tuple[str, ...]) -> object:
        if isinstance(value, FunctionType):
            return self.bind(value)
        if isinstance(value, ModuleType) and value.__name__ not in sys.stdlib_module_names:
            copy = ModuleType(value.__name__)
            # A name that led to this module cannot also be one of its attributes, or we would loop.
            attributes = tuple(name for name in names if not isinstance(vars(value).get(name), ModuleType))
            vars(copy).update(self._bind_names(value, attributes))
            return copy
        return self.finish_constant(value)
