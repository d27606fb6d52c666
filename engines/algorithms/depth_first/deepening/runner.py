"""Runs iterative deepening against the clock. Each depth leaves a tree of its own."""

import threading
from dataclasses import replace
from functools import partial
from math import inf
from time import perf_counter
from typing import Any

from engines.algorithms.base import Player
from engines.algorithms.decision import Decision
from engines.algorithms.depth_first.deepening.best_lines import MAX_LINES, ranked_lines
from engines.algorithms.depth_first.deepening.memory import Deepening, allows_gambles
from engines.algorithms.depth_first.deepening.search import deepen, is_nearest_end, search_to_depth
from engines.algorithms.depth_first.deepening.table import SLOTS
from engines.algorithms.depth_first.deepening.techniques import TECHNIQUES
from engines.algorithms.depth_first.nodes import DepthFirst
from engines.algorithms.depth_first.path import best_line
from engines.algorithms.depth_first.reading.reader import TreeReader
from engines.algorithms.depth_first.recorder import CAPACITY, ROOT, TOP_LEVELS
from engines.algorithms.depth_first.runner import DepthFirstSearch
from engines.algorithms.depth_first.statistics import DepthReport, stats_of
from engines.inspection.best_lines import BestLine
from engines.inspection.description import Description
from engines.inspection.score import Bound, Score
from engines.inspection.snapshot import Node, OpenNodes, Snapshot
from engines.inspection.statistics import ScoreStatistics
from engines.model.game import Position
from engines.runtime.kernels import Kernel, KernelSupplier
from engines.system.background import Task

GRACE_SECONDS = 0.1  # depth 1 may overrun by this much, since a move with no search is a blunder


def as_far_as_known(score: Score, depth: int) -> Score:
    """A win that was proven past the depth is certain, but it is only a bound if a quicker one may exist."""
    if score.proven and score.estimated and not is_nearest_end(score.value, depth):
        return replace(score, bound=Bound.LOWER if score.value > 0 else Bound.UPPER)
    return score


