"""Brings back the tree of any move that a search chose."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from weakref import WeakKeyDictionary

from engines.errors import InputError
from engines.match import Turn
from engines.players.search import Decision, Search
from engines.players.spec import Player
from engines.records.recalling import recall, record_of, stored_player
from engines.records.saved_game import SavedSearch
from engines.runtime.kernels import KernelSupplier
from engines.score import Bound
from engines.teaching.fortunes import verdict
from gameui.controller.job import Job, describe_error

MOST_NODES_HELD_OVER = 1_000_000  # two full MCTS trees at once would take the window to 500 MB


@dataclass(frozen=True)
class Recipe:
    """All that is needed to run a move's search again."""

    player: Player
    seed: int
    steps: int
    decision: Decision


class Archive:
    """Trees are too big to keep, but a search is a pure function, so it can be run again."""

    def __init__(self, given: Sequence[Player] = ()) -> None:
        """`given` are the players that were named at the start: the only plug-ins that a file may mean."""
        self._given = given
        self.saved: WeakKeyDictionary[Turn, SavedSearch] = WeakKeyDictionary()  # read from a file, or for one
        self._lost: WeakKeyDictionary[Turn, str] = WeakKeyDictionary()  # why a saved search cannot come back
        self._recalling: tuple[Turn, list[str]] | None = None  # with a place for the job's answer
        self._failure = ""
        self.recipes: WeakKeyDictionary[Turn, Recipe] = WeakKeyDictionary()
        self.job: Job | None = None
        self._latest: tuple[Turn, Search] | None = None

    def keep(self, turn: Turn, search: Search) -> None:
        assert search.decision is not None
        self.recipes[turn] = Recipe(search.player, search.seed, search.steps, search.decision)
        self._latest = (turn, search)

    def knows(self, turn: Turn) -> bool:
        return turn in self.recipes or turn in self.saved

    def is_lost(self, turn: Turn) -> bool:
        return turn in self._lost

    def record_of(self, turn: Turn) -> SavedSearch | None:
        if turn not in self.saved and (recipe := self.recipes.get(turn)):
            self.saved[turn] = record_of(turn, recipe.player, recipe.seed, recipe.steps, recipe.decision)
        return self.saved.get(turn)

    def verdict_on(self, turn: Turn) -> tuple[float, Bound] | None:
        """What the search that chose this move expected of it."""
        if recipe := self.recipes.get(turn):
            return verdict(turn, recipe.decision)
        saved = self.saved.get(turn)
        return None if saved is None or saved.value is None else (saved.value, saved.bound)

    def search_behind(self, turn: Turn | None, kernels: KernelSupplier) -> Search | None:
        """The search that chose this move, which may still be growing again."""
        self.stop()
        if turn is None or not self.knows(turn):
            return None
        if turn not in self.recipes:
            return self._recall(turn, kernels)
        if self._latest and self._latest[0] is turn:
            return self._latest[1]
        recipe = self.recipes[turn]
        search = recipe.player.search(turn.before, recipe.seed, kernels)
        self.job = Job(search, partial(search.repeat, recipe.steps, recipe.decision))
        return search

    def _recall(self, turn: Turn, kernels: KernelSupplier) -> Search | None:
        saved = self.saved[turn]
        if turn not in self._lost:
            try:
                player = stored_player(saved.player, turn.before.game, self._given)
                if player.is_human:
                    raise InputError("the file says that a person chose the move")
                search = player.search(turn.before, saved.seed, kernels)
            except InputError as error:
                self._lost[turn] = str(error)
            else:
                differences: list[str] = []
                self.job = Job(search, lambda: differences.append(recall(search, turn, saved)))
                self._recalling = (turn, differences)
                return search
        self._failure = self._lost[turn]
        return None

    def take_failure(self) -> str:
        """Why the tree that was last asked for cannot be shown; said once."""
        if self.job and self.job.done:
            self._failure = describe_error(self.job.error) if self.job.error else ""
            if self._recalling and (failure := self._failure or "".join(self._recalling[1])):
                self._failure = self._lost[self._recalling[0]] = failure
            self.job = self._recalling = None
        failure, self._failure = self._failure, ""
        return failure

    def stop(self) -> None:
        if self.job:
            self.job.cancel()
        self.job, self._recalling, self._failure = None, None, ""

    def make_room(self) -> None:
        """For a new search. The latest tree stays, so that an undo shows it at once, unless it is huge."""
        if self._latest and self._latest[1].footprint > MOST_NODES_HELD_OVER:
            self.free_latest()

    def free_latest(self) -> None:
        self._latest = None
