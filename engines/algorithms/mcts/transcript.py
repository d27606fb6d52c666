"""What `simulate` prints of an MCTS search: each move's tally, and how deep and wide the trials were."""

from collections.abc import Callable
from dataclasses import dataclass

from engines.algorithms.base import Search
from engines.algorithms.mcts.measure import measure_trial
from engines.algorithms.mcts.run import Run
from engines.algorithms.mcts.trial import PLIES_NOTED
from engines.algorithms.sampling import tally_at
from engines.inspection.root_moves import in_natural_order
from engines.inspection.snapshot import Node, OpenNodes
from engines.model.game import GameDefinition, Position
from engines.rules import CHANCE
from engines.runtime.kernels import KernelSupplier, Source, best_kernel


@dataclass(frozen=True)
class TrialAverages:
    search_depth: float  # plies inside the tree
    game_depth: float  # plies to the end of the playout
    branching: float  # legal moves in a position on the way


def measuring_source(game: GameDefinition) -> Source:
    return Source(measure_trial, game.binding)


def trial_averages(
    search: Search,
    kernels: KernelSupplier = best_kernel,
    should_stop: Callable[[], bool] = lambda: False,
) -> TrialAverages:
    """Runs a finished search's trials again, one at a time. If stopped, it averages those so far."""
    source = search.player.source
    assert source is not None
    run = Run(kernels(source), search.position, search.player, search.seed)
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


def transcript_of(search: Search, should_stop: Callable[[], bool]) -> list[str]:
    averages = trial_averages(search, should_stop=should_stop)
    return [
        *move_lines(search),
        f"avgSearchDepth {averages.search_depth:.4f}",
        f"avgGameDepth {averages.game_depth:.4f}",
        f"avgBranchingFactor {averages.branching:.4f}",
    ]


def move_lines(search: Search) -> list[str]:
    decision, snapshot = search.finished, search.snapshot(OpenNodes(line_levels=1))
    assert snapshot is not None
    return [
        turn_line(search.position),
        f"[{decision.trials} trials; {round(decision.seconds * 1000)} msecs]",
        *(
            f"{'*' if child.move == decision.move else ' '} {child.name} {_tally_text(child)}"
            for child in in_natural_order(snapshot.root)
        ),
    ]


def turn_line(position: Position) -> str:
    turn = sum(each.to_move != CHANCE for each in position.ancestry())
    return f"currentTurn {turn} currentPlayer {position.to_move + 1}"


def _tally_text(move: Node) -> str:
    if (tally := tally_at(move)) is None:
        return "0.00 (0/0)"
    return f"{tally.mean:.2f} ({round(tally.wins, 2):.12g}/{tally.visits})"
