"""Runs the solver as a player, and reads the tree that it recorded."""

import logging
from dataclasses import replace
from functools import cache, reduce
from typing import Any

from engines.algorithms.base import Player
from engines.algorithms.decision import Decision
from engines.algorithms.depth_first.explanations.totals import Totals
from engines.algorithms.depth_first.nodes import DepthFirst
from engines.algorithms.depth_first.reading.reader import TreeReader
from engines.algorithms.depth_first.reading.record import Record
from engines.algorithms.depth_first.recorder import CAPACITY, FROM_TABLE, ROOM_PER_TOP_LEVEL, ROOT
from engines.algorithms.depth_first.runner import DepthFirstSearch
from engines.algorithms.solver import explanations, nodes
from engines.algorithms.solver.nodes import Solver
from engines.algorithms.solver.results import BEYOND_SOLVER, most_steps
from engines.algorithms.solver.root import (
    NO_LIMIT,
    empty_count,
    likeliest_first,
    new_solver,
    perfect_line,
    solve_moves,
    source_for,
)
from engines.algorithms.solver.statistics import Shortcut, SolverStatistics, solver_stats
from engines.inspection.best_lines import BestLine
from engines.inspection.description import Description, Listing
from engines.inspection.snapshot import Line, Moment, Node, OpenNodes, Path, Snapshot, Trends
from engines.inspection.words import count_of, max_side
from engines.model.evaluation import NO_EVALUATION, Evaluation
from engines.model.game import Position
from engines.runtime.kernels import Kernel, KernelSupplier, Source

log = logging.getLogger(__name__)

SHORTCUTS = {
    FROM_TABLE: Shortcut.TABLE,
    nodes.FROM_BOOK: Shortcut.BOOK,
    nodes.NO_SAFE_MOVE: Shortcut.NO_SAFE_MOVE,
    nodes.TOO_SOON: Shortcut.TOO_SOON,
    nodes.PROVEN_BY_GAME: Shortcut.PROVEN_BY_GAME,
    nodes.ENDS_AT_ONCE: Shortcut.ENDS_AT_ONCE,
}
EXACT_PLIES = 2  # the root and its moves get exact scores, and the nodes below them only bounds
UNCOMPILED_LINE_STEPS = 20_000


class SolverReader(TreeReader):
    def _node(
        self, record: Record, node: int, position: Position, path: Path, depth: int, leads: bool
    ) -> Node:
        read = super()._node(record, node, position, path, depth, leads)
        if not record.has_entered(node):
            return read
        usual: Any = read.stats
        stats = SolverStatistics(
            usual.score,
            usual.best_score,
            window=usual.window if len(path) >= EXACT_PLIES else None,
            cut=usual.cut,
            mark=usual.mark,
            ply=len(path),
            shortcut=SHORTCUTS.get(record.tree.mark[node]),
        )
        return replace(read, stats=stats)


