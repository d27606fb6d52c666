"""One run of MCTS's trials, forwards by running them and backwards by its journal, and notes of it."""

from collections.abc import Sequence
from sys import maxsize
from time import perf_counter

from engines.algorithms.base import Player, load_history
from engines.algorithms.mcts.journal import TRIALS_KEPT
from engines.algorithms.mcts.search import NO_CUTOFF, MonteCarlo
from engines.algorithms.mcts.starting_counts import load_starting_counts
from engines.algorithms.mcts.tree import ROOT, Tree, drop_below_root_moves
from engines.algorithms.mcts.undo import copy_tree, route_to, undo_back_up, undo_expansion
from engines.algorithms.mcts.xorshift import HALF, start_from
from engines.inspection.snapshot import Trends
from engines.inspection.statistics import Tally
from engines.model.game import Position
from engines.random_numbers import seed_generator
from engines.runtime.kernels import Kernel
from engines.system.giving_way import give_way

# How long a stop or a snapshot may have to wait. After each batch the search may itself wait for the GIL.
BATCH_SECONDS = 0.016
TRIALS_PER_SEED = 100
# The gap between notes grows with the trials done, so a billion of them need only some 350 notes.
GAP_IN_TRIALS_DONE = 16
FEWEST_NOTES = 50  # in a search that runs to its budget
SHORT_GAP = 2000  # trials; in the quickest games, notes closer than this slow a long search down


class Run:
    """A second run, with the same seed, shows earlier moments of the first."""

    def __init__(self, kernel: Kernel, position: Position, player: Player, seed: int) -> None:
        self.kernel = kernel
        self.memory = memory = self._new_memory(player)
        settings, trial = player.settings, memory.trial
        memory.exploration, memory.use_solver = settings["c"], settings["solver"] == "on"
        memory.nodes = memory.tree.size = 1
        memory.tree.players = len(position.game.sides)
        memory.tree.mover[ROOT] = position.to_move
        load_starting_counts(memory, position)
        seed_generator(trial.generator, seed)
        start_from(trial.dice, trial.generator.state & HALF)
        load_history(trial.history, position)
        trial.root_state[0][:] = position.state
        self.seconds = 0.0
        self._batch = 1
        self._furthest = 0  # the most trials it had done before being wound back

    def _new_memory(self, player: Player) -> MonteCarlo:
        """With what its way of evaluating needs."""
        memory, settings = self.kernel.new(MonteCarlo), player.settings
        memory.cutoff = NO_CUTOFF if settings["cutoff"] is None else settings["cutoff"]
        memory.half_way = player.evaluation.half
        if settings.get("dice") == "determinize":
            a_tenth = max(1, settings["trials"] // 10) if settings["trials"] else TRIALS_PER_SEED
            memory.trials_per_seed = settings["per_seed"] or min(TRIALS_PER_SEED, a_tenth)
        return memory

    def advance(self, until: int, seconds: float = BATCH_SECONDS) -> None:
        """Run one batch, of a size that is tuned to take about so long."""
        count = min(self._batch, until - self.memory.trials)
        started = perf_counter()
        self.kernel.run(self.memory, count)
        taken = perf_counter() - started
        self.seconds += taken
        if taken < seconds / 2:
            self._batch = max(self._batch, count * 2)  # a batch cut short says nothing of a full one
        elif taken > seconds * 2:
            self._batch = max(1, self._batch // 2)

    def take_over(self, other: "Run") -> None:
        """Make this new run a copy of the other, as far as `rewind` needs."""
        ours, theirs = self.memory, other.memory
        ours.trials, ours.dice_seed = theirs.trials, theirs.dice_seed
        copy_tree(theirs.tree, ours.tree)
        for name in ("root_move", "leaf", "result", "winner", "generator", "dice"):
            getattr(ours.journal, name)[:] = getattr(theirs.journal, name)[:]

    def landing_for(self, trials: int) -> int | None:
        """How many trials are left after `rewind(trials)`; None if the journal does not reach so far."""
        if self._needs_an_earlier_seed(trials):
            trials -= trials % self.memory.trials_per_seed
        return trials if trials > max(0, max(self._furthest, self.memory.trials) - TRIALS_KEPT) else None

    def rewind(self, trials: int) -> None:
        """Go back to so many trials or, if their tree has been dropped, to the start of their seed."""
        memory, tree, journal = self.memory, self.memory.tree, self.memory.journal
        landing, root_moves_only = self.landing_for(trials), self._needs_an_earlier_seed(trials)
        assert landing is not None
        self._furthest = max(self._furthest, memory.trials)
        if root_moves_only:
            drop_below_root_moves(tree)
        for undone in reversed(range(landing, memory.trials)):
            give_way()
            entry = undone % TRIALS_KEPT
            leaf = journal.leaf[entry]
            route = route_to(tree, journal.root_move[entry] if root_moves_only else leaf)
            undo_back_up(tree, route, journal.result[entry], journal.winner[entry], goes_on=route[-1] != leaf)
            undo_expansion(tree, route)
        memory.trials, entry, dice = landing, (landing - 1) % TRIALS_KEPT, memory.trial.dice
        memory.trial.generator.state = journal.generator[entry]
        dice.high_0, dice.low_0, dice.high_1, dice.low_1 = journal.dice[4 * entry : 4 * entry + 4]

    def _needs_an_earlier_seed(self, trials: int) -> bool:
        """Whether what had grown below the root moves by then has since been dropped."""
        memory, per_seed = self.memory, self.memory.trials_per_seed
        if not per_seed:
            return False
        is_bare = memory.tree.size == 1 + memory.tree.child_count[ROOT]  # as `rewind` may have left it
        return is_bare or trials // per_seed < (memory.trials - 1) // per_seed


class TrendNotes:
    """Notes the root moves' tallies now and then. One thread writes; any may read, as notes never change."""

    def __init__(self, budget: int | None) -> None:
        self.due = 1  # the trial after which to take the next note
        self._widest_gap = budget // FEWEST_NOTES if budget else maxsize
        self._narrowest_gap = SHORT_GAP if budget else 1  # a timed search may end after very few
        self._moves: Sequence[int] = ()
        self._notes: list[tuple[int, Sequence[float], Sequence[int]]] = []

    def note(self, tree: Tree, trials: int) -> None:
        root_moves = slice(ROOT + 1, ROOT + 1 + tree.child_count[ROOT])  # they were the first to be added
        self._moves = self._moves or list(tree.move[root_moves])
        self._notes.append((trials, list(tree.wins[root_moves]), list(tree.visits[root_moves])))
        gap = max(trials // GAP_IN_TRIALS_DONE, min(trials, self._narrowest_gap))
        self.due = trials + max(1, min(gap, self._widest_gap))

    def trends(self, steps_a_trial: int) -> Trends:
        trends: Trends = {}
        for trials, all_wins, all_visits in self._notes[:]:
            for move, wins, visits in zip(self._moves, all_wins, all_visits, strict=True):
                if visits:
                    trends.setdefault(move, []).append((trials * steps_a_trial, Tally(wins, visits)))
        return trends
