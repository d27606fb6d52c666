"""Runs Monte Carlo tree search in batches of trials, and reads its tree between them."""

import threading
from time import perf_counter

from engines.definition import NO_EVALUATION
from engines.generator import seed_generator
from engines.players.search import Decision, Search, load_history
from engines.players.spec import Player
from engines.position import Position
from engines.rules import CHANCE, DRAW
from engines.runtime.binding import Binding
from engines.runtime.kernels import Kernel, KernelSupplier, Source
from engines.score import Bound, Score, Tally
from engines.search.mcts import NO_CUTOFF, MonteCarlo, run_trials
from engines.search.mcts_solver import deciding_child, is_proven_loss
from engines.search.mcts_tree import ROOT, Tree, children
from engines.search.trial import ROLLS_NOTED
from engines.search.values import WIN
from engines.search.xorshift import HALF, start_from
from engines.snapshot import FixedDice, Node, Path, Snapshot, Status, Unfolding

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
        memory.half_way = player.game.evaluation(settings["eval"]).half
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
        self._stop_wanted = False
        self._tree_lock = threading.Lock()
        # Locks are not fair: without a turnstile the worker could keep a reader waiting for ever.
        self._turnstile = threading.Lock()

    @classmethod
    def source(cls, player: Player) -> Source:
        if player.settings["cutoff"] is None:
            return Source(run_trials, player.game.binding)
        return Source(
            run_trials, Binding(player.game.rules, player.game.evaluation(player.settings["eval"]).function)
        )

    def _new_run(self) -> _Run:
        kernel = self._kernels(self.source(self.player))
        return _Run(kernel, self.position, self.player, self.seed)

    def _decide(self, steps: int | None) -> Decision:
        trials = steps or self.player.settings["trials"] or MOST_TRIALS
        seconds = (None if steps else self.player.settings["time"]) or float("inf")
        self._live = run = self._new_run()
        memory, self.is_uncompiled = run.memory, not run.kernel.compiled
        while True:
            with self._turnstile:
                self._tree_lock.acquire()
            try:
                run.advance(trials)
            finally:
                self._tree_lock.release()
            spent = memory.trials >= trials or run.seconds >= seconds or memory.tree.proven[ROOT]
            if spent or self._stop_wanted:
                break
        tree = memory.tree
        nodes = self._best_line(tree)
        return Decision(
            move=tree.move[nodes[0]],
            line=tuple(tree.move[node] for node in nodes),
            tally=_tally(tree, nodes[0], self.position),
            score=_tally(tree, ROOT, self.position).proof,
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
                return self._read(self._live.memory, unfolding)
        while self.catch_up(step) < step:
            pass
        assert self._replay is not None
        return self._read(self._replay.memory, unfolding)

    def _best_child(self, tree: Tree, node: int) -> int | None:
        """The move that would be played here: the most visited, or with `final=mean` the best on average."""
        tried = [child for child in children(tree, node) if tree.visits[child]]
        if not tried or tree.mover[tried[0]] == CHANCE:
            return None
        if tree.proven[node]:
            return deciding_child(tree, node)
        tried = [child for child in tried if not is_proven_loss(tree, child)] or tried
        if self.player.settings["final"] == "mean":
            return max(tried, key=lambda child: (tree.wins[child] / tree.visits[child], tree.visits[child]))
        return max(tried, key=lambda child: (tree.visits[child], tree.wins[child]))

    def _best_line(self, tree: Tree) -> list[int]:
        line = [ROOT]
        while (child := self._best_child(tree, line[-1])) is not None:
            line.append(child)
        return line[1:]

    def _read(self, memory: MonteCarlo, unfolding: Unfolding) -> Snapshot:
        tree = memory.tree
        line = tuple(tree.move[node] for node in self._best_line(tree))

        # The latest seed may have sent no trial to the best move; then the move it favoured is opened.
        led = self._most_explored(tree) if memory.trials_per_seed else line

        def read(node: int, position: Position, path: Path) -> Node:
            if tree.visits[node] == 0:
                return Node(position, path, Status.WAITING)
            on_best_line = path == line[: len(path)]
            shown = children(tree, node) if unfolding.is_open(path, path == led[: len(path)]) else ()
            best = self._best_child(tree, node)
            return Node(
                position,
                path,
                Status.SEARCHED,
                child_count=tree.child_count[node],
                children=tuple(
                    read(child, position.after(tree.move[child]), (*path, tree.move[child]))
                    for child in shown
                ),
                best_move=None if best is None else tree.move[best],
                on_best_line=on_best_line,
                tally=_tally(tree, node, position),
            )

        root = read(ROOT, self.position, ())
        return Snapshot(root, memory.trials, line, fixed_dice=self._fixed_dice(memory, line))

    def _most_explored(self, tree: Tree) -> Path:
        """The way that most trials have gone under the latest seed."""

        def fresh_visits(node: int) -> int:
            return sum(tree.visits[child] for child in children(tree, node))

        path, node = [], ROOT
        while tree.child_count[node]:
            node = max(children(tree, node), key=fresh_visits)
            path.append(tree.move[node])
        return tuple(path)

    def _fixed_dice(self, memory: MonteCarlo, line: Path) -> FixedDice | None:
        if not (memory.trials_per_seed and line):
            return None
        after, trial = self.position.after(line[0]), memory.trial
        outcomes = trial.first_rolls[: min(trial.rolls, ROLLS_NOTED)] if after.to_move == CHANCE else []
        rolls = tuple(after.game.write_move(after, outcome) for outcome in outcomes)
        return FixedDice(memory.dice_seed, rolls, (memory.trials - 1) // memory.trials_per_seed + 1)


def _tally(tree: Tree, node: int, position: Position) -> Tally:
    proof = None
    if tree.proven[node]:
        # Nobody chose a roll, so a proof there is told from the side of whoever has to play it.
        side = position.to_move if tree.mover[node] == CHANCE else tree.mover[node]
        winner, plies = tree.proven_winner[node], tree.proof_length[node]
        worth = 0 if winner == DRAW else 1 if winner == side else -1
        # The solver stops at the first proof, so the winner may well have a quicker way.
        bound = Bound.EXACT if plies <= 1 or not worth else Bound.LOWER if worth > 0 else Bound.UPPER
        proof = Score(worth * (WIN - plies), NO_EVALUATION, bound, estimated=False)
    return Tally(tree.wins[node], tree.visits[node], proof)
