"""The moves at a search's root: how they rank, and what was known of each along the way."""

from bisect import bisect_left
from collections.abc import Callable
from math import inf
from typing import NamedTuple

from engines.inspection.snapshot import Node, Snapshot, Status, Trends
from engines.inspection.statistics import NO_STATISTICS, Statistics

STATUS_WORDS = {
    Status.WAITING: "not reached",
    Status.SEARCHING: "being searched",
    Status.SEARCHED: "",
    Status.PRUNED: "pruned",
    Status.SKIPPED: "passed over",
}


class Note(NamedTuple):
    when: float  # a depth if the search has iterations, and otherwise a count of its own unit
    result: Statistics


def result_of(move: Node) -> Statistics:
    """What the search knows of a root move: nothing, if it was a person who revealed it."""
    return NO_STATISTICS if move.revealed else move.stats


def worth(move: Node) -> float:
    """A root move's result, for sorting; a move that has none, or only a bound, comes last."""
    return result_of(move).value


def effort(move: Node) -> int:
    """The samples or the nodes that went into a root move."""
    return 0 if move.revealed else move.stats.samples or move.nodes


def last_visits(root: Node) -> list[Node]:
    """A node's children, without the visits that a later one of the same move has replaced."""
    last = {child.move: child for child in root.children}
    return [
        child for child in root.children if child is last[child.move] or child.path[-1] == root.best_visit
    ]


def in_natural_order(root: Node) -> list[Node]:
    """A node for every legal move, in the game's own order, whether or not the search listed it."""
    children = {child.move: child for child in root.children}
    return [
        children.get(move) or Node(root.position.after(move), (move,), Status.WAITING)
        for move in root.position.moves
    ]


def text_rows(root: Node, chosen: int, result_text: Callable[[Node], str]) -> list[str]:
    """A line for each legal move, with a star before the chosen one."""
    moves = in_natural_order(root)
    width = max(len(each.name) for each in moves)
    return [
        f"{'*' if each.move == chosen else ' '} {each.name:<{width}}  {result_text(each)}" for each in moves
    ]


def best_first(root: Node) -> list[Node]:
    """The move that would be played, then the other finished ones. Ties and bounds keep their order."""

    def rank(move: Node) -> tuple[bool, bool, float, float]:
        is_best, is_finished = move.path[-1] == root.best_visit, move.is_finished and not move.revealed
        return is_best, is_finished, result_of(move).merit(), worth(move)

    return sorted(last_visits(root), key=rank, reverse=True)


def places(root: Node) -> dict[Node, int]:
    """The places in `best_first` that are certain. A bound has none, nor has a move that a bound may beat."""
    results = map(result_of, last_visits(root))
    highest = max((each.highest_value for each in results if each.is_bound), default=-inf)
    return {
        move: place
        for place, move in enumerate(best_first(root), 1)
        if result_of(move).has_result
        and (move.path[-1] == root.best_visit or (worth(move) >= highest and not move.stats.is_bound))
    }


def remark(move: Node, root: Node, final: bool) -> str:
    """A few words on where a root move stands."""
    if move.path[-1] == root.best_visit:
        return "chosen" if final else "best so far"
    if move.revealed:
        return STATUS_WORDS[Status.SKIPPED]
    if words := move.stats.remark(move.is_finished):
        return words
    return "unfinished" if final and move.status is Status.SEARCHING else STATUS_WORDS[move.status]


def history(snapshot: Snapshot, trends: Trends, move: Node, stride: int) -> list[Note]:
    """What was known of a root move up to the snapshot's step. `stride` steps count as one unit."""
    known = [(step, result) for step, result in trends.get(move.move, []) if step <= snapshot.step]
    if snapshot.depth:
        ends = [iteration.last_step for iteration in snapshot.depths]
        notes = [Note(bisect_left(ends, step) + 1, result) for step, result in known]
        return [note for note in notes if note.when <= snapshot.depth]
    if known and (most := known[0][1].most_chart_points):
        known = known[:: 1 + len(known) // most]
    now, latest = snapshot.step // stride, result_of(move)
    notes = [Note(step // stride, result) for step, result in known]
    if latest.has_result and not (notes and notes[-1].when == now):
        notes.append(Note(now, latest))
    return notes
