"""A player's words for what a move does, and for the terms of an evaluation.

A built-in game gives its own as `COMMENTARY`, in the module `commentary` of its folder.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from engines.model.game import GameDefinition, Position


@dataclass(frozen=True)
class Commentary:
    """Each function takes the positions before and after a move, and reports only what the board shows."""

    # Phrases that follow the move's name, such as "takes a pawn".
    effects: Callable[[Position, Position], list[str]] = lambda _before, _after: []
    # Whether the move fills a place where the opponent could have won at once.
    blocks: Callable[[Position, Position], bool] = lambda _before, _after: False
    # For a term's name: what a side has when the term is higher, and when it is lower.
    terms: Mapping[str, tuple[str, str]] = field(default_factory=dict)

    def words_for(self, term: str) -> tuple[str, str]:
        return self.terms.get(term, (f"a higher score for “{term}”", f"a lower score for “{term}”"))


def commentary_on(game: GameDefinition) -> Commentary:
    module = game.optional_module("commentary")
    return module.COMMENTARY if module else Commentary()
