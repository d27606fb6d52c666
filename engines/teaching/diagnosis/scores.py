"""Learns what a file's numbers mean: whose viewpoint they take, and which of them are wins and losses."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import inf, nextafter
from statistics import median_low

from engines.rules import FIRST
from engines.teaching.diagnosis.attempt import Attempt
from engines.teaching.diagnosis.positions import LOSS, WIN

NODES_READ = 150  # of each search, to find the viewpoint

# From the side to move at the root and a node's depth: the sign that makes its value one for that side.
Viewpoint = Callable[[int, int], int]
VIEWPOINTS: dict[str, Viewpoint] = {
    "root": lambda _side, _depth: 1,
    "first player": lambda side, _depth: 1 if side == FIRST else -1,
    "mover": lambda _side, depth: -1 if depth % 2 else 1,
    "second player": lambda side, _depth: -1 if side == FIRST else 1,
    "root's opponent": lambda _side, _depth: -1,
    "last mover": lambda _side, depth: 1 if depth % 2 else -1,
}


class Scores:
    def __init__(self, attempts: Sequence[Attempt]) -> None:
        fits = {name: _fit(viewpoint, attempts) for name, viewpoint in VIEWPOINTS.items()}
        self.viewpoint = max(fits, key=lambda name: round(fits[name], 2))  # a tie goes to the commoner
        self.negates = self.viewpoint.endswith("mover")
        guesses = {each.trace.return_line[leaf] for each in attempts for leaf in each.estimates}
        wins = {
            each.trace.return_line[leaf] for each in attempts for leaf in each.leaves if each.result(leaf)
        }
        # The lines that score unfinished games, if won games have lines of their own.
        self.estimate_lines = guesses if wins - guesses else set()
        self._scales = [Scale(self, [each for each in attempts if each.side == side]) for side in (0, 1)]

    def sign(self, attempt: Attempt, node: int) -> int:
        return VIEWPOINTS[self.viewpoint](attempt.side, attempt.depth[node])

    def is_for_mover(self, attempt: Attempt, node: int) -> bool:
        return self.sign(attempt, node) == attempt.mover(node)

    def value(self, attempt: Attempt, node: int) -> float | None:
        """For the side to move at the root."""
        value = attempt.trace.value[node]
        return None if value is None else value * self.sign(attempt, node)

    def scale(self, attempt: Attempt) -> "Scale":
        return self._scales[attempt.side]


class Scale:
    """The scores that the file gives to wins, draws and losses, with one side at the root.

    The median of each is taken as `usual`, so that a few faulty scores do not change it.
    """

    def __init__(self, scores: Scores, attempts: Sequence[Attempt]) -> None:
        self.seen: dict[int | None, list[float]] = {WIN: [], 0: [], LOSS: [], None: []}
        for attempt in attempts:
            guesses = set(attempt.estimates)
            for node in attempt.leaves:
                result, value = attempt.result(node), scores.value(attempt, node)
                if result and attempt.trace.return_line[node] in scores.estimate_lines:
                    continue  # a win that it did not notice
                if value is not None and (result is not None or node in guesses):
                    self.seen[result].append(value)
        self.usual = {result: median_low(values) for result, values in self.seen.items() if values}
        self.draw = self.usual.get(0, 0)
        finished = {*self.seen[WIN], *self.seen[LOSS]}
        undecided = [self.draw, *(value for value in self.seen[None] if value not in finished)]
        win, loss = self.usual.get(WIN, inf), self.usual.get(LOSS, -inf)
        self.estimates_outscore_wins = len(undecided) > 1 and (
            max(undecided) >= win or min(undecided) <= loss
        )
        self._least_win = min(nextafter(max(undecided), inf), win)
        self._most_loss = max(nextafter(min(undecided), -inf), loss)

    def outcome(self, value: float) -> int:
        """WIN, LOSS or 0: what a value stands for on this scale."""
        return WIN if value >= self._least_win else LOSS if value <= self._most_loss else 0

    def misordered_results(self) -> list[tuple[int, int]]:
        """Each pair of results of which the better does not get the higher score."""
        pairs = ((WIN, LOSS), (WIN, 0), (0, LOSS))
        usual = self.usual
        return [(high, low) for high, low in pairs if {high, low} <= set(usual) and usual[high] <= usual[low]]


def decisive_scores(attempts: Sequence[Attempt]) -> set[float]:
    """The values, as returned, that won games get and that few unfinished ones do."""
    won, guessed = Counter[float | None](), Counter[float | None]()
    for attempt in attempts:
        won.update(attempt.trace.value[node] for node in attempt.leaves if attempt.result(node))
        guessed.update(attempt.trace.value[node] for node in attempt.estimates)
    return {value for value, count in won.items() if value and count * 2 > guessed[value]}


def _fit(viewpoint: Viewpoint, attempts: Sequence[Attempt]) -> float:
    """How well a viewpoint explains the values, from 0 to 3.

    The leaves, the inner nodes and the root count for 1 each, since a fault seldom affects two of them.
    """
    leaves, inner, roots = list[bool](), list[bool](), list[bool]()
    for attempt in attempts:
        trace = attempt.trace
        values = {
            node: value * viewpoint(attempt.side, attempt.depth[node])
            for node in attempt.state
            if (value := trace.value[node]) is not None and (node < NODES_READ or attempt.depth[node] == 1)
        }
        for node, value in values.items():
            below = [values[child] for child in trace.children(node) if child in values]
            if (result := attempt.result(node)) and value:
                leaves.append(result * value > 0)
            elif node and len(set(below)) > 1 and trace.children(node)[-1] < NODES_READ:
                inner.append(value == (max(below) if attempt.mover(node) > 0 else min(below)))
        first = {trace.move[child]: values[child] for child in attempt.last_visits(0) if child in values}
        if trace.chosen in first and len(set(first.values())) > 1:
            roots.append(first[trace.chosen] == max(first.values()))
    return sum(sum(votes) / len(votes) for votes in (leaves, inner, roots) if votes)
