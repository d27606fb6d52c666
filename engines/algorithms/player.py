"""A kind of player, and one player of that kind with its options set."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from engines.algorithms.options import Choice, Option, Value
from engines.model.definition import Evaluation, GameDefinition
from engines.runtime.binding import Binding
from engines.runtime.kernels import KernelSupplier, Source, best_kernel

if TYPE_CHECKING:
    from engines.algorithms.base import Search
    from engines.model.position import Position


@dataclass(frozen=True)
class Algorithm:
    name: str
    title: str
    description: str
    # Makes the search for one move; None for a person.
    search: Callable[[Position, Player, int, KernelSupplier], Search] | None
    options: Callable[[GameDefinition], Sequence[Option]] = lambda _game: ()
    summary: Callable[[Player], str] = lambda _player: ""
    source: Callable[[Player], Source | None] = lambda _player: None  # the code it needs compiled
    fits: Callable[[GameDefinition], bool] = lambda _game: True
    # Used in a game in place of `search` when there is one legal move, so that nobody is kept waiting.
    only_move_search: Callable[[Position, Player, int, KernelSupplier], Search] | None = None


@dataclass(frozen=True)
class Player:
    kind: Algorithm
    game: GameDefinition
    settings: Mapping[str, Any]  # a value for every option
    level: str = ""  # such as "easy", if it was chosen by that name
    own_evaluation: Evaluation | None = None  # a plug-in, which is one more choice for `eval`

    @property
    def is_human(self) -> bool:
        return self.kind.search is None

    @property
    def title(self) -> str:
        return str(self.settings.get("name") or self.level.capitalize() or self.kind.title)

    @property
    def summary(self) -> str:
        """Its main settings, in a few words."""
        return self.kind.title if self.level else self.kind.summary(self)

    @property
    def description(self) -> str:
        if self.level:
            return f"The {self.level} level of this game: {self.kind.title}, {self.kind.summary(self)}."
        return self.kind.description

    @property
    def options(self) -> Sequence[Option]:
        options, own = self.kind.options(self.game), self.own_evaluation
        return [
            replace(each, choices=(*each.choices, own.name))
            if own and isinstance(each, Choice) and each.name == "eval"
            else each
            for each in options
        ]

    @property
    def evaluation(self) -> Evaluation:
        """For a player that has an `eval` option."""
        if self.own_evaluation and self.own_evaluation.name == self.settings["eval"]:
            return self.own_evaluation
        return self.game.evaluation(self.settings["eval"])

    @property
    def binding(self) -> Binding:
        """The game's rules, with this player's evaluation."""
        return Binding(self.game.rules, self.evaluation.function)

    @property
    def source(self) -> Source | None:
        return self.kind.source(self)

    def with_setting(self, name: str, value: Value) -> Player:
        return replace(self, settings={**self.settings, name: value}, level="")

    def search(self, position: Position, seed: int, kernels: KernelSupplier = best_kernel) -> Search:
        """This player's search of an unfinished position, not yet started."""
        assert self.kind.search is not None
        return self.kind.search(position, self, seed, kernels)

    def search_in_game(self, position: Position, seed: int, kernels: KernelSupplier = best_kernel) -> Search:
        """Like `search`, when it is the move that is wanted and not the position's value."""
        if self.kind.only_move_search and len(position.moves) == 1:
            return self.kind.only_move_search(position, self, seed, kernels)
        return self.search(position, seed, kernels)
