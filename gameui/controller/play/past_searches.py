"""Brings back the tree of any move that a search chose."""

from collections.abc import Sequence
from functools import partial
from weakref import WeakKeyDictionary

from engines.algorithms.base import Player, Search, SearchRecord
from engines.algorithms.decision import Decision
from engines.errors import InputError, describe_error
from engines.inspection.score import Bound
from engines.model.game_tree import Turn
from engines.records.saved_game import SavedSearch
from engines.records.saved_searches import run_again, saved_form_of, search_again, stored_player
from engines.runtime.kernels import KernelSupplier
from engines.teaching.advantage import searched_value
from gameui.controller.search_task import SearchTask

MAX_NODES_KEPT = 1_000_000  # two full MCTS trees at once would take the window to 500 MB
_saved: WeakKeyDictionary[SearchRecord, SavedSearch] = WeakKeyDictionary()  # every autosave asks again


def saved_search_of(turn: Turn) -> SavedSearch | None:
    """The search that chose a move, as a file holds it."""
    record = turn.search
    if isinstance(record, SearchRecord):
        if record not in _saved:
            _saved[record] = saved_form_of(turn, record)
        return _saved[record]
    return record if isinstance(record, SavedSearch) else None


def decision_of(turn: Turn) -> Decision | None:
    """What the search that chose a move found, unless the move was read from a file."""
    return turn.search.decision if isinstance(turn.search, SearchRecord) else None


def expected_value(turn: Turn) -> tuple[float, Bound] | None:
    """What the search that chose a move expected of it."""
    if decision := decision_of(turn):
        return searched_value(turn.before, decision)
    saved = saved_search_of(turn)
    return None if saved is None or saved.value is None else (saved.value, saved.bound)


class PastSearches:
    """Trees are too big to keep, but a search is a pure function, so it can be run again."""

    def __init__(self, given: Sequence[Player]) -> None:
        """`given` are the players that were named at the start: the only plug-ins that a file may mean."""
        self.given_players = given
        self._unrepeatable: WeakKeyDictionary[Turn, str] = WeakKeyDictionary()  # with the reason
        self._repeating: tuple[Turn, Search] | None = None  # the search that `task` is running again
        self._failure = ""
        self.task: SearchTask | None = None
        self._latest: tuple[Turn, Search] | None = None

    def keep(self, turn: Turn, search: Search) -> None:
        turn.search = search.record()
        self._latest = (turn, search)

    def cannot_repeat(self, turn: Turn) -> bool:
        return turn in self._unrepeatable

    def search_behind(self, turn: Turn | None, kernels: KernelSupplier) -> Search | None:
        """The search that chose this move or, for a saved game's, a new one. It may still be running."""
        self.stop()
        record = turn.search if turn else None
        if turn and isinstance(record, SavedSearch):
            return self._repeat_saved(turn, record, kernels)
        if turn is None or not isinstance(record, SearchRecord):
            return None
        if self._latest and self._latest[0] is turn:
            return self._latest[1]
        search = record.player.search_in_game(turn.before, record.seed, kernels)
        self._repeating = (turn, search)
        self.task = SearchTask(search, partial(search.repeat, record.steps, record.decision))
        return search

    def run(self, search: Search) -> None:
        """Run some other search of an earlier position, until another tree is asked for."""
        self.stop()
        self.task = SearchTask(search)

    def _repeat_saved(self, turn: Turn, saved: SavedSearch, kernels: KernelSupplier) -> Search | None:
        if turn not in self._unrepeatable:
            try:
                player = stored_player(saved.player, turn.before.game, self.given_players)
                if player.is_human:
                    raise InputError("the file says that a person chose the move")
                search = search_again(turn, player, saved, kernels)
            except InputError as error:
                self._unrepeatable[turn] = str(error)
            else:
                self.task = SearchTask(search, partial(run_again, search, saved.steps))
                self._repeating = (turn, search)
                return search
        self._failure = self._unrepeatable[turn]
        return None

    def turn_to_restart(self) -> Turn | None:
        """The turn whose search is running again uncompiled, if its compiled code is now ready."""
        if self._repeating is None or self.task is None or self.task.done():
            return None
        turn, search = self._repeating
        return turn if search.could_be_faster else None

    def take_failure(self) -> str:
        """Why the tree that was last asked for cannot be shown; said once."""
        if self.task and self.task.done():
            self._failure = describe_error(self.task.error) if self.task.error else ""
            if self._failure and self._repeating and self._repeating[1].stored:
                self._unrepeatable[self._repeating[0]] = self._failure
            self.task = self._repeating = None
        failure, self._failure = self._failure, ""
        return failure

    def stop(self) -> None:
        if self.task:
            self.task.cancel()
        self.task, self._repeating, self._failure = None, None, ""

    def make_room(self) -> None:
        """Free the latest tree if it is huge. Otherwise it stays, so that an undo shows it at once."""
        if self._latest and self._latest[1].footprint > MAX_NODES_KEPT:
            self.free_latest()

    def free_latest(self) -> None:
        self._latest = None
