"""Makes trees to practise on."""

from math import inf

from engines.errors import InputError
from engines.games.tree.nodes import MAX_BRANCHES, MAX_LEVELS, MAX_NODES, TreeNode
from engines.games.tree.writing import write_tree
from engines.random_numbers import Generator, random_below, seed_generator
from engines.rules import FIRST

# Their means are exact in binary, and easy by hand.
SPLITS = ((0.5, 0.5), (0.25, 0.75), (0.75, 0.25))
CANDIDATES = 24
LARGEST_BY_HAND = 300  # nodes; a bigger tree has plenty of cuts without being chosen for them
BEST_SHARE_PRUNED = 0.3


def random_tree(seed: int, depth: int, branching: int, chance: bool = False, uneven: bool = False) -> str:
    """A tree of `depth` moves, the same for a seed everywhere.

    It is the most instructive of several: alpha-beta should cut some of it but not most, for both
    sides, and the first move should not be the best. `chance` puts chance nodes after some of the
    first moves, and `uneven` ends some branches early and gives some nodes fewer children.
    """
    if not (1 <= depth < MAX_LEVELS and 2 <= branching <= MAX_BRANCHES):
        raise InputError(f"depth must be from 1 to {MAX_LEVELS - 1}, and branching from 2 to {MAX_BRANCHES}")
    size = sum(branching**level for level in range(depth + 1))
    if chance:
        size = 2 * size + branching
    if size > MAX_NODES:
        raise InputError(
            f"depth {depth} with branching {branching} could pass the limit of {MAX_NODES:,} nodes"
        )
    builder = _TreeBuilder(seed, depth, branching, chance, uneven)
    candidates = [builder.grow(FIRST, 0, True) for _ in range(CANDIDATES if size <= LARGEST_BY_HAND else 1)]
    return write_tree(max(candidates, key=_teaching_value))


class _TreeBuilder:
    def __init__(self, seed: int, depth: int, branching: int, chance: bool, uneven: bool) -> None:
        self._depth, self._branching, self._chance, self._uneven = depth, branching, chance, uneven
        # Python's own `random` does not promise the same choices in every version.
        self._generator = Generator()
        seed_generator(self._generator, seed)

    def _below(self, limit: int) -> int:
        return random_below(self._generator, limit)

    def grow(self, turn: int, level: int, goes_to_the_bottom: bool) -> TreeNode:
        if level == self._depth or (self._uneven and not goes_to_the_bottom and self._below(4) == 0):
            return TreeNode(turn, float(4 * self._below(10) if self._chance else 1 + self._below(20)))
        count = 2 + self._below(self._branching - 1) if self._uneven and level else self._branching
        chosen = self._below(count)  # is sure to reach the full depth, and to have any chance node
        children = []
        for index in range(count):
            is_chance = self._chance and level == 0 and (index == chosen or self._below(2) == 0)
            grow = self._chance_node if is_chance else self.grow
            children.append(grow(1 - turn, level + 1, goes_to_the_bottom and index == chosen))
        return TreeNode(turn, children=tuple(children))

    def _chance_node(self, turn: int, level: int, goes_to_the_bottom: bool) -> TreeNode:
        split = SPLITS[self._below(len(SPLITS))]
        outcomes = tuple(self.grow(turn, level, goes_to_the_bottom) for _ in split)
        return TreeNode(turn, children=outcomes, probabilities=split)


def _teaching_value(root: TreeNode) -> tuple[bool, bool, int, float]:
    cuts: list[tuple[int, int]] = []
    _count_cuts(root, -inf, inf, cuts)
    values = [_count_cuts(child, -inf, inf, []) for child in root.children]
    has_one_later_best = values.count(max(values)) == 1 and values[0] != max(values)
    share_pruned = sum(leaves for _, leaves in cuts) / len(list(root.leaves()))
    return bool(cuts), has_one_later_best, len(dict(cuts)), -abs(share_pruned - BEST_SHARE_PRUNED)


def _count_cuts(node: TreeNode, alpha: float, beta: float, cuts: list[tuple[int, int]]) -> float:
    """The node's value, noting who makes each cut and how many leaves it spares.

    This only judges candidates, and is kept apart from the real searches so that a change to
    them can never change the tree of a seed.
    """
    if node.probabilities:
        values = (_count_cuts(child, -inf, inf, cuts) for child in node.children)
        return sum(odds * value for odds, value in zip(node.probabilities, values, strict=True))
    if not node.children:
        return node.value
    for index, child in enumerate(node.children):
        if alpha >= beta:
            cuts.append((node.turn, sum(1 for spared in node.children[index:] for _ in spared.leaves())))
            break
        value = _count_cuts(child, alpha, beta, cuts)
        alpha, beta = (max(alpha, value), beta) if node.turn == FIRST else (alpha, min(beta, value))
    return alpha if node.turn == FIRST else beta
