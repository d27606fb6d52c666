"""Every move's exact result, for code that wants the answer and not the tree.

>>> from engines.catalog import game_named
>>> exact_results(game_named("connect4").start())[3]
ExactResult(outcome=<Outcome.WIN: 1>, plies=41)
"""

from concurrent.futures import CancelledError
from enum import IntEnum
from typing import NamedTuple

from engines.algorithms.solver.root import NO_LIMIT, empty_count, new_solver, solve_moves, source_for
from engines.algorithms.solver.scores import plies_to_end
from engines.errors import InputError
from engines.model.game import GameDefinition, Position
from engines.runtime.kernels import Kernel, KernelSupplier, best_kernel
from engines.system.background import CancelToken

BEYOND_SOLVER = "this position is beyond the solver while it runs uncompiled"
UNCOMPILED_STEPS = 200_000  # a few seconds
BEFORE_BOOK_FACTOR = 10  # early in the game, so many times those steps are enough to reach the book


class BeyondSolverError(InputError):
    """The position would take too long without compiled code."""

    def __init__(self) -> None:
        super().__init__(BEYOND_SOLVER)


class Outcome(IntEnum):
    LOSS = -1
    DRAW = 0
    WIN = 1


class ExactResult(NamedTuple):
    """What a move leads to with perfect play, for the side that makes it."""

    outcome: Outcome
    plies: int  # to the end of the game, the move included

    @classmethod
    def of_score(cls, score: int, empty: int) -> "ExactResult":
        return cls(Outcome((score > 0) - (score < 0)), plies_to_end(score, empty))

    @property
    def win_in(self) -> int | None:
        """As `Score.win_in`: negative for a loss, and None for a draw."""
        return self.outcome * self.plies or None

    @property
    def rank(self) -> tuple[int, int]:
        """To sort by: the higher the better, so a quick win beats a slow one."""
        return self.outcome, -self.outcome * self.plies


def can_solve(game: GameDefinition) -> bool:
    return game.solver_rules is not None


def most_steps(kernel: Kernel, position: Position) -> int:
    if kernel.compiled:
        return NO_LIMIT
    is_before_book = empty_count(position) > source_for(position.game).binding.look_up("BOOK_EMPTY_COUNT")
    return UNCOMPILED_STEPS * (BEFORE_BOOK_FACTOR if is_before_book else 1)


def exact_results(
    position: Position, token: CancelToken | None = None, kernels: KernelSupplier = best_kernel
) -> dict[int, ExactResult]:
    """The result of each legal move, in the game's own order. A finished game has none.

    Raises:
        InputError: the game cannot be solved.
        BeyondSolverError: the kernel is not compiled, and the position needs too many steps.
        CancelledError: the token was cancelled.
    """
    if not can_solve(position.game):
        raise InputError(f"{position.game.name} is too big to solve")
    if position.is_over:
        return {}
    kernel, token = kernels(source_for(position.game)), token or CancelToken()
    search = new_solver(kernel, position)
    search.counters.step_limit = most_steps(kernel, position)
    with token.on_cancel(lambda: setattr(search.counters, "step_limit", 0)):
        scores = dict(solve_moves(kernel, search, position))
    if len(scores) < len(position.moves):
        raise CancelledError if token.is_cancelled() else BeyondSolverError
    return {move: ExactResult.of_score(scores[move], search.empty_at_root) for move in position.moves}
