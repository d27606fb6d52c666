"""Iterative deepening that keeps no tree, for callers that want only its moves and scores."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple, cast

from engines.algorithms.depth_first.deepening.best_lines import ranked_lines
from engines.algorithms.depth_first.deepening.memory import Deepening
from engines.algorithms.depth_first.deepening.runner import DeepeningSearch
from engines.algorithms.depth_first.deepening.search import deepen, is_nearest_end
from engines.algorithms.depth_first.nodes import DepthFirst
from engines.algorithms.depth_first.path import best_line
from engines.algorithms.depth_first.recorder import NO_NODE
from engines.algorithms.depth_first.runner import NO_LIMIT
from engines.inspection.snapshot import Line
from engines.model.values import toward_zero
from engines.runtime.kernels import Kernel


class ValuedLine(NamedTuple):
    moves: Line
    value: float  # of the position searched, if the line's first move is played
    is_nearest_end: bool  # for a won or lost game: whether it is sure that no quicker end was missed


class TreelessSearch(DeepeningSearch):
    """Use `lines_by_depth` in place of `run`. Another thread may call `stop`."""

    _inherited: Deepening | None = None

    def inherit(self, earlier: "TreelessSearch") -> None:
        """Start from the table and the reply history of a finished search, if they hold for this one.

        Its values are for one side, and its wins allow for no position that the game has repeated.
        If it was allowed only some moves, the value that it stored for its root is not the position's.
        """
        memory = cast("Deepening | None", earlier._memory)
        if memory is None or memory.lines.allowed_count:
            return
        is_alike = (earlier.player, earlier.table_slots) == (self.player, self.table_slots)
        if is_alike and earlier.position.to_move == self.position.to_move and not self._game_has_repeated:
            self._inherited, earlier._memory = memory, None
            self.is_uncompiled = earlier.is_uncompiled

    def _new_memory(self, kernel: Kernel) -> DepthFirst:
        memory = self._inherited
        if memory is None or self.is_uncompiled == kernel.compiled:  # each has its own kind of memory
            self.is_uncompiled = not kernel.compiled
            return super()._new_memory(kernel)
        counters = memory.counters
        counters.steps = counters.nodes = memory.lines.count = 0
        counters.stopped = memory.has_expected_value = memory.quiescence_is_short = False
        return self._set_up(memory)

    def lines_by_depth(
        self, most_nodes: int | None = None, only_moves: Sequence[int] = ()
    ) -> Iterator[list[ValuedLine]]:
        """The best lines, as each depth is finished. `only_moves`, if any are given, are the root's moves."""
        kernel = self._kernels(self.source(self.player))
        steps = NO_LIMIT if most_nodes is None else 2 * most_nodes
        self._memory = memory = cast(Deepening, self._prepare(kernel, self.position, steps))
        if self._stop_wanted:
            self._halt()
        memory.recorder.node[0], memory.lines.wanted = NO_NODE, self._lines_wanted
        memory.lines.allowed[: len(only_moves)], memory.lines.allowed_count = only_moves, len(only_moves)
        value = 0.0

        def search_root(depth: int) -> float:
            nonlocal value
            value = float(kernel.run(memory, 0, depth, -inf, inf))
            return value

        for depth in deepen(memory, search_root, self._most_depth):
            ranked = [(toward_zero(each), line) for each, line in ranked_lines(memory.lines)]
            sure_depth = 0 if memory.is_gambling else depth
            yield [
                ValuedLine(line, each, is_nearest_end(each, sure_depth))
                for each, line in ranked or [(value, best_line(memory.path))]
            ]

    @property
    def nodes(self) -> int:
        return self._memory.counters.nodes if self._memory else 0

    def latest_line(self) -> Line:
        """The best line of a depth that was stopped. It is empty unless a move was searched to the end.

        The best move of the depth before is searched first, so any other move here has beaten it.
        With no move ordering that is not so, and the line is empty past depth 1.
        """
        memory = cast("Deepening | None", self._memory)
        return best_line(memory.path) if memory and (memory.use_ordering or memory.root_depth == 1) else ()
