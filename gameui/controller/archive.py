"""Brings back the tree of any move that a search chose."""

from dataclasses import dataclass
from functools import partial
from weakref import WeakKeyDictionary

from engines.match import Turn
from engines.players.search import Decision, Search
from engines.players.spec import Player
from engines.runtime.kernels import KernelSupplier
from gameui.controller.job import Job


@dataclass(frozen=True)
class Recipe:
    """All that is needed to run a move's search again."""

    player: Player
    seed: int
    steps: int
    decision: Decision


class Archive:
    """Trees are too big to keep, but a search is a pure function, so it can be run again."""

    def __init__(self) -> None:
        self.recipes: WeakKeyDictionary[Turn, Recipe] = WeakKeyDictionary()
        self.job: Job | None = None
        self._latest: tuple[Turn, Search] | None = None

    def keep(self, turn: Turn, search: Search) -> None:
        assert search.decision is not None
        self.recipes[turn] = Recipe(search.player, search.seed, search.steps, search.decision)
        self._latest = (turn, search)

    def search_behind(self, turn: Turn | None, kernels: KernelSupplier) -> Search | None:
        """The search that chose this move, which may still be growing again."""
        self.stop()
        if turn is None or turn not in self.recipes:
            return None
        if self._latest and self._latest[0] is turn:
            return self._latest[1]
        recipe = self.recipes[turn]
        search = recipe.player.search(turn.before, recipe.seed, kernels)
        self.job = Job(search, partial(search.repeat, recipe.steps, recipe.decision))
        return search

    def take_error(self) -> Exception | None:
        if self.job is None or not self.job.done:
            return None
        job, self.job = self.job, None
        return job.error

    def stop(self) -> None:
        if self.job:
            self.job.cancel()
        self.job = None

    def free_latest(self) -> None:
        self._latest = None
