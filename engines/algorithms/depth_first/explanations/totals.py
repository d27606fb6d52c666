"""How much of its tree a depth-first search visited, and how much it skipped."""

from typing import NamedTuple

from engines.inspection.snapshot import Snapshot
from engines.inspection.words import count_of, percent
from engines.model.game import Position
from engines.rules import CHANCE

MAX_NODES_EXPANDED = 3000  # to count minimax's tree; any more would keep the map waiting
STOPPED_HEADING = "stopped early", "It searched from left to right, and never reached the rest."


class Totals(NamedTuple):
    """Of one search from the root."""

    last_step: int
    nodes_at_ply: list[int]
    moves_listed: int


def count_unpruned(position: Position, depth: int) -> list[int] | None:
    """The nodes that minimax would visit at each ply, or None if they are too many to count."""
    counts, level, expanded = [1], [(position, depth)], 0
    while (expanded := expanded + len(level)) <= MAX_NODES_EXPANDED:
        if not (count := sum(len(each.moves) for each, _ in level)):
            return counts
        counts.append(count)
        inner = [(each, left - (each.to_move != CHANCE)) for each, left in level]
        inner = [(each, left) for each, left in inner if left > 0]
        if expanded + sum(len(each.moves) for each, _ in inner) > MAX_NODES_EXPANDED:
            break
        level = [(each.after(move), left) for each, left in inner for move in each.moves]
    return None


def heading_of(
    snapshot: Snapshot, totals: Totals | None, unpruned: list[int] | None, prunes: bool, by_work: bool
) -> tuple[str, str]:
    depth = f"depth {snapshot.depth}" if snapshot.depth else ""
    key = "The gaps are what it pruned." if prunes else "It searches every move, so there are no gaps."
    if totals and prunes and sum(totals.nodes_at_ply) - 1 == totals.moves_listed:
        key = "Nothing could be pruned."
    elif by_work:
        key = "The wider a branch, the more nodes it took."
    if totals is None:
        return depth, f"It searches from left to right. {key}"
    nodes = sum(totals.nodes_at_ply)
    if prunes and nodes - 1 == totals.moves_listed and not snapshot.depth:
        return "nothing could be pruned", f"It searched all of minimax's {count_of(nodes, 'node')}."
    if unpruned:
        fact = f"{percent(1 - nodes / sum(unpruned))} of the tree was never searched"
        return fact, f"{nodes:,} of minimax's {sum(unpruned):,} nodes. {key}"
    skipped = 1 - (nodes - 1) / totals.moves_listed
    fact = f"{percent(skipped)} of the moves were skipped" if prunes else f"all {count_of(nodes, 'node')}"
    plies = count_of(len(totals.nodes_at_ply) - 1, "ply", "plies")
    return f"at {depth}, {fact}" if depth else fact, f"{count_of(nodes, 'node')}, {plies} deep. {key}"
