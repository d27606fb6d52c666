"""The phrases that a fault's sentence is made of, such as "At this MIN node"."""

from engines.inspection.words import listed
from engines.teaching.diagnosis.attempt import Attempt
from engines.teaching.diagnosis.blame import Blame
from engines.teaching.diagnosis.result import number
from engines.traced.trace import Trace

MOST_VALUES_NAMED = 9


class Words:
    def __init__(self, blame: Blame) -> None:
        self.blame = blame
        self.attempt: Attempt = blame.attempt
        self.trace: Trace = blame.attempt.trace

    def role_name(self, node: int) -> str:
        """As the file sees it: MAX is the side that wants high numbers."""
        scores = self.blame.scores
        sign = 1 if scores.negates else scores.sign(self.attempt, node)
        return "MAX" if sign == self.attempt.mover(node) else "MIN"

    def at(self, node: int) -> str:
        if node and self.blame.scores.negates:
            return f"At this node, with {self.attempt.side_name(node)} to move,"
        return f"At this {self.role_name(node)} node" if node else "At the root"

    def returned(self, node: int) -> str:
        value = self.trace.value[node]
        return "None" if value is None else number(value)

    def children_returned(self, node: int) -> str:
        values = [self.returned(child) for child in self.attempt.last_visits(node)]
        if len(values) > MOST_VALUES_NAMED:
            return f"the best of {len(values)} children returned {self.returned(self.blame.best_child(node))}"
        if not values:
            return "no child returned"
        if len(values) == 1:
            return f"the {'first' if self.attempt.unsearched(node) else 'only'} child returned {values[0]}"
        return f"the children returned {listed(values)}"

    def children_and_result(self, node: int) -> str:
        return f"{self.at(node)} {self.children_returned(node)}, and it returned {self.returned(node)}."

    def ending(self, node: int) -> str:
        if self.attempt.result(node) is None:
            return "At this node the search stops"
        end = self.trace.position(self.attempt.position, node)
        who = f"{end.game.sides[end.winner]} has won" if self.attempt.result(node) else "the game is drawn"
        return f"At this node {who} ({end.game.ending(end)})"

    def window(self, node: int) -> str:
        return "({}, {})".format(*map(number, self.trace.window(node) or (0, 0)))

    def moves_to(self, node: int) -> str:
        return ", ".join(self.attempt.position.name_line(self.trace.path(node)))
