"""Runs Monte Carlo tree search in batches of trials, and reads its tree between them."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from engines.algorithms.base import Player
from engines.algorithms.decision import Decision
from engines.algorithms.direct import ONLY_MOVE, DirectChoice
from engines.algorithms.mcts.explanations.nodes import explain_trials, why_played
from engines.algorithms.mcts.explanations.steps import narrate_trial
from engines.algorithms.mcts.reader import PHASES, TreeReader
from engines.algorithms.mcts.run import Run, TrendNotes
from engines.algorithms.mcts.search import run_uct_trials
from engines.algorithms.mcts.snapshot import Phase
from engines.algorithms.mcts.transcript import transcript_of, turn_line
from engines.algorithms.mcts.tree import ROOT
from engines.algorithms.options import MAX_TRIALS
from engines.algorithms.sampling import SamplingSearch
from engines.inspection.description import Description, Listing
from engines.inspection.snapshot import Moment, Node, OpenNodes, Snapshot, Trends
from engines.model.game import Position
from engines.runtime.kernels import KernelSupplier, Source
from engines.system.giving_way import give_way

if TYPE_CHECKING:
    from engines.inspection.columns import WholeTree

CATCH_UP_SECONDS, REPLAY_BATCH_SECONDS = 0.02, 0.002
# Rough costs, for choosing the quickest way to an earlier trial. Every way leads to the same tree.
SECONDS_TO_UNDO_A_TRIAL = 1e-5
SECONDS_TO_COPY_A_NODE = 3e-8


class MonteCarloSearch(SamplingSearch):
    """A trial is four steps. The kernel runs whole trials; `TreeReader` undoes the steps yet to come."""

    stride = len(PHASES)
    reader = TreeReader

    def __init__(self, position: Position, player: Player, seed: int, kernels: KernelSupplier) -> None:
        super().__init__(position, player, seed, kernels)
        self._live: Run | None = None
        self._replay: Run | None = None
        self._notes = TrendNotes(None)
        self._tree_lock = threading.Lock()
        # Locks are not fair: without a turnstile the worker could keep a reader waiting for ever.
        self._turnstile = threading.Lock()

    @classmethod
    def source(cls, player: Player) -> Source:
        if player.settings["cutoff"] is None:
            return Source(run_uct_trials, player.game.binding)
        return Source(run_uct_trials, player.binding)

    def _new_run(self) -> Run:
        kernel = self._kernels(self.source(self.player))
        return Run(kernel, self.position, self.player, self.seed)

    def _decide(self, steps: int | None) -> Decision:
        trials = self._trial_of(steps or 0) or self.player.settings["trials"] or MAX_TRIALS
        seconds = (None if steps else self.player.time_limit) or float("inf")
        self._live = run = self._new_run()
        memory, self.is_uncompiled = run.memory, not run.kernel.compiled
        self._notes = notes = TrendNotes(self.player.settings["trials"])
        while True:
            with self._turnstile:
                self._tree_lock.acquire()
            try:
                run.advance(min(trials, notes.due) if self.keeps_trends else trials)
            finally:
                self._tree_lock.release()
            spent = memory.trials >= trials or run.seconds >= seconds or memory.tree.proven[ROOT]
            ends = spent or self._stop_wanted
            if self.keeps_trends and (ends or memory.trials == notes.due):
                notes.note(memory.tree, memory.trials)
            if ends:
                break
        reader = self._reader(run)
        return Decision(
            move=reader.line[0],
            line=reader.line,
            tally=reader.tally(reader.best_nodes[0], self.position),
            score=reader.tally(ROOT, self.position).proof,
            nodes=memory.nodes,
            leaves=memory.trials,
            depth=memory.deepest,
            trials=memory.trials,
            seconds=run.seconds,
            compiled=run.kernel.compiled,
            stopped_early=not spent,
        )

    @property
    def steps(self) -> int:
        return self.stride * self._live.memory.trials if self._live else 0

    @property
    def footprint(self) -> int:
        return sum(run.memory.tree.size for run in (self._live, self._replay) if run)

    def trends(self) -> Trends:
        return self._notes.trends(self.stride)

    def catch_up(self, step: int) -> int:
        trial = self._trial_of(step)
        if trial >= self._trial_of(self.steps):
            return step
        replay = self._replay_up_to(trial)
        # While the search itself runs, a second busy core would cost the window its frames.
        enough = replay.seconds + (CATCH_UP_SECONDS if self.decision else REPLAY_BATCH_SECONDS / 2)
        while replay.memory.trials < trial and replay.seconds < enough:
            give_way()
            replay.advance(trial, REPLAY_BATCH_SECONDS)
        return min(step, self.stride * replay.memory.trials)

    def snapshot(self, open_nodes: OpenNodes, step: int | None = None) -> Snapshot | None:
        if self._live is None:
            return None
        with self._reading(self._live, step) as reader:
            return reader.snapshot(open_nodes)

    @contextmanager
    def columns(self, open_nodes: OpenNodes, step: int | None = None) -> Iterator["WholeTree | None"]:
        if self._live is None:
            yield None
            return
        with self._reading(self._live, step) as reader:
            yield reader.snapshot(open_nodes), reader.columns(open_nodes.map_root or ())

    @contextmanager
    def _reading(self, live: Run, step: int | None) -> Iterator[TreeReader]:
        """If the step is in the latest trial, the search waits while its tree is read."""
        with self._turnstile, self._tree_lock:
            if step is None or step >= self.steps:
                self._replay = None
                yield self._reader(live)
                return
            phase = PHASES[(step - 1) % self.stride]
            if self._trial_of(step) == live.memory.trials:
                yield self._reader(live, phase)
                return
        while self.catch_up(step) < step:
            pass
        assert self._replay is not None
        yield self._reader(self._replay, phase)

    @property
    def goes_by_mean(self) -> bool:
        return bool(self.player.settings["final"] == "mean")

    @property
    def dice_are_fixed(self) -> bool:
        return self.player.settings.get("dice") == "determinize"

    def _explain(self, description: Description, snapshot: Snapshot, node: Node) -> None:
        explain_trials(description, self, snapshot, node)

    def narrate(self, snapshot: Snapshot, raw: bool = False) -> Description:
        description = Description("", raw=raw)
        narrate_trial(description, self, snapshot)
        return description

    def pseudocode(self, snapshot: Snapshot, node: Node, now: Moment | None) -> Listing:
        playout = "random playout" if self.player.settings["cutoff"] is None else "short playout, evaluated"
        lines = [
            "repeat until the budget is spent:",
            "  node = select(root)  # highest UCT",
            "  node = expand(node)  # a new move",
            f"  result = {playout}",
            "  back up result to the root",
            f"return the {'best-scoring' if self.goes_by_mean else 'most visited'} move",
            "",
            "UCT = w/n + c·√(ln N / n)",
        ]
        return Listing(lines, lit=1 + PHASES.index(now.phase if now else Phase.SELECT))

    @property
    def plays_to_the_end(self) -> bool:
        return self.player.settings["cutoff"] is None

    def why_played(self, root: Node) -> str:
        return why_played(self, root)

    def transcript(self, should_stop: Callable[[], bool]) -> list[str]:
        return transcript_of(self, should_stop)

    def _replay_up_to(self, trial: int) -> Run:
        """The second run, put where it will soonest come to the end of that trial by going forwards."""
        live = self._live
        assert live is not None
        if self._replay and self._replay.memory.trials == trial:
            return self._replay
        with self._turnstile, self._tree_lock:
            from_start = self._seconds_to(trial, 0)
            from_replay = self._seconds_from(self._replay, trial) if self._replay else float("inf")
            from_live = self._seconds_from(live, trial) + live.memory.tree.size * SECONDS_TO_COPY_A_NODE
            if self._replay is None or min(from_start, from_live) < from_replay:
                self._replay = None  # so that there are never three trees
                self._replay = self._new_run()
                if from_live < from_start:
                    self._replay.take_over(live)
        if self._replay.memory.trials > trial:
            self._replay.rewind(trial - 1)  # the trial itself is run again, to see its playout
        return self._replay

    def _seconds_from(self, run: Run, trial: int) -> float:
        done = run.memory.trials
        landing = done if done < trial else run.landing_for(trial - 1)
        if landing is None:
            return float("inf")
        return (done - landing) * SECONDS_TO_UNDO_A_TRIAL + self._seconds_to(trial, landing)

    def _seconds_to(self, trial: int, done: int) -> float:
        assert self._live is not None
        return (trial - done) * self._live.seconds / self._live.memory.trials

    def _reader(self, run: Run, phase: Phase = Phase.BACK_UP) -> TreeReader:
        return self.reader(run.memory, self.position, self.goes_by_mean, phase)


class ForcedMove(DirectChoice):
    """Stands in for MCTS in a game when there is one legal move."""

    def __init__(self, position: Position, player: Player, seed: int, kernels: KernelSupplier) -> None:
        super().__init__(position, player, seed, kernels, ONLY_MOVE)

    def transcript(self, should_stop: Callable[[], bool]) -> list[str]:
        name = self.position.after(self.finished.move).last_move_name
        return [turn_line(self.position), "[forced move; no trials]", f"* {name}"]
