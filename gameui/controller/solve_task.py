"""The solver, running in the background."""

from __future__ import annotations

from collections.abc import Mapping
from concurrent.futures import CancelledError
from typing import TYPE_CHECKING

from engines.errors import InputError
from engines.model.game import Position
from engines.runtime.kernels import Kernel, Source, is_loaded
from engines.system.background import CancelToken, Task
from gameui.controller.play.searches import Searches

if TYPE_CHECKING:
    from engines.algorithms.solver.results import ExactResult


class SolveTask(Task[Mapping[int, "ExactResult"]]):
    """Finds the exact result of each move of one position."""

    def __init__(self, position: Position, searches: Searches) -> None:
        self.position, self._compiler, token = position, searches.compiler, CancelToken()
        self._uncompiled: Source | None = None  # the solver's code, if the compiler could not yet supply it

        def kernels(source: Source) -> Kernel:
            was_loaded, kernel = is_loaded(source), searches.kernels(source)
            self._uncompiled = None if kernel.compiled or was_loaded else source
            return kernel

        def solve() -> Mapping[int, ExactResult]:
            from engines.algorithms.solver.results import exact_results  # start-up does not need it

            return exact_results(position, token, kernels)

        expected = InputError, CancelledError
        super().__init__(solve, "solver", token=token, low_priority=True, expected=expected)

    @property
    def has_results(self) -> bool:
        return self.done() and not self.error

    @property
    def could_be_faster(self) -> bool:
        """Whether it started uncompiled, and the compiled code is now ready."""
        return self._uncompiled is not None and is_loaded(self._uncompiled)

    @property
    def awaits_compiler(self) -> bool:
        return self._uncompiled is not None and self._compiler.is_preparing(self._uncompiled)

    @property
    def has_failed(self) -> bool:
        """For good: it was not cancelled, and no compiled code is on its way."""
        may_try_again = self.token.is_cancelled() or self.awaits_compiler or self.could_be_faster
        return self.error is not None and not may_try_again
