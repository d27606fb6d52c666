"""A textbook tree in memory."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

MAX_NODES = 20_000
MAX_BRANCHES = 50
MAX_LEVELS = 60  # below the root, counting chance nodes
MAX_PLAYERS = 6
LONGEST_NAME = 40
LARGEST_LEAF = 999_000_000  # the searches keep the numbers from about 10**9 for wins and losses
MOST_VISITS = 100_000_000  # MCTS adds up to 10**9 trials to these, in 31 bits

NodePath = tuple[int, ...]  # the moves that lead to a node


class Counts(NamedTuple):
    """What MCTS starts from at a node. The wins are those of the side that moved there."""

    wins: float
    visits: int


@dataclass(frozen=True)
class TreeNode:
    turn: int  # FIRST (MAX), SECOND (MIN) or a later player; at a chance node, whoever chooses next
    value: float = 0.0  # of a leaf, for MAX
    children: tuple[TreeNode, ...] = field(default=(), repr=False)
    probabilities: tuple[float, ...] = ()  # one for each child of a chance node
    _: KW_ONLY
    name: str = ""  # also the name of the move that leads here
    static: float | None = None  # what an inner node is worth to MAX if a search stops there
    payoffs: tuple[float, ...] = ()  # one for each player; at an inner node they are its static value
    counts: Counts | None = None  # as written; see `total_counts`
    is_unknown: bool = False  # the leaf x, and `value` is what x is taken to be
    is_uniform: bool = field(default=False, compare=False)  # a chance node written without probabilities

    @cached_property
    def key(self) -> int:
        parts = (self.turn, self.value, self.probabilities, [child.key for child in self.children])
        notes = (self.name, self.static, self.payoffs, self.counts, self.is_unknown)
        text = repr(parts) + (repr(notes) if any(notes) or self.static is not None else "")
        return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "big") >> 1

    def __hash__(self) -> int:
        return self.key

    @cached_property
    def payoff_count(self) -> int:
        """How many payoffs each leaf has; 0 if the leaves are plain numbers."""
        return self.children[0].payoff_count if self.children else len(self.payoffs)

    @property
    def players(self) -> int:
        return self.payoff_count or 2

    @property
    def next_turn(self) -> int:
        """Who chooses at a child, unless the child says otherwise."""
        return self.turn if self.probabilities else (self.turn + 1) % self.players

    @property
    def has_static(self) -> bool:
        return self.static is not None or bool(self.children and self.payoffs)

    @cached_property
    def visits(self) -> int:
        """Those written here, or else the sum of its children's."""
        return self.counts.visits if self.counts else sum(child.visits for child in self.children)

    def total_counts(self, mover: int) -> Counts:
        """Those written here, or else its children's sum, with the wins of `mover`, who moved here.

        Nobody moves to an outcome of a chance node, so its wins are for the same side as that node's.
        """
        if self.counts or not self.visits:
            return self.counts or Counts(0.0, 0)
        chooser = mover if self.probabilities else self.turn
        wins = sum(child.total_counts(chooser).wins for child in self.children)
        return Counts(wins if chooser == mover else self.visits - wins, self.visits)

    @cached_property
    def unknown(self) -> NodePath | None:
        """The path to the leaf x, if there is one."""
        return next((path for path, node in self.walk() if node.is_unknown), None)

    def move_name(self, move: int) -> str:
        return self.children[move].name or str(move + 1)

    def walk(self, path: NodePath = ()) -> Iterator[tuple[NodePath, TreeNode]]:
        """Each node with its path: a parent before its children, and from left to right."""
        waiting = [(path, self)]
        while waiting:
            path, node = waiting.pop()
            yield path, node
            waiting += reversed([((*path, move), child) for move, child in enumerate(node.children)])

    def leaves(self) -> Iterator[tuple[NodePath, float]]:
        """The path to each leaf, and its value, from left to right."""
        return ((path, node.value) for path, node in self.walk() if not node.children)

    def at(self, path: Sequence[int]) -> TreeNode:
        return self.children[path[0]].at(path[1:]) if path else self

    def with_node(self, path: Sequence[int], node: TreeNode) -> TreeNode:
        """The same tree, with `node` in place of the one at `path`."""
        if not path:
            return node
        children = list(self.children)
        children[path[0]] = children[path[0]].with_node(path[1:], node)
        return replace(self, children=tuple(children))

    def with_leaf(self, path: Sequence[int], value: float) -> TreeNode:
        """The same tree, but for the value of the leaf at `path`."""
        return self.with_node(path, replace(self.at(path), value=value))
