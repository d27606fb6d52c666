"""Brings back the tree of any move that a search chose."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from weakref import WeakKeyDictionary

from engines.algorithms.base import Decision, Player, Search
from engines.errors import InputError, describe_error
from engines.inspection.score import Bound
from engines.model.match import Turn
from engines.records.saved_game import SavedSearch
from engines.records.saved_searches import record_of, run_again, search_again, stored_player
from engines.runtime.kernels import BackgroundCompiler, KernelSupplier
from engines.teaching.advantage import verdict
from gameui.controller.job import Job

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
        self._growing: tuple[Turn, Search] | None = None  # the search that `job` is running again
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
        """The search that chose this move or, for a saved game's, a new one. It may still be running."""
        self.stop()
        if turn is None or not self.knows(turn):
            return None
        if turn not in self.recipes:
            return self._recall(turn, kernels)
        if self._latest and self._latest[0] is turn:
            return self._latest[1]
        recipe = self.recipes[turn]
        search = recipe.player.search_in_game(turn.before, recipe.seed, kernels)
        self._growing = (turn, search)
        self.job = Job(search, partial(search.repeat, recipe.steps, recipe.decision))
        return search

    def _recall(self, turn: Turn, kernels: KernelSupplier) -> Search | None:
        saved = self.saved[turn]
        if turn not in self._lost:
            try:
                player = stored_player(saved.player, turn.before.game, self._given)
                if player.is_human:
                    raise InputError("the file says that a person chose the move")
                search = search_again(turn, player, saved, kernels)
            except InputError as error:
                self._lost[turn] = str(error)
            else:
                self.job = Job(search, partial(run_again, search, saved.steps))
                self._growing = (turn, search)
                return search
        self._failure = self._lost[turn]
        return None

    def turn_to_restart(self, compiler: BackgroundCompiler) -> Turn | None:
        """The turn whose search is running again uncompiled, if its compiled code is now ready."""
        if self._growing is None or self.job is None or self.job.done:
            return None
        turn, search = self._growing
        source = search.player.source
        return turn if search.is_uncompiled and source and compiler.has_loaded(source) else None

    def take_failure(self) -> str:
        """Why the tree that was last asked for cannot be shown; said once."""
        if self.job and self.job.done:
            self._failure = describe_error(self.job.error) if self.job.error else ""
            if self._failure and self._growing and self._growing[1].stored:
                self._lost[self._growing[0]] = self._failure
            self.job = self._growing = None
        failure, self._failure = self._failure, ""
        return failure

    def stop(self) -> None:
        if self.job:
            self.job.cancel()
        self.job, self._growing, self._failure = None, None, ""

    def make_room(self) -> None:
        """For a new search. The latest tree stays, so that an undo shows it at once, unless it is huge."""
        if self._latest and self._latest[1].footprint > MOST_NODES_HELD_OVER:
            self.free_latest()

    def free_latest(self) -> None:
        self._latest = None
