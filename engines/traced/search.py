"""One search by a file, behind the `Search` interface."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from engines.algorithms.base import Player, Search, lazy_import
from engines.algorithms.decision import Decision
from engines.algorithms.direct import snapshot_of_choice
from engines.inspection.description import Description, Listing
from engines.inspection.snapshot import Moment, Node, OpenNodes, Snapshot, Trends
from engines.inspection.statistics import Statistics
from engines.inspection.words import count_of, duration, spoken
from engines.model.game import Position, Rule
from engines.plugins.player import CHOSEN
from engines.runtime.kernels import KernelSupplier
from engines.traced.failure import FileError
from engines.traced.process import FileProcess
from engines.traced.showing.statistics import NodeCounts, Returned, finite
from engines.traced.trace import Trace

if TYPE_CHECKING:
    from engines.inspection.columns import WholeTree
    from engines.traced.showing.tree import TracedTree

# These need NumPy, which is slow to import and is not needed in a match.
_snapshot_of: Callable[..., Snapshot] = lazy_import("engines.traced.showing.reading", "snapshot_of")
_explain, _narrate, _listing, _notes_on = (
    lazy_import("engines.traced.showing.explanations", name)
    for name in ("explain", "narrate", "listing", "notes_on")
)

log = logging.getLogger(__name__)

MAX_LINES_LOGGED = 40
NO_SEARCH = Rule("the file's choice", "No search of any move was seen in its code.", lambda _position: [])
NOT_KEPT = Rule(
    "the file's choice",
    "Its tree was not kept. It is not asked again, since it may have changed.",
    lambda _position: [],
)


@dataclass(frozen=True)
class TracedDecision(Decision):
    """It holds the tree, so that looking back at a move never runs the file again."""

    tree: TracedTree | None = field(default=None, repr=False)


class FileSearch(Search):
    """`borrow` lends a process that holds the file. `on_output` is told what the file printed."""

    def __init__(
        self,
        position: Position,
        player: Player,
        seed: int,
        kernels: KernelSupplier,
        borrow: Callable[[], AbstractContextManager[FileProcess]],
        on_output: Callable[[str], None],
    ) -> None:
        super().__init__(position, player, seed, kernels)
        self._borrow, self._on_output = borrow, on_output
        self._process: FileProcess | None = None  # while it is searching
        self._tree: TracedTree | None = None
        self._rule = NOT_KEPT

    # Running

    def _decide(self, steps: int | None) -> Decision:
        trace = self._trace()
        if trace.failure:
            raise trace.failure
        assert trace.chosen is not None
        return self._decision_from(trace, trace.chosen)

    def _decision_from(self, trace: Trace, move: int) -> Decision:
        if len(trace) == 1:
            return Decision(move, (move,), seconds=trace.seconds)
        from engines.traced.showing.call_tree import CallTree  # NumPy is slow to import
        from engines.traced.showing.object_tree import ObjectTree

        tree = (ObjectTree if trace.is_mcts else CallTree)(trace, self.position)
        decision = TracedDecision(
            move,
            tree.best_line(tree.steps),
            nodes=tree.size,
            leaves=int((tree.child_count == 0).sum()),
            depth=int(tree.depth.max()),
            trials=trace.visits[0] if trace.is_mcts else None,
            seconds=trace.seconds,
            tree=tree,
        )
        self._tree = tree
        trace.clear()
        return decision

    def _trace(self) -> Trace:
        with self._borrow() as process:
            self._process = process
            try:
                summary = process.open()
                if self._stop_wanted:
                    process.kill()
                    raise FileError("time", "")
                trace = process.trace(self.position, self.seed, traced=self.keeps_trends)
            except FileError as error:
                self._show_output(process, error.output)
                if self._stop_wanted:
                    raise FileError.at(
                        "time", "it was stopped before it chose a move", str(process.spec.path)
                    ) from None
                raise
            finally:
                self._process = None
        self._show_output(process, trace.output)
        self._rule = CHOSEN if not summary.calls else NO_SEARCH if self.keeps_trends else NOT_KEPT
        return trace

    def _show_output(self, process: FileProcess, output: str) -> None:
        self._on_output(output)
        lines = output.splitlines()
        if len(lines) > MAX_LINES_LOGGED:
            lines[MAX_LINES_LOGGED:] = ["… and more"]
        for line in lines:
            log.warning("%s printed: %s", process.spec.path.name, line)

    def repeat(self, steps: int, original: Decision) -> None:
        self._tree = original.tree if isinstance(original, TracedDecision) else None
        self.decision = original

    def stop(self) -> None:
        """The file's best move so far cannot be known, so a search that is stopped fails."""
        super().stop()
        if process := self._process:
            process.kill()

    # Its tree

    @property
    def steps(self) -> int:
        return self._tree.steps if self._tree else 0

    @property
    def rule(self) -> Rule | None:
        return self._rule if self.decision and not self._tree else None

    @property
    def key_step(self) -> str:  # type: ignore[override]
        return self._tree.key_step if self._tree else ""

    @property
    def statistics(self) -> type[Statistics]:  # type: ignore[override]
        return self._tree.statistics if self._tree else Returned

    def snapshot(self, open_nodes: OpenNodes, step: int | None = None) -> Snapshot | None:
        if self.decision is None:
            return None
        if self._tree is None:
            return snapshot_of_choice(self.position, self.decision.move, open_nodes)
        return _snapshot_of(
            self._tree, open_nodes, self.steps if step is None else max(1, min(step, self.steps))
        )

    @contextmanager
    def columns(self, open_nodes: OpenNodes, step: int | None = None) -> Iterator[WholeTree | None]:
        from engines.traced.showing.reading import TracedColumns

        if self._tree and (snapshot := self.snapshot(open_nodes, step)):
            yield snapshot, TracedColumns(self._tree, open_nodes.map_root or (), snapshot.step)
        else:
            with super().columns(open_nodes, step) as whole:
                yield whole

    def next_key_step(self, step: int) -> int | None:
        return self._tree.next_key_step(step) if self._tree else None

    def trends(self) -> Trends:
        return self._tree.trends() if self._tree else {}

    # Explanations

    def _explain(self, description: Description, snapshot: Snapshot, node: Node) -> None:
        if self._tree:
            _explain(self._tree, description, node)
        else:
            move = spoken(self.position.after(self.finished.move))
            description.sentences.append(f"{self.player.title} chose {move}. {self._rule.reason}")

    def narrate(self, snapshot: Snapshot, raw: bool = False) -> Description:
        description = super().narrate(snapshot, raw)
        if self._tree and snapshot.now:
            _narrate(self._tree, description, snapshot.now, snapshot.step)
        return description

    def pseudocode(self, snapshot: Snapshot, node: Node, now: Moment | None) -> Listing | None:
        """The file's own lines, as they were when it searched."""
        listing: Listing | None = _listing(self._tree, node, now, snapshot.step) if self._tree else None
        return listing

    def reason(self) -> str:
        """The file's numbers are in units of its own, so nothing is claimed from them."""
        return ""

    def work_done(self, snapshot: Snapshot, final: bool) -> str:
        if self._tree is None:
            return "no tree was kept" if self._rule is NOT_KEPT else "no search was seen"
        decision = self.finished
        parts = [count_of(decision.nodes, "node"), decision.work, duration(decision.seconds)]
        return " · ".join(parts) if final else self._tree.trace.call

    def subtitle(self, snapshot: Snapshot, final: bool) -> str:
        return super().subtitle(snapshot, final) if self._tree else self._rule.reason

    def report(self, root: Node) -> dict[str, Any]:
        if self._tree is None:
            return {}
        chosen = root.find((root.best_visit,)) if root.best_visit is not None else None
        stats = chosen.stats if chosen and (root.stats.samples or not root.stats.has_result) else root.stats
        value, trace = finite(stats.number), self._tree.trace
        if value and trace.negates and stats is not root.stats:
            value = -value
        return {"score": value, "value": value, "call": trace.call, "printed": trace.output}

    def report_on_move(self, move: Node) -> dict[str, Any]:
        if isinstance(stats := move.stats, NodeCounts):
            return {
                "score": round(stats.mean, 2),
                "value": stats.mean,
                "wins": stats.wins,
                "visits": stats.visits,
            }
        if self._tree and not stats.has_result and (move.is_finished or self._tree.statistics is NodeCounts):
            return {"score": None, "value": None, "bound": None}
        return super().report_on_move(move)

    def report_lines(self, root: Node) -> list[str]:
        if self._tree is None:
            return []
        return [f"Called as {self._tree.trace.call}", *_notes_on(self._tree), *super().report_lines(root)]

    def text_tree_key(self, root: Node) -> str:
        return "* is the best line. The numbers are the code's own." if self._tree else "* is the choice."
