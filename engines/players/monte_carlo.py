"""Runs Monte Carlo tree search in batches of trials, and reads its tree between them."""

import threading
from time import perf_counter

from engines.generator import seed_generator
from engines.players.monte_carlo_reading import Reading
from engines.players.monte_carlo_trends import TrendNotes
from engines.players.search import Decision, Search, load_history
from engines.players.spec import Player
from engines.position import Position
from engines.runtime.kernels import Kernel, KernelSupplier, Source
from engines.search.mcts import NO_CUTOFF, MonteCarlo, run_trials
from engines.search.mcts_tree import ROOT
from engines.search.xorshift import HALF, start_from
from engines.snapshot import Snapshot, Trends, Unfolding

MOST_TRIALS = 1_000_000_000  # a node's visits are counted in 32 bits
BATCH_SECONDS = 0.002  # how long a stop or a snapshot may have to wait
CATCH_UP_SECONDS = 0.02
TRIALS_PER_SEED = 100


class _Run:
    """One run of the trials. A second one, with the same seed, shows earlier moments of the first."""

    def __init__(self, kernel: Kernel, position: Position, player: Player, seed: int) -> None:
        self.kernel = kernel
        self.memory = memory = kernel.new(MonteCarlo)
        settings, trial = player.settings, memory.trial
        memory.exploration, memory.use_solver = settings["c"], settings["solver"] == "on"
        memory.cutoff = NO_CUTOFF if settings["cutoff"] is None else settings["cutoff"]
        memory.half_way = player.evaluation.half
        if settings.get("dice") == "determinize":
            a_tenth = max(1, (settings["trials"] or MOST_TRIALS) // 10)
            memory.trials_per_seed = settings["per_seed"] or min(TRIALS_PER_SEED, a_tenth)
        memory.nodes = memory.tree.size = 1
        memory.tree.mover[ROOT] = position.to_move
        seed_generator(trial.generator, seed)
        start_from(trial.dice, trial.generator.state & HALF)
        load_history(trial.history, position)
        trial.root_state[0][:] = position.state
        self.seconds = 0.0
        self._batch = 1

    def advance(self, until: int) -> None:
        """Run one batch, of a size that is tuned to take about BATCH_SECONDS."""
        count = min(self._batch, until - self.memory.trials)
        started = perf_counter()
        self.kernel.run(self.memory, count)
        taken = perf_counter() - started
        self.seconds += taken
        if taken < BATCH_SECONDS / 2:
            self._batch = max(self._batch, count * 2)  # a batch cut short says nothing of a full one
        elif taken > BATCH_SECONDS * 2:
            self._batch = max(1, self._batch // 2)


class MonteCarloSearch(Search):
    counts_trials = starts_small = True

    def __init__(self, position: Position, player: Player, seed: int, kernels: KernelSupplier) -> None:
        super().__init__(position, player, seed, kernels)
        self._live: _Run | None = None
        self._replay: _Run | None = None
        self._notes = TrendNotes(0)
        self._stop_wanted = False
        self._tree_lock = threading.Lock()
        # Locks are not fair: without a turnstile the worker could keep a reader waiting for ever.
        self._turnstile = threading.Lock()

    @classmethod
    def source(cls, player: Player) -> Source:
        if player.settings["cutoff"] is None:
            return Source(run_trials, player.game.binding)
        return Source(run_trials, player.binding)

    def _new_run(self) -> _Run:
        kernel = self._kernels(self.source(self.player))
        return _Run(kernel, self.position, self.player, self.seed)

    def _decide(self, steps: int | None) -> Decision:
        trials = steps or self.player.settings["trials"] or MOST_TRIALS
        seconds = (None if steps else self.player.settings["time"]) or float("inf")
        self._live = run = self._new_run()
        memory, self.is_uncompiled = run.memory, not run.kernel.compiled
        self._notes = notes = TrendNotes(self.player.settings["trials"] or MOST_TRIALS)
        while True:
            with self._turnstile:
                self._tree_lock.acquire()
            try:
                run.advance(min(trials, notes.due))
            finally:
                self._tree_lock.release()
            spent = memory.trials >= trials or run.seconds >= seconds or memory.tree.proven[ROOT]
            ends = spent or self._stop_wanted
            if ends or memory.trials == notes.due:
                notes.note(memory.tree, memory.trials)
            if ends:
                break
        reading = self._reading(run)
        return Decision(
            move=reading.line[0],
            line=reading.line,
            tally=reading.tally(reading.best_nodes[0], self.position),
            score=reading.tally(ROOT, self.position).proof,
            nodes=memory.nodes,
            leaves=memory.trials,
            depth=memory.deepest,
            trials=memory.trials,
            seconds=run.seconds,
            compiled=run.kernel.compiled,
            stopped_early=not spent,
        )

    def stop(self) -> None:
        self._stop_wanted = True

    @property
    def steps(self) -> int:
        return self._live.memory.trials if self._live else 0

    @property
    def footprint(self) -> int:
        return sum(run.memory.tree.size for run in (self._live, self._replay) if run)

    def trends(self) -> Trends:
        return self._notes.trends(self.stride)

    def catch_up(self, step: int) -> int:
        if step >= self.steps:
            return step
        if self._replay is None or self._replay.memory.trials > step:
            self._replay = self._new_run()
        # While the search itself runs, a second busy core would cost the window its frames.
        enough = self._replay.seconds + (CATCH_UP_SECONDS if self.decision else BATCH_SECONDS / 2)
        while self._replay.memory.trials < step and self._replay.seconds < enough:
            self._replay.advance(step)
        return self._replay.memory.trials

    def snapshot(self, unfolding: Unfolding, step: int | None = None) -> Snapshot | None:
        if self._live is None:
            return None
        with self._turnstile, self._tree_lock:
            if step is None or step >= self.steps:
                self._replay = None
                return self._reading(self._live).snapshot(unfolding)
        while self.catch_up(step) < step:
            pass
        assert self._replay is not None
        return self._reading(self._replay).snapshot(unfolding)

    def _reading(self, run: _Run) -> Reading:
        return Reading(run.memory, self.position, by_mean=self.player.settings["final"] == "mean")
