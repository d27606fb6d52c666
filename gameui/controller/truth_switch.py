"""The switch "Show the truth": solves the position at the root of the tree on show, in the background."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from engines.errors import describe_error
from engines.model.game import Position
from engines.teaching.truth import Truth
from gameui.controller.explorer.explorer import Explorer
from gameui.controller.play.notices import as_sentence
from gameui.controller.play.open_games import OpenGames
from gameui.controller.play.searches import Searches
from gameui.controller.solve_task import SolveTask

if TYPE_CHECKING:
    from engines.algorithms.solver.results import ExactResult

MAX_POSITIONS_KEPT = 500
WORKING = "The solver is working out each move's exact result…"
COMPILING = "The solver is being compiled, which happens only once. Its results will follow."

Key = tuple[str, tuple[int, ...]]


def _key(position: Position) -> Key:
    return position.game.name, position.state


class TruthSwitch:
    """A view calls `supply` in every frame. Solving is cancelled after a frame in which none does."""

    def __init__(self, games: OpenGames, searches: Searches) -> None:
        self._games, self._searches = games, searches
        self.is_on = False
        self._solved: dict[Key, Mapping[int, ExactResult]] = {}
        self._wanted: Position | None = None
        # A cancelled one is kept until it ends, so that two never run at once. A failed one keeps its error.
        self._task: SolveTask | None = None

    @property
    def is_offered(self) -> bool:
        return self._games.current.game.solver_rules is not None

    @property
    def is_shown(self) -> bool:
        return self.is_on and self.is_offered

    @property
    def busy(self) -> bool:
        return self._wanted is not None and not self._failure(self._wanted)

    def toggle(self) -> None:
        if self.is_offered:
            self.is_on = not self.is_on

    def supply(self, explorer: Explorer) -> None:
        """Set `explorer.truth`, for the tree that it shows."""
        frame = explorer.frame
        if not self.is_shown or frame is None or frame.search.position.game is not self._games.current.game:
            # Room is kept for the results before there is a tree, so that the first one does not jump.
            explorer.truth = Truth(self._games.current.tree.position, {}) if self.is_shown else None
            return
        position = frame.search.position
        # A search that is being analysed with is judged as it goes. Any other is judged when it has chosen.
        so_far = frame.snapshot.root.best_move if explorer.wants_lines else None
        chosen = frame.search.finished.move if frame.final else so_far
        explorer.truth = Truth(position, self._solved.get(_key(position), {}), chosen)
        if not explorer.truth.results:
            self._wanted = position

    def sentence(self, explorer: Explorer) -> str:
        """What the solver makes of the choice, or why it has no results yet."""
        if (truth := explorer.truth) is None or explorer.frame is None:
            return ""
        if truth.results:
            return truth.sentence
        is_compiling = self._task is not None and self._task.awaits_compiler
        return self._failure(truth.position) or (COMPILING if is_compiling else WORKING)

    def update(self) -> None:
        """Call once a frame."""
        wanted, self._wanted, task = self._wanted, None, self._task
        if task and task.has_results:
            self._keep(task.position, task.result())
            self._task = None
        elif task:
            if wanted is None or _key(wanted) != _key(task.position):
                task.cancel()
            if task.done() and task.token.is_cancelled():
                self._task = None
        if wanted and self._task is None and _key(wanted) not in self._solved:
            self._task = SolveTask(wanted, self._searches)

    def close(self) -> None:
        if self._task:
            self._task.cancel()
            self._task.wait(seconds=1)

    def _keep(self, position: Position, results: Mapping[int, ExactResult]) -> None:
        if len(self._solved) >= MAX_POSITIONS_KEPT:
            del self._solved[next(iter(self._solved))]
        self._solved[_key(position)] = results

    def _failure(self, position: Position) -> str:
        task = self._task
        if task and task.error and not task.token.is_cancelled() and _key(task.position) == _key(position):
            return as_sentence(describe_error(task.error))
        return ""
