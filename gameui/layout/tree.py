"""Where each node of a snapshot goes, in rows and card widths. Nothing here draws.

The fullest row is packed tight. Rows above it are centred over their children, and rows below it
under their parents, as nearly as their neighbours allow. So a tree is little wider than its
fullest row, order is kept, and no edges cross.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from math import inf

from engines.inspection.snapshot import Node, Path, Status

FAMILY_GAP = 0.25  # extra room between cousins
MAX_SIBLINGS = 9  # with more than this, only the best few show until the rest are asked for
BEST_FEW = 6


@dataclass(eq=False, slots=True)
class Slot:
    """The place of one card. With `hidden` set it is the "+27 more" card among `node`'s children."""

    node: Node
    row: int
    parent: Slot | None
    hidden: int = 0
    x: float = 0.0
    children: list[Slot] = field(default_factory=list)

    @property
    def key(self) -> tuple[Path, bool]:
        """The same from one snapshot to the next."""
        return self.node.path, self.hidden > 0


def x_of(slot: Slot) -> float:
    return slot.x


@dataclass(eq=False)
class Layout:
    rows: list[list[Slot]]
    by_path: dict[Path, Slot]

    @cached_property
    def left(self) -> float:
        return min(row[0].x for row in self.rows)

    @cached_property
    def right(self) -> float:
        return max(row[-1].x for row in self.rows)

    def __iter__(self) -> Iterator[Slot]:
        return (slot for row in self.rows for slot in row)

    def __len__(self) -> int:
        return sum(len(row) for row in self.rows)

    def between(self, row: int, left: float, right: float) -> list[Slot]:
        """The slots of a row that reach into a span."""
        slots = self.rows[row]
        return slots[bisect_left(slots, left - 1, key=x_of) : bisect_right(slots, right + 1, key=x_of)]

    def nearest(self, path: Path) -> Slot:
        """The slot of `path` or, if that is not on show, of its nearest ancestor that is."""
        return next(
            self.by_path[path[:end]] for end in range(len(path), -1, -1) if path[:end] in self.by_path
        )


def lay_out(root: Node, in_full: Collection[Path] = (), keep: Collection[Path] = ()) -> Layout:
    """`in_full`: nodes that show all their children, however many. `keep`: nodes never to hide."""
    keep = {path[:length] for path in keep for length in range(len(path) + 1)}
    rows = [[Slot(root, 0, None)]]
    while next_row := [child for slot in rows[-1] for child in _add_children(root, slot, in_full, keep)]:
        rows.append(next_row)

    if root.position.game.textbook_style:
        _place_over_leaves(rows)
    else:
        _place_around_fullest(rows)
    return Layout(rows, {slot.node.path: slot for row in rows for slot in row if not slot.hidden})


def _place_around_fullest(rows: list[list[Slot]]) -> None:
    fullest = max(range(len(rows)), key=lambda row: _offsets(rows[row])[-1])
    width = _offsets(rows[fullest])[-1]
    _place(rows[fullest], [0.0] * len(rows[fullest]), width)
    for row in reversed(rows[:fullest]):
        _place(row, [_middle(slot.children) if slot.children else None for slot in row], width)
    for row in rows[fullest + 1 :]:
        _place(row, [slot.parent.x if slot.parent else None for slot in row], width)


def _place_over_leaves(rows: list[list[Slot]]) -> None:
    """As a textbook does: a column for each leaf, at whatever level, and each parent over its children."""
    leaves, pending = [], list(rows[0])
    while pending:
        slot = pending.pop()
        pending.extend(reversed(slot.children))
        if not slot.children:
            leaves.append(slot)
    _place(leaves, [0.0] * len(leaves), _offsets(leaves)[-1])
    for slot in (slot for row in reversed(rows) for slot in row if slot.children):
        slot.x = _middle(slot.children)


def _add_children(root: Node, slot: Slot, in_full: Collection[Path], keep: Collection[Path]) -> list[Slot]:
    node = slot.node
    if slot.hidden:
        return []
    shown = list(node.children)
    if len(shown) > MAX_SIBLINGS and node.path not in in_full and not root.position.game.textbook_style:
        # Children with exact values are preferred to those with bounds. If none has one, the first few show.
        has_values = any(
            each.stats.has_result and not (each.stats.is_bound or each.revealed) for each in shown
        )
        rivals = [each for each in shown if not (has_values and each.stats.is_bound) or _leads(node, each)]
        best = sorted(rivals, key=lambda child: _rank(root, node, child), reverse=True)[:BEST_FEW]
        shown = [each for each in shown if each in best or each.children or each.path in keep]
    slot.children = [Slot(child, slot.row + 1, slot) for child in shown]
    if hidden := len(node.children) - len(shown):
        slot.children.append(Slot(node, slot.row + 1, slot, hidden))
    return slot.children


def _leads(parent: Node, child: Node) -> bool:
    return child.path[-1] == parent.best_visit or child.status is Status.SEARCHING


def _rank(root: Node, parent: Node, child: Node) -> tuple[bool, float]:
    leading = _leads(parent, child)
    if child.revealed and not parent.revealed:
        return True, -inf
    if child.probability is not None and not child.stats.samples:
        return leading, child.probability
    return leading, child.stats.merit(for_max=parent.position.to_move == root.position.max_player)


def _middle(slots: list[Slot]) -> float:
    return (slots[0].x + slots[-1].x) / 2


def _offsets(row: list[Slot]) -> list[float]:
    """Where the slots would be if packed as tightly as they may."""
    gaps = (1 + FAMILY_GAP * (left.parent is not right.parent) for left, right in pairwise(row))
    return list(accumulate(gaps, initial=0.0))


def _place(row: list[Slot], wanted: list[float | None], width: float) -> None:
    """Put each slot as near as possible to its wanted x (None: anywhere), within `width`.

    Neighbours that would collide are joined into a block, which is centred on the mean of their wanted x.
    """
    offsets = _offsets(row)
    blocks: list[tuple[float, int, int]] = []  # the sum of the wanted shifts, their number, and the slots
    for x, offset in zip(wanted, offsets, strict=True):
        total, count, size = (0.0, 0, 1) if x is None else (x - offset, 1, 1)
        while blocks and (not count or not blocks[-1][1] or blocks[-1][0] / blocks[-1][1] > total / count):
            earlier = blocks.pop()
            total, count, size = total + earlier[0], count + earlier[1], size + earlier[2]
        blocks.append((total, count, size))
    shifts = (total / count for total, count, size in blocks for _ in range(size))
    for slot, shift, offset in zip(row, shifts, offsets, strict=True):
        slot.x = min(max(shift, -width / 2), width / 2 - offsets[-1]) + offset
