"""Runs minimax, negamax or alpha-beta, and keeps what it recorded."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, reduce
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING, Any, ClassVar

from engines.algorithms.base import Player, Search, load_history
from engines.algorithms.decision import Decision
from engines.algorithms.depth_first.alphabeta import (
    BEST_FIRST,
    NATURAL_ORDER,
    RANDOM_ORDER,
    STATIC_ORDER,
    AlphaBeta,
    alphabeta,
)
from engines.algorithms.depth_first.explanations.pseudocode import (
    CodeLine,
    listing_of,
    minimax_lines,
    negamax_lines,
)
from engines.algorithms.depth_first.explanations.steps import narrate_step
from engines.algorithms.depth_first.explanations.totals import (
    STOPPED_HEADING,
    Totals,
    count_unpruned,
    heading_of,
)
from engines.algorithms.depth_first.explanations.values import explain_node
from engines.algorithms.depth_first.minimax import minimax
from engines.algorithms.depth_first.negamax import negamax
from engines.algorithms.depth_first.nodes import DepthFirst
from engines.algorithms.depth_first.path import best_line
from engines.algorithms.depth_first.reading.reader import Branch, DepthFirstSnapshot, Subtree, TreeReader
from engines.algorithms.depth_first.reading.record import Record
from engines.algorithms.depth_first.recorder import CAPACITY, ROOM_PER_TOP_LEVEL, ROOT, Tree
from engines.algorithms.depth_first.statistics import DepthFirstStatistics, stats_of
from engines.inspection.best_lines import BestLine, best_moves
from engines.inspection.description import Description, Listing
from engines.inspection.snapshot import Moment, Node, OpenNodes, Path, Snapshot, Trends, moves_along
from engines.inspection.statistics import Statistics
from engines.model.evaluation import Evaluation
from engines.model.game import Position
from engines.random_numbers import seed_generator
from engines.runtime.kernels import Kernel, KernelSupplier, Source
from engines.structs import trimmed_copy

if TYPE_CHECKING:
    from engines.algorithms.depth_first.reading.columns import DepthFirstColumns
    from engines.inspection.columns import WholeTree

NO_LIMIT = 2**62
STEPS_TO_REVEAL = 2_000_000  # a pruned branch gets this many, or as many as the whole search took
ORDERS = {"natural": NATURAL_ORDER, "best": BEST_FIRST, "random": RANDOM_ORDER, "static": STATIC_ORDER}


@dataclass
class _Rerun:
    tree: Tree
    root: int
    used: bool = True


class DepthFirstSearch(Search):
    algorithm: ClassVar[Callable[..., Any]]
    has_window: ClassVar[bool] = False
    has_fixed_depth: ClassVar[bool] = True
    statistics: ClassVar[type[Statistics]] = DepthFirstStatistics

    def __init__(self, position: Position, player: Player, seed: int, kernels: KernelSupplier) -> None:
        super().__init__(position, player, seed, kernels)
        self._memory: DepthFirst | None = None
        self._finished = self._abandoned = False
        self._reruns: dict[tuple[Branch | None, Path, int], _Rerun] = {}
        self._roots = [ROOT]
        self._totals: dict[int, Totals] = {}  # by root, once its search has ended
        self._rerunning: DepthFirst | None = None

    @classmethod
    def source(cls, player: Player) -> Source:
        return Source(cls.algorithm, player.binding)

    @property
    def evaluation(self) -> Evaluation:
        return self.player.evaluation

    def _new_memory(self, kernel: Kernel) -> DepthFirst:
        return kernel.new(DepthFirst)

    def _search(self, kernel: Kernel, memory: DepthFirst) -> None:
        self._search_to(kernel, memory, self.player.settings["depth"])

    def _search_to(self, kernel: Kernel, memory: DepthFirst, depth: int) -> None:
        recorder = memory.recorder
        recorder.tree.size, recorder.room_ends, recorder.room_per_top_level = 1, CAPACITY, ROOM_PER_TOP_LEVEL
        window = (-inf, inf) if self.has_window else ()
        self._run_from_root(kernel, memory, depth, *window)

    def _run_from_root(self, kernel: Kernel, memory: DepthFirst, depth: int, *window: float) -> Any:
        counters = memory.counters
        counters.nodes_at_ply[:], counters.moves_listed = [0] * len(counters.nodes_at_ply), 0
        value = kernel.run(memory, 0, depth, *window)
        if memory is self._memory:
            nodes = list(filter(None, counters.nodes_at_ply))
            self._totals[memory.recorder.node[0]] = Totals(counters.steps, nodes, counters.moves_listed)
        return value

    def _search_again(self, kernel: Kernel, memory: DepthFirst) -> None:
        """Like `_search`, but leaving no trace outside `memory`."""
        self._search(kernel, memory)

    def _prepare(self, kernel: Kernel, position: Position, step_limit: int, focus: Path = ()) -> DepthFirst:
        memory = self._new_memory(kernel)
        memory.max_player = self.position.max_player
        seed_generator(memory.generator, self.seed)
        load_history(memory.path.history, position)
        memory.path.states[0][:] = position.state
        recorder = memory.recorder
        memory.counters.step_limit, recorder.focus_length = step_limit, len(focus)
        recorder.focus[: len(focus)] = moves_along(focus)
        return memory

    def _decide(self, steps: int | None) -> Decision:
        kernel = self._kernels(self.source(self.player))
        self.is_uncompiled = not kernel.compiled
        self._memory = memory = self._prepare(kernel, self.position, NO_LIMIT if steps is None else steps)
        if self._stop_wanted:
            self.stop()
        started = perf_counter()
        self._search(kernel, memory)
        seconds = perf_counter() - started
        self._finished = True

        snapshot = self._read(memory, OpenNodes(line_levels=0), self.steps)
        # Stopped before any move was searched to the end, there is no reason to prefer another.
        line = snapshot.line or self.position.moves[:1]
        return Decision(
            move=line[0],
            line=line,
            score=stats_of(snapshot.root).score,
            nodes=memory.counters.nodes,
            leaves=memory.counters.leaves,
            depth=self._deepest,
            seconds=seconds,
            compiled=kernel.compiled,
            stopped_early=memory.counters.stopped,
        )

    def stop(self) -> None:
        super().stop()
        self._halt()

    def _halt(self) -> None:
        if self._memory is not None:
            self._memory.counters.step_limit = 1  # the root is always entered

    def abandon(self) -> None:
        self.stop()
        self._abandoned = True
        if (memory := self._rerunning) is not None:
            memory.counters.step_limit = 0

    @property
    def steps(self) -> int:
        if self._memory is None:
            return 0
        # While the search runs, its latest step may be only partly written down.
        return max(0, self._memory.counters.steps - (not self._finished))

    @property
    def footprint(self) -> int:
        return 0 if self._memory is None else self._memory.recorder.tree.size

    def snapshot(self, open_nodes: OpenNodes, step: int | None = None) -> Snapshot | None:
        if self._memory is None:
            return None
        self._abandoned = False
        for rerun in self._reruns.values():
            rerun.used = False
        snapshot = self._read(self._memory, open_nodes, self.steps if step is None else min(step, self.steps))
        self._reruns = {key: rerun for key, rerun in self._reruns.items() if rerun.used}
        if self._abandoned:
            self._reruns = {}
            return None
        return snapshot

    @contextmanager
    def columns(self, open_nodes: OpenNodes, step: int | None = None) -> Iterator["WholeTree | None"]:
        snapshot = self.snapshot(open_nodes, step)
        if not isinstance(snapshot, DepthFirstSnapshot):
            yield None
            return
        columns = self._columns_below(snapshot.mapped)
        columns.may_be_sparse = self.has_window and not self.position.game.textbook_style
        columns.is_well_ordered = not self.has_fixed_depth
        if not columns.path and (totals := self._totals_at(snapshot)):
            columns.use_totals(totals.nodes_at_ply, self._unpruned if snapshot.root.is_finished else None)
        yield snapshot, columns

    def _columns_below(self, top: Subtree) -> "DepthFirstColumns":
        from engines.algorithms.depth_first.reading.columns import DepthFirstColumns  # NumPy is slow to load

        return DepthFirstColumns(*top)

    def map_heading(self, snapshot: Snapshot, final: bool, by_work: bool) -> tuple[str, str]:
        if final and not snapshot.root.is_finished:
            return STOPPED_HEADING
        totals = self._totals_at(snapshot) if snapshot.root.is_finished else None
        return heading_of(snapshot, totals, self._unpruned if totals else None, self.can_reveal, by_work)

    @property
    def _deepest(self) -> int:
        """The deepest ply that has been reached from any root."""
        return max([0, *(len(totals.nodes_at_ply) - 1 for totals in self._totals.values())])

    def _totals_at(self, snapshot: Snapshot) -> Totals | None:
        root = self._roots[snapshot.depth - 1] if snapshot.depth and self._roots else ROOT
        totals = self._totals.get(root)
        return totals if totals and totals.last_step <= snapshot.step else None

    @cached_property
    def _unpruned(self) -> list[int] | None:
        """The nodes at each ply of minimax's tree, where there is one to compare with and it is small."""
        is_comparable = self.can_reveal and self.has_fixed_depth
        return count_unpruned(self.position, self.player.settings["depth"]) if is_comparable else None

    def next_key_step(self, step: int) -> int | None:
        if self._memory is None:
            return None
        record = self._record(self._memory, self.steps)
        return next(filter(None, (record.first_cut_after(step, root) for root in self._roots)), None)

    def trends(self) -> Trends:
        trends: Trends = {move: [] for move in self.position.moves}
        if self._memory is None:
            return trends
        record = self._record(self._memory, self.steps)
        for root in filter(record.has_entered, self._roots):
            for child in record.children(root):
                move = record.tree.move[child]
                if not self.starts_small:  # of each depth of a deepening search, the last score is enough
                    scores = record.scores_on_the_way(child, self.position.after(move))
                    trends[move] += [(step, DepthFirstStatistics(score)) for step, score in scores]
                if record.has_left(child) and not record.tree.next_visit[child]:
                    trends[move].append((record.tree.left[child], DepthFirstStatistics(record.score(child))))
        return trends

    def best_lines(self, step: int | None = None) -> tuple[BestLine, ...]:
        """Read from the record, since opening a node that was not recorded would run the search again."""
        if self._memory is None:
            return ()
        snapshot = self._read(
            self._memory, OpenNodes(), self.steps if step is None else min(step, self.steps)
        )
        if not isinstance(snapshot, DepthFirstSnapshot):
            return super().best_lines(step)
        record, root = snapshot.mapped.record, snapshot.mapped.node
        below = {visit: child for child, visit in record.visits(root).items()}
        lines = []
        for move in best_moves(snapshot.root):
            is_best = snapshot.line[:1] == (move.move,)
            moves = snapshot.line if is_best else (move.move, *record.line_so_far(below[move.path[-1]]))
            lines.append(BestLine(moves, move.stats))
        return tuple(lines)

    def _explain(self, description: Description, snapshot: Snapshot, node: Node) -> None:
        explain_node(description, self, snapshot, node)

    def narrate(self, snapshot: Snapshot, raw: bool = False) -> Description:
        description = Description("", raw=raw)
        narrate_step(description, self, snapshot)
        return description

    def pseudocode(self, snapshot: Snapshot, node: Node, now: Moment | None) -> Listing:
        return listing_of(self._code_lines(), self, snapshot, node, now)

    def _code_lines(self) -> list[CodeLine]:
        return minimax_lines(self, prunes=self.has_window)

    def _read(self, memory: DepthFirst, open_nodes: OpenNodes, step: int) -> Snapshot:
        line = None
        if self._finished and step == self.steps and not memory.counters.stopped:
            line = best_line(memory.path)
        return self._reader(open_nodes).snapshot(self.position, self._record(memory, step), ROOT, line)

    def _reader(self, open_nodes: OpenNodes) -> TreeReader:
        return TreeReader(open_nodes, self.player.settings["depth"], self.has_window, self._rerun)

    def _record(self, memory: DepthFirst, step: int) -> Record:
        return Record(memory.recorder.tree, step, self.evaluation, self.position.max_player)

    def _rerun(self, branch: Branch | None, focus: Path, until: int) -> tuple[Tree, int]:
        """With a focus, only the path to it and the levels just below it are recorded."""
        key = (branch, focus, until)
        if key not in self._reruns:
            kernel = self._kernels(self.source(self.player))
            position = reduce(Position.after, moves_along(branch.path) if branch else (), self.position)
            most_steps = max(self.steps, STEPS_TO_REVEAL if kernel.compiled else STEPS_TO_REVEAL // 50)
            self._rerunning = memory = self._prepare(kernel, position, min(until, most_steps), focus)
            if self._abandoned:
                memory.counters.step_limit = 0
            if branch:
                self._search_to(kernel, memory, branch.depth)
            else:
                self._search_again(kernel, memory)
            tree, self._rerunning = memory.recorder.tree, None
            self._reruns[key] = _Rerun(trimmed_copy(Tree, tree, max(1, tree.size)), memory.recorder.node[0])
        rerun = self._reruns[key]
        rerun.used = True
        return rerun.tree, rerun.root


class MinimaxSearch(DepthFirstSearch):
    algorithm = minimax


class NegamaxSearch(DepthFirstSearch):
    algorithm = negamax
    key_step = "shortcut"
    can_reveal = True

    def _code_lines(self) -> list[CodeLine]:
        return negamax_lines(self)


class AlphaBetaSearch(DepthFirstSearch):
    algorithm = alphabeta
    key_step = "cut"
    has_window = can_reveal = True

    @property
    def uncounted_work(self) -> str:
        return "finding the best order" if self.player.settings["order"] == "best" else ""

    def _new_memory(self, kernel: Kernel) -> DepthFirst:
        memory, settings = kernel.new(AlphaBeta), self.player.settings
        memory.order = ORDERS[settings["order"]]
        memory.prune_on_equality = settings["equality"] == "prune"
        memory.fail_hard = settings["fail"] == "hard"
        return memory
