"""The moves at a search's root: how they rank, and what was known of each along the way."""

from bisect import bisect_left
from dataclasses import dataclass
from math import inf

from engines.players.search import Search
from engines.score import Bound, Score, Tally
from engines.snapshot import Node, Snapshot, Status, Trends

MOST_NOTES = 120  # of one move's tallies; more could not be told apart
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


def worth(move: Node) -> float:
    """A root move's score or mean, for sorting; a move that has none comes last."""
    return move.tally.mean if move.tally else move.score.value if move.score else -inf


def effort(move: Node) -> int:
    """The visits or the nodes that went into a root move."""
    return move.tally.visits if move.tally else move.nodes


def best_first(root: Node) -> list[Node]:
    """The move that would be played, then the other finished ones. Ties stay in the order searched."""

    def rank(move: Node) -> tuple[bool, bool, float, float]:
        is_best, is_finished = move.path[-1] == root.best_move, move.status is Status.SEARCHED
        if move.tally:
            return is_best, is_finished, move.tally.visits, move.tally.mean
        return is_best, is_finished, worth(move), move.score is not None and move.score.is_exact

    return sorted(root.children, key=rank, reverse=True)


def remark(move: Node, root: Node, final: bool) -> str:
    """A few words on where a root move stands."""
    if move.path[-1] == root.best_move:
        return "chosen" if final else "best so far"
    if move.tally and move.tally.proof:
        return f"proven {move.tally.headline}"
    if move.status is Status.SEARCHED and move.score:
        if move.score.bound is not Bound.EXACT:
            return "only a bound"
        if move.score.proven or (move.score.value == 0 and not move.score.estimated):
            return move.score.meaning
    return "unfinished" if final and move.status is Status.SEARCHING else STATUS_WORDS[move.status]


def clock_of(search: Search, snapshot: Snapshot) -> str:
    """What a search's progress is best measured in."""
    return "trial" if search.counts_trials else "depth" if snapshot.depth else "step"


def history(search: Search, snapshot: Snapshot, trends: Trends, move: Node) -> list[Note]:
    """What was known of a root move up to the snapshot's step, and nothing from after it."""
    known = [(step, result) for step, result in trends.get(move.path[-1], []) if step <= snapshot.step]
    if snapshot.depth:
        ends = [report.last_step for report in snapshot.depths]
        notes = [Note(bisect_left(ends, step) + 1, result) for step, result in known]
        return [note for note in notes if note.when <= snapshot.depth]
    if search.counts_trials:
        known = known[:: 1 + len(known) // MOST_NOTES]
    now = snapshot.step // search.stride
    notes = [Note(step // search.stride, result) for step, result in known]
    if (latest := move.tally or move.score) and not (notes and notes[-1].when == now):
        notes.append(Note(now, latest))
    return notes
