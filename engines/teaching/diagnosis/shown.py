"""The search that showed a fault, ready to be drawn, with the node and the line at fault marked."""

from contextlib import nullcontext
from dataclasses import replace

from engines.algorithms.base import Player
from engines.algorithms.decision import Decision
from engines.inspection.description import Description, Listing
from engines.inspection.snapshot import Moment, Node, Path, Revisit, Snapshot
from engines.model.game import Position
from engines.runtime.kernels import KernelSupplier
from engines.teaching.diagnosis.result import Diagnosis
from engines.traced.search import FileSearch
from engines.traced.showing.explanations import lines_around
from engines.traced.trace import Function, Trace


class FaultySearch(FileSearch):
    """It does not run the file again, but shows the tree that the diagnosis recorded."""

    def __init__(self, found: Diagnosis, position: Position, player: Player, kernels: KernelSupplier) -> None:
        super().__init__(position, player, found.seed, kernels, nullcontext, lambda _output: None)  # type: ignore[arg-type]
        self._found, self._judged = found, Trace()
        for name, value in found.trace:
            self._judged.add_message(name, value)
        self.faulty_path: Path = tuple(
            move if visit == 1 else Revisit(move, visit) for move, visit in found.visits
        )

    def _decide(self, steps: int | None) -> Decision:
        trace = self._judged
        if trace.chosen is not None:
            return self._decision_from(trace, trace.chosen)
        # It failed. A decision must hold a move, but the tree marks none as chosen.
        return replace(self._decision_from(trace, self.position.moves[0]), line=())

    def _explain(self, description: Description, snapshot: Snapshot, node: Node) -> None:
        super()._explain(description, snapshot, node)
        if node.path == self.faulty_path:
            description.title = f"At fault: {description.title}"

    def pseudocode(self, snapshot: Snapshot, node: Node, now: Moment | None) -> Listing | None:
        found = self._found
        if now or node.path != self.faulty_path or not (found.file and found.line):
            return super().pseudocode(snapshot, node, now)
        function = Function(found.function or "", found.file, found.line - 5, found.line + 5)
        holders = (each for each in self._judged.functions if each.file == found.file)
        function = next(
            (each for each in holders if each.first_line <= found.line <= each.last_line), function
        )
        function = function._replace(first_line=max(1, function.first_line))
        return lines_around(self._judged.sources.get(found.file, ""), function, found.line)