class DeepeningSearch(DepthFirstSearch):
    algorithm = search_to_depth
    has_window = can_reveal = starts_small = True
    has_fixed_depth = False
    key_step = "cut"
    table_slots = SLOTS
    share_of_room = 1 / 5  # of what is left, for each depth, since nobody knows how many more will come

    def __init__(
        self,
        position: Position,
        player: Player,
        seed: int,
        kernels: KernelSupplier,
        most_depth: int | None = None,
    ) -> None:
        super().__init__(position, player, seed, kernels)
        self._roots = []
        self._reports: list[DepthReport] = []
        self._most_depth: int = most_depth or player.settings["depth"]
        self._lines_wanted: int = player.settings["lines"] or MAX_LINES
        self._is_timed = False
        self._has_answer = threading.Event()

    def _new_memory(self, kernel: Kernel) -> DepthFirst:
        return self._set_up(kernel.new(Deepening))

    def _set_up(self, memory: Deepening) -> Deepening:
        settings = self.player.settings
        for option, _ in TECHNIQUES:
            setattr(memory, f"use_{option.name}", settings.get(option.name) == "on")
        memory.ordering.counts_replies = memory.use_replies
        memory.is_gambling = allows_gambles(memory)
        memory.clear_lead = self.evaluation.clear_lead
        memory.table.slots = self.table_slots
        if self._lines_wanted > 1:
            memory.table.is_strict, memory.history.game_has_repeated = True, self._game_has_repeated
        return memory

    @property
    def _game_has_repeated(self) -> bool:
        keys = [*self.position.earlier_keys(), self.position.key]
        return len(set(keys)) < len(keys)

    def _search_root(self, kernel: Kernel, memory: Deepening, roots: list[int], depth: int) -> float:
        recorder, root_row = memory.recorder, 1 + len(self.position.moves)
        spare = CAPACITY - recorder.tree.size - root_row * (self._most_depth - depth + 1)
        room = max(0, int(spare * self.share_of_room))
        recorder.room_ends = recorder.tree.size + root_row + room
        recorder.room_per_top_level = room // (2 * TOP_LEVELS)
        recorder.node[0] = recorder.tree.size
        recorder.tree.size += 1
        roots.append(recorder.node[0])
        memory.lines.wanted = self._lines_wanted
        return float(self._run_from_root(kernel, memory, depth, -inf, inf))

    def _search_again(self, kernel: Kernel, memory: Deepening) -> None:  # type: ignore[override]
        for _ in deepen(memory, partial(self._search_root, kernel, memory, []), self._most_depth):
            pass

    def _search(self, kernel: Kernel, memory: Deepening) -> None:  # type: ignore[override]
        seconds = self.player.time_limit if self._is_timed else None
        timer = Task(self._time_is_up, "time limit", delay=seconds) if seconds else None
        try:
            started = last = perf_counter()
            for depth in deepen(
                memory, partial(self._search_root, kernel, memory, self._roots), self._most_depth
            ):
                now = perf_counter()
                self._reports.append(self._report(memory, depth, now - last))
                self._has_answer.set()
                last = now
                if seconds and now - started >= seconds:  # the timer's thread may be slow to get its turn
                    self._halt()
        finally:
            if timer:
                timer.cancel()

    def _time_is_up(self) -> None:
        self._has_answer.wait(GRACE_SECONDS)
        self._halt()

    def _report(self, memory: Deepening, depth: int, seconds: float) -> DepthReport:
        line = best_line(memory.path)
        score = as_far_as_known(self._record(memory, memory.counters.steps).score(self._roots[-1]), depth)
        nodes = memory.counters.nodes - sum(report.nodes for report in self._reports)
        move_name, counters = self.position.after(line[0]).last_move_name, memory.counters
        lines = self._lines_found(memory)
        return DepthReport(
            depth, counters.steps, line, move_name, score, nodes, seconds, self._deepest, lines
        )

    def _lines_found(self, memory: Deepening) -> tuple[BestLine, ...]:
        """At the depth that has just been finished. Each has the score that its first move's card shows."""
        record = self._record(memory, memory.counters.steps)
        children = {record.tree.move[child]: child for child in record.children(self._roots[-1])}
        found = [line for _, line in ranked_lines(memory.lines)] or [best_line(memory.path)]
        return tuple(BestLine(line, ScoreStatistics(record.score(children[line[0]]))) for line in found)

    def _decide(self, steps: int | None) -> Decision:
        self._is_timed = steps is None
        decision = super()._decide(steps)
        return replace(
            decision,
            depth=len(self._reports),
            depths=tuple(self._reports),
            lines=self._reports[-1].lines if self._reports else (),
            stopped_early=decision.stopped_early and self._stop_wanted,
        )

    @property
    def reached_own_limit(self) -> bool:
        return bool(self.finished.depth == self.player.settings["depth"])

    def extent(self) -> tuple[int, int] | None:
        if not self._reports:
            return super().extent()
        last = self._reports[-1]
        # Rolls add levels to the depth. So does quiescence, but on too few lines to count.
        return last.nodes, last.deepest if self.position.game.has_dice else min(last.depth, last.deepest)

    def best_lines(self, step: int | None = None) -> tuple[BestLine, ...]:
        """Those of the last depth that was finished, since the one in progress has seen only some moves."""
        reports = [report for report in self._reports if step is None or report.last_step <= step]
        return reports[-1].lines if reports else ()

    def report(self, root: Node) -> dict[str, Any]:
        return {"lines": [line.as_json(self.position) for line in self.finished.lines]}

    def report_on_move(self, move: Node) -> dict[str, Any]:
        line = next((line.moves for line in self.finished.lines if line.moves[0] == move.move), None)
        return super().report_on_move(move) | ({"line": self.position.name_line(line)} if line else {})

    def _explain(self, description: Description, snapshot: Snapshot, node: Node) -> None:
        super()._explain(description, snapshot, node)
        if self._lines_wanted == 1 or node.path:
            return
        if self._lines_wanted >= len(self.position.moves):
            words = "Every move is wanted with its exact score, so each is searched with an open window."
        else:
            wanted = f"The best {self._lines_wanted} moves are wanted with exact scores"
            words = f"{wanted}, so a move is cut short only if it cannot beat the last of them."
        description.sentences.append(words)

    def _read(self, memory: DepthFirst, open_nodes: OpenNodes, step: int) -> Snapshot:
        reports = tuple(report for report in self._reports if report.last_step <= step)
        is_end = self._finished and step == self.steps
        if reports and (is_end or reports[-1].last_step == step or len(reports) >= len(self._roots)):
            depth, line = len(reports), reports[-1].line
        else:
            depth, line = len(reports) + 1, None
        root = self._roots[depth - 1] if reports else ROOT  # which is there even before the search begins
        reader = TreeReader(open_nodes, depth, self.has_window, self._rerun, self._lines_wanted)
        snapshot = reader.snapshot(self.position, self._record(memory, step), root, line)
        if line is not None:
            stats = replace(stats_of(snapshot.root), score=reports[-1].score)
            snapshot = replace(snapshot, root=replace(snapshot.root, stats=stats))
        return replace(snapshot, depth=depth, depths=reports)
