"""A one-move search with statistics of its own, of which it defines only the number."""

from dataclasses import dataclass

from engines.algorithms.base import Algorithm, Search
from engines.algorithms.decision import Decision
from engines.inspection.snapshot import Moment, Node, Snapshot, Status
from engines.inspection.statistics import Statistics


@dataclass(frozen=True)
class Replies(Statistics):
    count: int

    @property
    def number(self):
        return -self.count


class FewestReplies(Search):
    statistics = Replies
    steps = 1

    def _replies(self, move):
        return Replies(len(self.position.after(move).moves))

    def _decide(self, steps):
        best = max(self.position.moves, key=lambda move: self._replies(move).number)
        return Decision(best, (best,))

    def snapshot(self, open_nodes, step=None):
        if self.decision is None:
            return None
        position, best = self.position, self.decision.move
        children = tuple(
            Node(
                position.after(move),
                (move,),
                Status.SEARCHED,
                on_best_line=move == best,
                stats=self._replies(move),
            )
            for move in position.moves
        )
        root = Node(
            position, (), Status.SEARCHED, len(children), children, best, True, stats=self._replies(best)
        )
        return Snapshot(root, 1, (best,), Moment("count", ()))


GREEDY = Algorithm("greedy", "Greedy", "Leaves the opponent the fewest replies.", FewestReplies)
