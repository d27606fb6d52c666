"""The moves at a search's root: how they rank, and what was known of each along the way."""

from bisect import bisect_left
from dataclasses import dataclass
from math import inf

from engines.algorithms.base import Search
from engines.inspection.score import NOT_FULLY_CHECKED, Bound, Score, Tally
from engines.inspection.snapshot import Node, Snapshot, Status, Trends

MOST_NOTES = 64  # of one move's tallies; more could not be told apart
STATUS_WORDS = {
    Status.WAITING: "not reached",
    Status.SEARCHING: "being searched",
    Status.SEARCHED: "",
    Status.PRUNED: "pruned",
    Status.SKIPPED: "passed over",
}


@dataclass(frozen=True)
class Note:
    when: float  # in the unit that `clock_of` names
    result: Score | Tally


def result_of(move: Node) -> Score | Tally | None:
    """What the search knows of a root move: nothing, if a person revealed it or its first trial is not in."""
    if move.tally:
        return move.tally if move.tally.visits else None
    return None if move.revealed else move.score


def worth(move: Node) -> float:
    """A root move's score or mean, for sorting; a move that has none, or only a bound, comes last."""
    result = None if move.has_bound else result_of(move)
    return -inf if result is None else result.score if isinstance(result, Tally) else result.value


def effort(move: Node) -> int:
    """The visits or the nodes that went into a root move."""
    return move.tally.visits if move.tally else 0 if move.revealed else move.nodes


def best_first(root: Node) -> list[Node]:
    """The move that would be played, then the other finished ones. Ties and bounds keep their order."""

    def rank(move: Node) -> tuple[bool, bool, float, float]:
        is_best, is_finished = (
            move.path[-1] == root.best_visit,
            move.status is Status.SEARCHED and not move.revealed,
        )
        if move.tally:
            return is_best, is_finished, move.tally.merit, worth(move)
        return is_best, is_finished, worth(move), 0

    return sorted(root.children, key=rank, reverse=True)


def places(root: Node) -> dict[Node, int]:
    """The places in `best_first` that are certain. A bound has none, nor has a move that a bound may beat."""
    bounds = [each for move in root.children if isinstance(each := result_of(move), Score) and move.has_bound]
    highest = max((each.value if each.bound is Bound.UPPER else inf for each in bounds), default=-inf)
    return {
        move: place
        for place, move in enumerate(best_first(root), 1)
        if result_of(move)
        and (move.path[-1] == root.best_visit or (worth(move) >= highest and not move.has_bound))
    }


def remark(move: Node, root: Node, final: bool) -> str:
    """A few words on where a root move stands."""
    if move.path[-1] == root.best_visit:
        return "chosen" if final else "best so far"
    if move.revealed:
        return STATUS_WORDS[Status.SKIPPED]
    if move.tally and move.tally.proof:
        return f"proven {move.tally.headline}"
    if move.status is Status.SEARCHED and move.score:
        if move.score.is_mere_bound:
            return NOT_FULLY_CHECKED
        if move.has_bound:  # the result is certain, and only its distance is not
            return "a win" if move.score.value > 0 else "a loss"
        if move.score.proven or (move.score.value == 0 and not (move.score.estimated or move.score.plain)):
            return move.score.meaning
    return "unfinished" if final and move.status is Status.SEARCHING else STATUS_WORDS[move.status]


def clock_of(search: Search, snapshot: Snapshot) -> str:
    """What a search's progress is best measured in."""
    return "trial" if search.counts_trials else "depth" if snapshot.depth else "step"


def history(search: Search, snapshot: Snapshot, trends: Trends, move: Node) -> list[Note]:
    """What was known of a root move up to the snapshot's step, and nothing from after it."""
    known = [(step, result) for step, result in trends.get(move.move, []) if step <= snapshot.step]
    if snapshot.depth:
        ends = [report.last_step for report in snapshot.depths]
        notes = [Note(bisect_left(ends, step) + 1, result) for step, result in known]
        return [note for note in notes if note.when <= snapshot.depth]
    if search.counts_trials:
        known = [each for each in known if isinstance(each[1], Tally) and each[1].visits]
        known = known[:: 1 + len(known) // MOST_NOTES]
    now = snapshot.step // search.stride
    notes = [Note(step // search.stride, result) for step, result in known]
    if (latest := result_of(move)) and not (notes and notes[-1].when == now):
        notes.append(Note(now, latest))
    return notes
