"""Max-n's recorded tree, for the map."""

from collections.abc import Mapping

import numpy as np

from engines.algorithms.depth_first.reading.columns import DepthFirstColumns
from engines.algorithms.depth_first.reading.reader import Subtree
from engines.algorithms.maxn.search import Payoffs
from engines.algorithms.maxn.statistics import leader
from engines.inspection.columns import NOBODY, Array, Details, read

STRENGTH = 0.7  # of every colour: payoffs have no scale to measure a lead on


class MaxNColumns(DepthFirstColumns):
    def __init__(self, top: Subtree, payoffs_by_step: Mapping[int, Payoffs]) -> None:
        super().__init__(*top)
        self._payoffs_by_step = payoffs_by_step

    def details(self, nodes: Array, parents: Array) -> Details:
        """A node has the colour of the player who gets most there."""
        sides = [self._leader_at(step) for step in read(self._tree.left, nodes).tolist()]
        return (
            super()
            .details(nodes, parents)
            ._replace(
                mover=read(self._tree.role, parents).astype(np.int64),
                side=np.array(sides, dtype=np.int64),
                strength=np.full(len(nodes), STRENGTH),
            )
        )

    def _leader_at(self, step: int) -> int:
        side = leader(self._payoffs_by_step[step]) if 0 < step <= self._record.step else None
        return NOBODY if side is None else side
