"""How deep and how wide the trials of an MCTS search were."""

from collections.abc import Callable
from dataclasses import dataclass

from engines.algorithms.mcts.census import measure_trial
from engines.algorithms.mcts.run import Run
from engines.algorithms.mcts.runner import MonteCarloSearch
from engines.algorithms.mcts.trial import PLIES_NOTED
from engines.model.definition import GameDefinition
from engines.runtime.kernels import KernelSupplier, Source, best_kernel


@dataclass(frozen=True)
class TrialAverages:
    search_depth: float  # plies inside the tree
    game_depth: float  # plies to the end of the playout
    branching: float  # legal moves in a position on the way


def measuring_source(game: GameDefinition) -> Source:
    return Source(measure_trial, game.binding)


def trial_averages(
    search: MonteCarloSearch,
    kernels: KernelSupplier = best_kernel,
    should_stop: Callable[[], bool] = lambda: False,
) -> TrialAverages:
    """Runs a finished search's trials again, one at a time. If stopped, it averages those so far."""
    run = Run(kernels(search.source(search.player)), search.position, search.player, search.seed)
    measure, trial = kernels(measuring_source(search.position.game)), run.memory.trial
    measured, in_tree, in_all, branching = 0, 0, 0, 0.0
    for _ in range(search.steps // search.stride):
        run.kernel.run(run.memory, 1)
        if trial.plies <= PLIES_NOTED:  # a longer one has overwritten its first moves
            depth, plies, choices = measure.run(trial)
            measured += 1
            in_tree += depth
            in_all += plies
            branching += choices / plies
        if should_stop():
            break
    return TrialAverages(*(total / max(1, measured) for total in (in_tree, in_all, branching)))
