"""A plug-in player, as an algorithm like any other."""

import random
from functools import partial
from time import perf_counter
from types import ModuleType

from engines.algorithms.base import Algorithm, Player
from engines.algorithms.decision import Decision
from engines.algorithms.direct import DirectChoice
from engines.errors import InputError, PluginError
from engines.model.game import Position, Rule
from engines.plugins import base
from engines.plugins.calling import call_plugin, contract_error, short_repr
from engines.plugins.facade import as_game, move_in, state_of
from engines.plugins.loading import instance_in, path_of, title_of
from engines.runtime.kernels import KernelSupplier

CHOSEN = Rule(
    "the plug-in's choice",
    "Any thinking was done in its own code, where it cannot be seen.",
    lambda _position: [],
)


def algorithm_in(module: ModuleType) -> Algorithm:
    """Its name is the file's full path, so that it can be found again."""
    return algorithm_of(instance_in(module, base.Player), str(path_of(module)), path_of(module).name)


def description_of(chooser: base.Player) -> str:
    """The first line of its class's docstring."""
    return (type(chooser).__doc__ or "A player of your own.").strip().partition("\n")[0]


def algorithm_of(chooser: base.Player, name: str, origin: str = "") -> Algorithm:
    description = description_of(chooser)
    search = partial(PluginChoice, chooser)
    return Algorithm(
        name, title_of(chooser), description, search, summary=lambda _player: origin, is_plugin=True
    )


class PluginChoice(DirectChoice):
    def __init__(
        self, chooser: base.Player, position: Position, player: Player, seed: int, kernels: KernelSupplier
    ) -> None:
        super().__init__(position, player, seed, kernels, CHOSEN)
        self._chooser = chooser

    def repeat(self, steps: int, original: Decision) -> None:
        """The player is not asked twice: it may remember things, and answer differently."""
        self.decision = original

    def _decide(self, steps: int | None) -> Decision:
        started, choose, earlier = perf_counter(), self._chooser.choose, random.getstate()
        random.seed(str(self.seed))  # so that a seed repeats a player that uses the random module
        try:
            answer = call_plugin(choose, as_game(self.position.game), state_of(self.position))
        finally:
            random.setstate(earlier)
        try:
            move = move_in(self.position, answer)
        except PluginError:
            raise
        except InputError as error:
            raise contract_error(
                choose, f"it returned {short_repr(answer)}, which is illegal: {error}"
            ) from None
        return Decision(move, (move,), seconds=perf_counter() - started)
