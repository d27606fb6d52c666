"""The solver, running in the background."""

from __future__ import annotations

from collections.abc import Mapping
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import TYPE_CHECKING

from engines.errors import InputError
from engines.model.game import Position
from engines.runtime.kernels import plain_kernel
from engines.system.background import CancelToken, Task
from gameui.controller.play.searches import Searches

if TYPE_CHECKING:
    from engines.algorithms.solver.results import ExactResult

SECONDS_UNCOMPILED = 0.5  # to try while the solver is being compiled; longer would slow the compiler
POLL_SECONDS = 0.1


class SolveTask(Task[Mapping[int, "ExactResult"]]):
    """Finds the exact result of each move of one position."""

    def __init__(self, position: Position, searches: Searches) -> None:
        self.position, self._searches = position, searches
        self.awaits_compiler = False
        super().__init__(self._solve, "solver", low_priority=True, expected=(InputError, CancelledError))

    def _solve(self) -> Mapping[int, ExactResult]:
        # Start-up does not need the solver.
        from engines.algorithms.solver.results import exact_results
        from engines.algorithms.solver.root import source_for

        source, compiler = source_for(self.position.game), self._searches.compiler
        compiler.prepare(source)
        if compiler.is_preparing(source) and not source.is_cached:
            time_limit = CancelToken()
            Task(time_limit.cancel, "solver's timer", delay=SECONDS_UNCOMPILED)
            with suppress(CancelledError, InputError), self.token.on_cancel(time_limit.cancel):
                return exact_results(self.position, time_limit, plain_kernel)
            self.awaits_compiler = True
            while compiler.is_preparing(source):
                if self.token.wait(POLL_SECONDS):
                    raise CancelledError
            self.awaits_compiler = False
        return exact_results(self.position, self.token, self._searches.kernels)

    @property
    def has_results(self) -> bool:
        return self.done() and not self.error
