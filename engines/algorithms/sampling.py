"""The base of searches that judge a move by the mean result of many trials."""

from typing import Any

from engines.algorithms.base import Search
from engines.inspection.reasons import reason_from_trials
from engines.inspection.snapshot import Node, Snapshot
from engines.inspection.statistics import Tally
from engines.inspection.words import count_of, percent, spoken


class SamplingSearch(Search):
    """Its nodes carry a `Tally`, and a trial is `stride` steps."""

    statistics = Tally
    unit = key_step = "trial"
    starts_small = True
    opens_line_while_stepping = False  # the trial's route is what matters, and more would widen the tree

    @property
    def goes_by_mean(self) -> bool:
        """Whether the move with the best mean is played, and not the most visited one."""
        return True

    @property
    def reached_own_limit(self) -> bool:
        return self.finished.trials == self.player.settings.get(self.player.algorithm.count_option)

    def next_key_step(self, step: int) -> int | None:
        return self.stride * self._trial_of(step + 1) if step < self.steps else None

    def _trial_of(self, step: int) -> int:
        return -(-step // self.stride)

    def _stage(self, snapshot: Snapshot) -> str:
        return snapshot.now.phase if snapshot.now and snapshot.step % self.stride else ""

    def reason(self) -> str:
        return reason_from_trials(self, self.plays_to_the_end, self.goes_by_mean)

    @property
    def plays_to_the_end(self) -> bool:
        """Whether each trial is a whole game, so that its results are wins, draws and losses."""
        return True

    def map_heading(self, snapshot: Snapshot, final: bool, by_work: bool) -> tuple[str, str]:
        moves, key = snapshot.root.children, "The wider a branch, the more it was tried."
        if not (trials := sum(move.stats.samples for move in moves)):
            return "", key
        top = max(moves, key=lambda move: (move.stats.samples, move.on_best_line))
        share = percent(top.stats.samples / trials)
        fact = f"{share} of {count_of(trials, 'trial')} went to {spoken(top.position)}"
        if final and not self.dice_are_fixed:
            key = f"{count_of(self.finished.nodes, 'node')}, down to ply {self.finished.depth}. {key}"
        return fact, key

    @property
    def rating_measure(self) -> str:
        return "mean result" if self.goes_by_mean else "share of trials"

    def ratings(self, root: Node, raw: bool) -> dict[Node, tuple[str, float | None]]:
        tallies = {move: move.stats for move in root.children if isinstance(move.stats, Tally)}
        visits = [tally.visits for tally in tallies.values()]
        total, most = sum(visits), max(visits, default=1)

        def rating(tally: Tally) -> tuple[str, float | None]:
            if tally.proof or self.goes_by_mean:
                return tally.headline(), None if tally.proof else tally.mean
            return (
                f"{tally.visits / total:.0%}" if 100 * tally.visits >= total else "<1%",
                tally.visits / most,
            )

        return {move: rating(tally) for move, tally in tallies.items()}

    def report_on_move(self, move: Node) -> dict[str, Any]:
        tally = tally_at(move) or Tally(0.0, 0)
        return {"wins": tally.wins, "visits": tally.visits}

    def text_tree_key(self, root: Node) -> str:
        return "* is the best line. Each move shows its mean (wins/games) for the side that made it."

    def extent(self) -> tuple[int, int] | None:
        """Unlike a depth-first search, one that was stopped early still has a complete tree."""
        return self.finished.nodes, self.finished.depth


def tally_at(node: Node) -> Tally | None:
    """None until a trial through the node has been counted."""
    return node.stats if isinstance(node.stats, Tally) else None
