"""An evaluation file's `evaluate(game, state)`, as an `Evaluation`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from types import ModuleType
from typing import Any

from engines.errors import PluginError
from engines.model.evaluation import Evaluation
from engines.model.game import GameDefinition, Position
from engines.plugins.facade import as_game, state_of
from engines.plugins.loading import path_of
from engines.plugins.state import checked_evaluation
from engines.rules import State


@dataclass(frozen=True, eq=False)
class _PluginEvaluation:
    """An object and not a function, so that binding leaves it as it is and nothing tries to compile it."""

    evaluate: Callable[..., Any]
    game: GameDefinition

    def __call__(self, state: State) -> float:
        return checked_evaluation(
            self.evaluate, as_game(self.game), state_of(Position(self.game, tuple(state)))
        )


def has_evaluation(module: ModuleType) -> bool:
    return callable(vars(module).get("evaluate"))


@cache
def evaluation_in(module: ModuleType, game: GameDefinition) -> Evaluation:
    path = path_of(module)
    if not has_evaluation(module):
        raise PluginError(f"{path.name} defines no function evaluate(game, state)")
    return Evaluation(path.name, _PluginEvaluation(module.evaluate, game), lambda _state: [], path=path)
