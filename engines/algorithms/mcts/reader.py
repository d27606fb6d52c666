"""Turns the columns of an MCTS tree into a snapshot."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from engines.algorithms.mcts.journal import TRIALS_KEPT
from engines.algorithms.mcts.search import MonteCarlo, share_for
from engines.algorithms.mcts.snapshot import FixedDice, Phase, TrialMoment, TrialSnapshot
from engines.algorithms.mcts.solver import deciding_child, is_proven_loss
from engines.algorithms.mcts.tree import NO_NODE, ROOT, child_after, children
from engines.algorithms.mcts.trial import PLIES_NOTED, ROLLS_NOTED
from engines.algorithms.mcts.undo import draft_of, undo_back_up, undo_expansion, undo_priors
from engines.inspection.score import Bound, Score
from engines.inspection.snapshot import Moment, Node, OpenNodes, Path, Snapshot, Status, moves_along
from engines.inspection.statistics import NO_STATISTICS, Statistics, Tally
from engines.model.evaluation import NO_EVALUATION
from engines.model.game import Position
from engines.model.values import WIN
from engines.rules import CHANCE, DRAW

if TYPE_CHECKING:
    from engines.inspection.columns import TreeColumns

PHASES = (Phase.SELECT, Phase.EXPAND, Phase.PLAY_OUT, Phase.BACK_UP)


class TreeReader:
    """The tree as it was after one phase of its latest trial. Valid only while no trial runs."""

    evaluating = Phase.PLAY_OUT  # what the third phase is called

    def __init__(self, memory: MonteCarlo, position: Position, by_mean: bool, phase: Phase) -> None:
        self._memory, self._tree, self._position, self._by_mean = memory, memory.tree, position, by_mean
        self._phase = phase
        self._route = list(memory.trial.route[: memory.trial.depth + 1]) if memory.trials else []
        entry = (memory.trials - 1) % TRIALS_KEPT
        self._result, self._winner = memory.journal.result[entry], memory.journal.winner[entry]
        if phase is not Phase.BACK_UP:
            self._take_back_later_phases()
        self.best_nodes: list[int] = []
        while (child := self._best_child(self.best_nodes[-1] if self.best_nodes else ROOT)) is not None:
            self.best_nodes.append(child)
        self.line = tuple(self._tree.move[node] for node in self.best_nodes)

    def snapshot(self, open_nodes: OpenNodes) -> Snapshot:
        # The latest seed may have sent no trial to the best move; then the move it favoured is opened.
        led = self._most_explored() if self._memory.trials_per_seed else self.line
        root = self._node(ROOT, self._position, (), open_nodes, led)
        step = len(PHASES) * (self._memory.trials - 1) + PHASES.index(self._phase) + 1
        return TrialSnapshot(root, step, self.line, fixed_dice=self._fixed_dice(), now=self._moment())

    def columns(self, path: Path) -> "TreeColumns":
        """Of the node that is furthest along this path, and has children."""
        from engines.algorithms.mcts.columns import MonteCarloColumns  # NumPy is slow to import

        tree, node, length = self._tree, ROOT, 0
        for move in moves_along(path):
            if (child := child_after(tree, node, move)) == NO_NODE or not tree.child_count[child]:
                break
            node, length = child, length + 1
        is_new = len(self._route) > 1 and not tree.visits[self._route[-1]]
        return MonteCarloColumns(tree, node, path[:length], self._route[-1] if is_new else None)

    def tally(self, node: int, position: Position) -> Tally:
        tree, proof = self._tree, None
        if tree.proven[node]:
            # Nobody chose a roll, so a proof there is told from the side of whoever has to play it.
            side = position.to_move if tree.mover[node] == CHANCE else tree.mover[node]
            winner, plies = tree.proven_winner[node], tree.proof_length[node]
            worth = 0 if winner == DRAW else 1 if winner == side else -1
            # The solver stops at the first proof, so the winner may well have a quicker way.
            bound = Bound.EXACT if plies <= 1 or not worth else Bound.LOWER if worth > 0 else Bound.UPPER
            proof = Score(worth * (WIN - plies), NO_EVALUATION, bound, estimated=False)
        return Tally(tree.wins[node], tree.visits[node], proof)

    def _before_any_visit(self, node: int) -> Statistics:
        return NO_STATISTICS

    def _take_back_later_phases(self) -> None:
        self._tree = tree = draft_of(self._tree)
        undo_back_up(tree, self._route, self._result, self._winner)
        if self._phase is Phase.SELECT and tree.visits[self._route[-1]] == 0:
            undo_expansion(tree, self._route)
            self._route.pop()
        elif self._phase is Phase.EXPAND:
            undo_priors(tree, self._route[-1])

    def _moment(self) -> Moment | None:
        if not self._route:
            return None
        trial, number = self._memory.trial, self._memory.trials
        path = tuple(self._tree.move[node] for node in self._route[1:])
        if self._phase in (Phase.SELECT, Phase.EXPAND):
            is_new = self._tree.visits[self._route[-1]] == 0
            start = 0 if self._phase is Phase.SELECT else len(path) - is_new
            return TrialMoment(self._phase, path, passes=(max(0, start), len(path)), trial=number)
        playout = tuple(trial.played[trial.depth : trial.plies]) if trial.plies <= PLIES_NOTED else ()
        result = share_for(self._position.to_move, self._result, self._winner, self._tree.players)
        is_backing_up = self._phase is Phase.BACK_UP
        phase = Phase.BACK_UP if is_backing_up else self.evaluating
        return TrialMoment(
            phase,
            path,
            playout=playout,
            is_playing_out=phase is Phase.PLAY_OUT,
            passes=(len(path), 0) if is_backing_up else None,
            trial=number,
            result=result,
        )

    def _best_child(self, node: int) -> int | None:
        """The move that would be played here: the most visited, or the one with the best mean."""
        tree = self._tree
        tried = [child for child in children(tree, node) if tree.visits[child]]
        if not tried or tree.mover[tried[0]] == CHANCE:
            return None
        if tree.proven[node]:
            return deciding_child(tree, node)
        tried = [child for child in tried if not is_proven_loss(tree, child)] or tried
        if self._by_mean:
            return max(tried, key=lambda child: (tree.wins[child] / tree.visits[child], tree.visits[child]))
        return max(tried, key=lambda child: (tree.visits[child], tree.wins[child]))

    def _node(self, node: int, position: Position, path: Path, open_nodes: OpenNodes, led: Path) -> Node:
        tree = self._tree
        on_route = len(path) < len(self._route) and self._route[len(path)] == node
        is_new = tree.visits[node] == 0
        if is_new and not on_route:
            return Node(position, path, Status.WAITING, stats=self._before_any_visit(node))
        followed = on_route and open_nodes.follows_search
        # Once a trial is backed up the search is free to end, so its root is not left looking unfinished.
        is_busy = is_new or (followed and (node != ROOT or self._phase is not Phase.BACK_UP))
        # Selection ends where there is a move to try, so then the last node is opened too; as it is to
        # show the priors that a network has just given.
        shows_priors = tree.has_priors and self._phase is Phase.PLAY_OUT
        leads_on = followed and (node != self._route[-1] or self._phase is Phase.SELECT or shows_priors)
        shown = children(tree, node) if leads_on or open_nodes.is_open(path, path == led[: len(path)]) else ()
        best = self._best_child(node)
        return Node(
            position,
            path,
            Status.SEARCHING if is_busy else Status.SEARCHED,
            child_count=tree.child_count[node],
            children=tuple(
                self._node(
                    child, position.after(tree.move[child]), (*path, tree.move[child]), open_nodes, led
                )
                for child in shown
            ),
            best_visit=None if best is None else tree.move[best],
            on_best_line=path == self.line[: len(path)],
            stats=self._before_any_visit(node) if is_new else self.tally(node, position),
        )

    def _most_explored(self) -> Path:
        """The way that most trials have gone under the latest seed."""
        tree, path, node = self._tree, [], ROOT
        while tree.child_count[node]:
            node = max(
                children(tree, node),
                key=lambda child: sum(tree.visits[each] for each in children(tree, child)),
            )
            path.append(tree.move[node])
        return tuple(path)

    def _rolls_played(self) -> Iterator[str]:
        """In the latest trial. A plug-in's outcome has a name only where it was rolled."""
        position, trial = self._position, self._memory.trial
        for move in trial.played[: trial.plies]:
            is_roll, position = position.to_move == CHANCE, position.after(move)
            if is_roll:
                yield position.last_move_name

    def _fixed_dice(self) -> FixedDice | None:
        memory = self._memory
        if not (memory.trials_per_seed and memory.trials):
            return None
        after, trial = self._position.after((self.line or memory.trial.played)[0]), memory.trial
        if after.game.is_plugin:
            rolls = tuple(islice(self._rolls_played(), ROLLS_NOTED))
        else:
            outcomes = trial.first_rolls[: min(trial.rolls, ROLLS_NOTED)] if after.to_move == CHANCE else []
            rolls = tuple(after.game.write_move(after, outcome) for outcome in outcomes)
        return FixedDice((memory.trials - 1) // memory.trials_per_seed + 1, memory.dice_seed, rolls)
