"""The search that looks again at a move which has already been played."""

from engines.algorithms.base import Player
from engines.algorithms.depth_first.deepening.memory import Deepening
from engines.algorithms.depth_first.deepening.runner import DeepeningSearch
from engines.model.game import Position
from engines.model.values import is_proven
from engines.runtime.kernels import Kernel, KernelSupplier


class ReviewSearch(DeepeningSearch):
    """Iterative deepening that always tries the played move first.

    Alpha-beta gives an exact score to the first move and to the best, and only a bound to the rest.
    So this one tree holds both of the scores that a review compares, from the same depth.
    """

    is_review = True

    def __init__(
        self, position: Position, player: Player, seed: int, kernels: KernelSupplier, played: int, nodes: int
    ) -> None:
        """Its budget is in nodes and not in seconds, so that every machine gives the same result."""
        super().__init__(position, player, seed, kernels)
        self._played, self._most_steps = played, 2 * nodes

    def _search_root(self, kernel: Kernel, memory: Deepening, roots: list[int], depth: int) -> float:
        recorder = memory.recorder
        if depth == 2:  # depth 1 is always finished, whatever it costs
            memory.counters.step_limit = min(memory.counters.step_limit, self._most_steps)
            if self._stop_wanted and not self._finished:  # a stop must not be lost to the line above
                self._halt()
        memory.ordering.previous_line[0] = self._played
        best = super()._search_root(kernel, memory, roots, depth)
        played = recorder.tree.value[recorder.tree.first_child[roots[-1]]]
        # A proven value ends the deepening. But a win for another move is no reason to stop:
        # the played move may win too, only more slowly.
        both_are_settled = is_proven(best) and is_proven(played) and (best > 0) == (played > 0)
        return best if both_are_settled else 0.0
