"""Games and the AI that plays them. Nothing here draws or prints."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engines.api import (
        MatchResult,
        ScoredLine,
        SearchResult,
        TreeNode,
        load_game,
        read_position,
        run_match,
        run_search,
    )
    from engines.errors import InputError
    from engines.plugins.base import Game, Player
    from engines.rules import CHANCE, DRAW

__all__ = [
    "CHANCE",
    "DRAW",
    "Game",
    "InputError",
    "MatchResult",
    "Player",
    "ScoredLine",
    "SearchResult",
    "TreeNode",
    "load_game",
    "read_position",
    "run_match",
    "run_search",
]

# Everything imports this package, so a public name's module is loaded only when the name is asked for.
_HOMES = {
    "CHANCE": "engines.rules",
    "DRAW": "engines.rules",
    "Game": "engines.plugins.base",
    "Player": "engines.plugins.base",
    "InputError": "engines.errors",
    "__version__": "engines.system.version",
}


def __getattr__(name: str) -> object:
    if name not in __all__ and name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES.get(name, "engines.api")), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__, *_HOMES})
