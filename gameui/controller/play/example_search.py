"""The search on show before the computer has had a move to think about."""

from engines.algorithms.base import Player, Search
from engines.model.game import Position
from engines.runtime.kernels import KernelSupplier
from engines.system.background import Task
from gameui.controller.explorer.explorer import Explorer
from gameui.controller.search_task import SearchTask

SEED = 0  # not one of the game's seeds, so the game goes the same way with or without an example


def can_give_example(player: Player) -> bool:
    """Somebody's own player is run only when it is to move, and a trained one may have no games yet."""
    algorithm = player.algorithm
    return algorithm.looks_ahead and not (player.is_human or algorithm.is_plugin or algorithm.database)


class ExampleSearch:
    """The computer's player searches a person's position. Its answer is never played."""

    def __init__(self, player: Player, position: Position, kernels: KernelSupplier) -> None:
        self.player, self._position, self._kernels = player, position, kernels
        self._task: SearchTask | None = None
        self._making: Task[Search] | None = self._make()

    def _make(self) -> Task[Search]:
        """In the background, since the first search imports modules, and a click must not wait for that."""
        return Task(
            lambda: self.player.search(self._position, SEED, self._kernels), "example", low_priority=True
        )

    @property
    def busy(self) -> bool:
        return self._making is not None or (self._task is not None and not self._task.done())

    def update(self, explorer: Explorer) -> None:
        """Call once a frame. A failure only takes the tree away: it is reported when the computer moves."""
        if self._making:
            if self._making.done():
                making, self._making = self._making, None
                if not making.error:
                    self._start(making.result(), explorer)
        elif self._task and self._task.error:
            self._task = None
            explorer.show(None)
        elif self._would_gain_from_restart():
            self.cancel()
            self._making = self._make()

    def cancel(self) -> None:
        if self._making:
            self._making.cancel()
        if self._task:
            self._task.cancel()

    def _start(self, search: Search, explorer: Explorer) -> None:
        search.is_example = True
        self._task = SearchTask(search)
        # At a pace of single steps the board would follow the search, while the person wants to move.
        explorer.show(search, grow=explorer.playback.pace.seconds is not None)

    def _would_gain_from_restart(self) -> bool:
        task = self._task
        return bool(task and task.search.could_be_faster and not (task.done() or self.player.time_limit))
