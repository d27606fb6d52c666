"""Notes the root moves' tallies now and then while MCTS runs, for a chart."""

from collections.abc import Sequence
from sys import maxsize

from engines.algorithms.mcts.tree import ROOT, Tree
from engines.inspection.score import Tally
from engines.inspection.snapshot import Trends

# The gap between notes grows with the trials done, so a billion of them need only some 350 notes.
GAP_IN_TRIALS_DONE = 16
FEWEST_NOTES = 50  # in a search that runs to its budget
SHORT_GAP = 2000  # trials; in the quickest games, notes closer than this slow a long search down


class TrendNotes:
    """One thread notes; any may read, since a note never changes."""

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