class SolverSearch(DepthFirstSearch):
    statistics = SolverStatistics
    key_step = "cut"
    has_window = True

    def __init__(self, position: Position, player: Player, seed: int, kernels: KernelSupplier) -> None:
        super().__init__(position, player, seed, kernels)
        self._scores: dict[int, int] = {}  # of the moves that have been solved
        self._line: Line = ()
        self._line_search: Solver | None = None
        self._gave_up = False

    @classmethod
    def source(cls, player: Player) -> Source:
        return source_for(player.game)

    @property
    def evaluation(self) -> Evaluation:
        return NO_EVALUATION

    # Running

    def _new_memory(self, kernel: Kernel) -> DepthFirst:
        memory = new_solver(kernel, self.position)
        recorder, memory.is_recording = memory.recorder, True
        recorder.tree.size, recorder.room_ends, recorder.room_per_top_level = 1, CAPACITY, ROOM_PER_TOP_LEVEL
        return memory

    def _prepare(self, kernel: Kernel, position: Position, step_limit: int, focus: Path = ()) -> DepthFirst:
        limit = most_steps(kernel, position) if step_limit == NO_LIMIT else step_limit
        return super()._prepare(kernel, position, limit, focus)

    def _search_again(self, kernel: Kernel, memory: Solver) -> None:  # type: ignore[override]
        for _ in solve_moves(kernel, memory, self.position):
            pass

    def _search(self, kernel: Kernel, memory: Solver) -> None:  # type: ignore[override]
        self._scores.update(solve_moves(kernel, memory, self.position))
        counters = memory.counters
        nodes_at_ply = list(filter(None, counters.nodes_at_ply))
        self._totals[ROOT] = Totals(counters.steps, nodes_at_ply, counters.moves_listed)
        if counters.stopped:
            self._line = (self._best_guess(),)
        else:
            self._line = self._perfect_line(kernel, self._record(memory, counters.steps))

    def _perfect_line(self, kernel: Kernel, record: Record) -> Line:
        """The tree proves the best move and the best reply. The rest takes a further, smaller search."""
        line = record.line_so_far(ROOT)[:EXACT_PLIES]
        if not self.keeps_trends:  # nobody is watching
            return line
        position = reduce(Position.after, line, self.position)
        self._line_search = search = new_solver(kernel, position)
        if not kernel.compiled:
            search.counters.step_limit = UNCOMPILED_LINE_STEPS
        if self._stop_wanted:
            self._halt()
        line += tuple(perfect_line(kernel, search, position, self._scores[line[0]] * (-1) ** len(line)))
        self._line_search = None
        return line

    def _best_guess(self) -> int:
        """For a search that was stopped: a win at once, a move proven not to lose, or a likely one."""
        position, scores = self.position, self._scores

        def rank(move: int) -> tuple[bool, float]:
            after = position.after(move)
            loses_at_once = any(after.after(reply).winner == after.to_move for reply in after.moves)
            # A move that was not solved counts as worse than a draw, and better than a loss.
            return after.winner == position.to_move, -99 if loses_at_once else scores.get(move, -0.5)

        return max(likeliest_first(position), key=rank)

    def _decide(self, steps: int | None) -> Decision:
        decision = super()._decide(steps)
        self._gave_up = steps is None and decision.stopped_early and not self._stop_wanted
        if self._gave_up:
            _warn_once()
        is_guess = decision.stopped_early and self._scores.get(decision.move) != max(
            self._scores.values(), default=0
        )
        return replace(decision, score=None) if is_guess else decision

    def _halt(self) -> None:
        super()._halt()
        if (search := self._line_search) is not None:
            search.counters.step_limit = 0

    @property
    def uncounted_work(self) -> str:
        return "following the best line to the end"

    # Its tree

    def _read(self, memory: DepthFirst, open_nodes: OpenNodes, step: int) -> Snapshot:
        record = self._record(memory, step)
        is_end = self._finished and step == self.steps
        line = self._line if is_end else record.line_so_far(ROOT)[:EXACT_PLIES]
        reader = SolverReader(open_nodes, empty_count(self.position), self.has_window, self._rerun)
        return replace(reader.snapshot(self.position, record, ROOT, line[:EXACT_PLIES]), line=line)

    def best_lines(self, step: int | None = None) -> tuple[BestLine, ...]:
        """Below a reply the tree holds only bounds, which do not show what perfect play is."""
        return tuple(
            line if line.moves == self._line else replace(line, moves=line.moves[:EXACT_PLIES])
            for line in super().best_lines(step)
        )

    def trends(self) -> Trends:
        return {}

    # Explanations

    def _explain(self, description: Description, snapshot: Snapshot, node: Node) -> None:
        explanations.explain_node(description, self, snapshot, node)

    def narrate(self, snapshot: Snapshot, raw: bool = False) -> Description:
        return explanations.narrate_step(self, snapshot)

    def pseudocode(self, snapshot: Snapshot, node: Node, now: Moment | None) -> Listing:
        return explanations.listing(snapshot, node, now)

    def reason(self) -> str:
        if not self.finished.stopped_early:
            return super().reason()
        solved = f"{len(self._scores)} of the {count_of(len(self.position.moves), 'move')}"
        cause = f"{BEYOND_SOLVER.capitalize()}: it gave up" if self._gave_up else "The solver was stopped"
        return f"{cause} after solving {solved}, so this move may not be the best."

    def map_heading(self, snapshot: Snapshot, final: bool, by_work: bool) -> tuple[str, str]:
        fact, key = super().map_heading(snapshot, final, by_work)
        if snapshot.root.is_finished:
            return explanations.verdict(snapshot.root), key
        return fact, key

    def ratings(self, root: Node, raw: bool) -> dict[Node, tuple[str, float | None]]:
        """A square of the board has room for "win 41", and no more."""
        usual = super().ratings(root, raw)
        return {move: (text.replace(" in", ""), height) for move, (text, height) in usual.items()}

    @property
    def text_for_chart(self) -> str:
        return self._key

    def text_tree_key(self, root: Node) -> str:
        return f"* is the best line. {self._key} ≤ and ≥ mark bounds."

    @property
    def _key(self) -> str:
        return f"Results are for {max_side(self)}, with perfect play by both sides, in plies from the root."

    def report(self, root: Node) -> dict[str, Any]:
        return {"solved": root.is_finished}

    def report_on_move(self, move: Node) -> dict[str, Any]:
        stats = solver_stats(move)
        if not (move.is_finished and (score := stats.score)):
            return {"score": None, "value": None, "bound": "unsolved", "win_in": None}
        plies = stats.plies_from_root(score)
        win_in = (plies if score.value > 0 else -plies) if score.proven else None
        return super().report_on_move(move) | {"win_in": win_in}


@cache
def _warn_once() -> None:
    log.warning("Some positions are beyond the solver while it runs uncompiled, so it may make mistakes.")
