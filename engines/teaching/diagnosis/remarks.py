"""What a depth-first search could do better, though its moves are right."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from engines.teaching.diagnosis.attempt import Attempt
from engines.teaching.diagnosis.blame import Blame
from engines.teaching.diagnosis.positions import WIN
from engines.teaching.diagnosis.scores import Scores

NODES_READ = 300  # of each search
ENOUGH = 5  # times that something must be seen before it is remarked on


class Habits:
    """Counts the cuts that a search made and missed, and the quick wins that it passed up."""

    def __init__(self, attempts: Sequence[Attempt], scores: Scores) -> None:
        self._seen: Counter[str] = Counter()
        self._first: dict[str, Attempt] = {}
        for attempt in attempts:
            blame = Blame(attempt, scores)
            for habit in (*self._pruning(blame), *self._slow_win(attempt)):
                self._seen[habit] += 1
                self._first.setdefault(habit, attempt)

    @property
    def prunes(self) -> bool:
        return self._seen["cut"] > 0

    def remarks(self) -> Iterator[str]:
        seen = self._seen
        if not (self.prunes or seen["window"]) and seen["missed cut"] >= ENOUGH:
            beyond = ", except to stop at a win" if seen["stop at a win"] else ""
            yield f"It never prunes{beyond}. Alpha-beta would choose the same moves from fewer positions."
        if seen["root forgets"] >= ENOUGH and not seen["root passes"]:
            yield "The root forgets α: each of its moves starts with a full window, so less is pruned."
        if seen["partial cut"] >= ENOUGH:
            yield (
                "A cut skips some moves and then goes on with others. Does its "
                "break leave only the inner loop?"
            )
        if slow := self._first.get("slow win"):
            yield (
                f"It has no preference for a quicker win: in {slow.position.text} it could win at once, and "
                "did not. Let the score of a win fall with its depth."
            )

    def _pruning(self, blame: Blame) -> Iterator[str]:
        attempt, trace = blame.attempt, blame.trace
        for node in islice(attempt.state, 1, NODES_READ):
            children = attempt.last_visits(node)
            if not children or attempt.result(node) is not None:
                continue
            mover, is_cut, high = (
                attempt.mover(node),
                bool(attempt.unsearched(node)),
                blame.true_window(node)[1],
            )
            values = [mover * blame.value(child) for child in children]
            if is_cut and not attempt.is_all_remembered(node):
                is_win = mover * blame.scale.outcome(mover * max(values)) == WIN
                yield "stop at a win" if is_win else "cut"
            if any(value > high for value in values[:-1]):
                window = blame.given_window(node)
                goes_on = is_cut and window and any(value > window[1] for value in values[:-1])
                yield "partial cut" if goes_on else "missed cut"
        windows = [trace.window(child) for child in trace.children(0)]
        if len(windows) > 1 and all(windows):
            yield "window"
            yield "root forgets" if len(set(windows)) == 1 else "root passes"

    def _slow_win(self, attempt: Attempt) -> Iterator[str]:
        at_once = attempt.outcomes.of_moves(attempt.position.state, 1)
        if WIN in at_once.values() and at_once.get(attempt.trace.chosen or 0, WIN) != WIN:
            yield "slow win"
