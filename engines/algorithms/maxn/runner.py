"""Runs max-n, and reads the payoffs that it recorded."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from engines.algorithms.base import Player
from engines.algorithms.depth_first.explanations.cuts import explain_unsearched
from engines.algorithms.depth_first.explanations.pseudocode import CodeLine
from engines.algorithms.depth_first.nodes import DepthFirst
from engines.algorithms.depth_first.reading.reader import Subtree, TreeReader
from engines.algorithms.depth_first.reading.record import Record
from engines.algorithms.depth_first.recorder import ROOT
from engines.algorithms.depth_first.runner import DepthFirstSearch
from engines.algorithms.depth_first.statistics import Cut, Phase
from engines.algorithms.maxn.explanations import code_lines, effect_on, explain_payoffs
from engines.algorithms.maxn.search import MaxN, PayoffsByStep, maxn
from engines.algorithms.maxn.statistics import PayoffStatistics
from engines.inspection.description import Description
from engines.inspection.snapshot import Node, OpenNodes, Path, Snapshot, Trends
from engines.inspection.statistics import NO_STATISTICS, Statistics
from engines.inspection.words import listed, spoken_node
from engines.model.game import Position
from engines.rules import CHANCE, FIRST
from engines.runtime.kernels import Kernel, KernelSupplier, plain_kernel

if TYPE_CHECKING:
    from engines.algorithms.depth_first.reading.columns import DepthFirstColumns


@dataclass
class PayoffReader(TreeReader):
    payoffs_by_step: PayoffsByStep = field(default_factory=PayoffsByStep)

    def _statistics(
        self, record: Record, node: int, position: Position, path: Path, best: int | None, cut: Cut | None
    ) -> Statistics:
        source = node if record.has_left(node) else best
        if source is None:
            return NO_STATISTICS
        chooser = position.previous if position.previous and record.tree.ply[node] else position
        return PayoffStatistics(self.payoffs_by_step[record.tree.left[source]], chooser.to_move)


class MaxNSearch(DepthFirstSearch):
    algorithm = maxn
    statistics = PayoffStatistics

    def __init__(self, position: Position, player: Player, seed: int, kernels: KernelSupplier) -> None:
        super().__init__(position, player, seed, plain_kernel)
        # A search that is run again takes the same steps, so it adds to the same payoffs.
        self._payoffs_by_step = PayoffsByStep()

    def role_at(self, position: Position) -> str:
        """Every player maximises, but a tree of plain numbers keeps its MIN."""
        return super().role_at(position) if self._has_plain_numbers or position.to_move == CHANCE else "MAX"

    def _new_memory(self, kernel: Kernel) -> DepthFirst:
        memory = kernel.new(MaxN)
        memory.payoffs_by_step = self._payoffs_by_step
        return memory

    def _reader(self, open_nodes: OpenNodes) -> TreeReader:
        depth = self.player.settings["depth"]
        return PayoffReader(open_nodes, depth, False, self._rerun, payoffs_by_step=self._payoffs_by_step)

    def _columns_below(self, top: Subtree) -> "DepthFirstColumns":
        from engines.algorithms.maxn.columns import MaxNColumns  # NumPy is slow to load

        return MaxNColumns(top, self._payoffs_by_step)

    def trends(self) -> Trends:
        trends: Trends = {move: [] for move in self.position.moves}
        if self._memory is not None:
            record = self._record(self._memory, self.steps)
            for child in filter(record.has_left, record.children(ROOT)):
                step = record.tree.left[child]
                result = PayoffStatistics(self._payoffs_by_step[step], self.position.to_move)
                trends[record.tree.move[child]].append((step, result))
        return trends

    def _code_lines(self) -> list[CodeLine]:
        return code_lines(self)

    def _explain(self, description: Description, snapshot: Snapshot, node: Node) -> None:
        if node.is_unsearched:
            explain_unsearched(description, self, snapshot, node)
        else:
            explain_payoffs(description, node)

    def narrate(self, snapshot: Snapshot, raw: bool = False) -> Description:
        now = snapshot.now
        if now is None or now.is_deeper or now.phase is Phase.ENTER:
            return super().narrate(snapshot, raw)
        description, node = Description("", raw=raw), snapshot.root.nearest(now.path)
        explain_payoffs(description, node)
        description.title, description.facts = f"Leave {spoken_node(node)} with {node.stats.headline()}", []
        if parent := snapshot.parent_of(node):
            description.sentences.append(effect_on(self, parent, node))
        return description

    def reason(self) -> str:
        snapshot, description = self.snapshot(OpenNodes()), Description("")
        if snapshot and snapshot.root.is_finished and not self.position.game.textbook_style:
            explain_payoffs(description, snapshot.root)
        return description.text

    def text_tree_key(self, root: Node) -> str:
        return f"* is the best line. Payoffs are for {listed(self.position.sides)}, in that order."

    def report(self, root: Node) -> dict[str, Any]:
        known = self._as_json(root)
        return {key: known.get(key) for key in ("score", "value", "payoffs")}

    def report_on_move(self, move: Node) -> dict[str, Any]:
        if not move.is_finished:
            return {"score": None, "value": None, "bound": "pruned", "payoffs": None}
        return self._as_json(move)

    @property
    def _has_plain_numbers(self) -> bool:
        return self.position.game.has_payoffs and not self.position.separate_payoffs

    def _as_json(self, node: Node) -> dict[str, Any]:
        """A tree's plain numbers are always MAX's, whoever chooses."""
        known = node.stats.as_json()
        if self._has_plain_numbers and "payoffs" in known:
            return known | dict.fromkeys(("score", "value"), known["payoffs"][FIRST])
        return known
