"""A textbook tree in memory, and as text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from hashlib import blake2b

from engines.rules import FIRST

MAX_NODES = 20_000
MAX_BRANCHES = 50
MAX_LEVELS = 60  # below the root, counting chance nodes
LARGEST_LEAF = 999_000_000  # the searches keep the numbers from about 10**9 for wins and losses


@dataclass(frozen=True)
class TreeNode:
    turn: int  # FIRST (MAX) or SECOND (MIN); at a chance node, whoever chooses next
    value: float = 0.0  # of a leaf, for MAX
    children: tuple[TreeNode, ...] = field(default=(), repr=False)
    probabilities: tuple[float, ...] = ()  # one for each child of a chance node

    @cached_property
    def key(self) -> int:
        parts = (self.turn, self.value, self.probabilities, [child.key for child in self.children])
        return int.from_bytes(blake2b(repr(parts).encode(), digest_size=8).digest(), "big") >> 1

    def __hash__(self) -> int:
        return self.key

    def leaves(self, path: tuple[int, ...] = ()) -> Iterator[tuple[tuple[int, ...], float]]:
        """The moves that lead to each leaf, and its value, from left to right."""
        if not self.children:
            yield path, self.value
        for move, child in enumerate(self.children):
            yield from child.leaves((*path, move))

    def with_leaf(self, path: Sequence[int], value: float) -> TreeNode:
        """The same tree, but for the value of the leaf that these moves lead to."""
        if not path:
            return replace(self, value=value)
        children = list(self.children)
        children[path[0]] = children[path[0]].with_leaf(path[1:], value)
        return replace(self, children=tuple(children))


def write_tree(root: TreeNode) -> str:
    return ("" if root.turn == FIRST else "MIN ") + _write_node(root)


def write_number(number: float) -> str:
    """Text that is read back as exactly this number: 3, 0.25 or 1/3."""
    if number.is_integer():
        return str(int(number))
    fraction = Fraction(number).limit_denominator(1000)
    return str(fraction) if len(repr(number)) > 12 and float(fraction) == number else repr(number)


def _write_node(node: TreeNode) -> str:
    if not node.children:
        return write_number(node.value)
    parts = [_write_node(child) for child in node.children]
    if not node.probabilities:
        return f"[{','.join(parts)}]"
    pairs = (f"[{write_number(odds)},{part}]" for odds, part in zip(node.probabilities, parts, strict=True))
    return f'{{"chance":[{",".join(pairs)}]}}'
