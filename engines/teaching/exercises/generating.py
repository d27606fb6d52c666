"""The trees that seeds stand for. They are on printed sheets, so what a seed gives must never change."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, islice
from math import inf, isinf

from engines.games.tree.generating import SPLITS, random_tree
from engines.games.tree.nodes import Counts, TreeNode
from engines.games.tree.parsing import parse_tree
from engines.random_numbers import Generator, random_below, seed_generator
from engines.rules import FIRST
from engines.teaching.exercises.spec import SEEDS, ExerciseSpec
from engines.teaching.exercises.trace import Trace
from engines.teaching.exercises.tree import ExerciseTree

CANDIDATES = 40
Below = Callable[[int], int]  # gives a random whole number below this one


def candidates(spec: ExerciseSpec, make: Callable[[Below], TreeNode]) -> Iterator[TreeNode]:
    generator = Generator()
    seed_generator(generator, spec.seed)
    return (make(lambda limit: random_below(generator, limit)) for _ in range(CANDIDATES))


def first_instructive(trees: Iterator[TreeNode], is_instructive: Callable[[TreeNode], bool]) -> TreeNode:
    """The first tree that is instructive or, if none is, simply the first."""
    first = next(trees)
    return first if is_instructive(first) else next(filter(is_instructive, trees), first)


def full_tree(
    spec: ExerciseSpec, leaf: Callable[[int], TreeNode], players: int = 2, level: int = 0
) -> TreeNode:
    """`leaf` makes each leaf, given whose turn it is there."""
    if level == spec.depth:
        return leaf(level % players)
    children = tuple(full_tree(spec, leaf, players, level + 1) for _ in range(spec.branching))
    return TreeNode(level % players, children=children)


def plain_tree(spec: ExerciseSpec, below: Below, unit: int = 1, values: int = 20) -> TreeNode:
    return full_tree(spec, lambda turn: TreeNode(turn, float(unit * (1 + below(values)))))


def _textbook_trees(spec: ExerciseSpec, chance: bool = False) -> Iterator[TreeNode]:
    return (
        parse_tree(random_tree(seed, spec.depth, spec.branching, chance)) for seed in count(spec.seed, SEEDS)
    )


def tree_with_a_cut(spec: ExerciseSpec) -> TreeNode:
    """A tree with a cut under every convention, so that a student can change them and keep the tree."""

    def has_a_cut(root: TreeNode) -> bool:
        return bool(Trace(ExerciseTree(root), "alphabeta", replace(spec, equality="keep", fail="hard")).cuts)

    def has_finite_value(root: TreeNode) -> bool:
        return not isinf(Trace(ExerciseTree(root), "minimax", spec).value(()))

    if spec.shape == "irregular":
        trees = candidates(spec, lambda below: _irregular(spec, below, False))
        return first_instructive(trees, lambda root: has_finite_value(root) and has_a_cut(root))
    return next(root for root in _textbook_trees(spec) if spec.depth == 1 or has_a_cut(root))


def tree_with_chance(spec: ExerciseSpec) -> TreeNode:
    if spec.shape == "irregular":
        trees = candidates(spec, lambda below: _irregular(spec, below, True))
        return first_instructive(trees, lambda root: any(node.probabilities for _, node in root.walk()))
    # In a textbook every child of the root is a chance node, so they are gathered from several random trees.
    rolls = (child for root in _textbook_trees(spec, True) for child in root.children if child.probabilities)
    return TreeNode(FIRST, children=tuple(islice(rolls, spec.branching)))


def _irregular(spec: ExerciseSpec, below: Below, chance: bool) -> TreeNode:
    """With chance, each line has one chance node at most. Without, a few leaves are infinite."""

    def grow(turn: int, level: int, may_roll: bool, is_longest: bool) -> TreeNode:
        if level and may_roll and below(3) == 0:
            odds = SPLITS[below(len(SPLITS))]
            return TreeNode(turn, 0.0, tuple(grow(turn, level, False, is_longest) for _ in odds), odds)
        if level == spec.depth or (not is_longest and below(5) == 0):
            if chance:
                return TreeNode(turn, float(4 * below(10) - 8))
            return TreeNode(turn, (inf, -inf)[below(2)] if below(9) == 0 else float(below(25) - 9))
        if level and below(4) == 0:
            turn = 1 - turn  # the same player moves again
        moves = 2 + below(spec.branching - 1) if level else spec.branching
        longest = below(moves)
        children = (
            grow(1 - turn, level + 1, may_roll, is_longest and move == longest) for move in range(moves)
        )
        return TreeNode(turn, children=tuple(children))

    return grow(FIRST, 0, chance, True)


def tree_for_expectimax(spec: ExerciseSpec) -> TreeNode:
    """A tree whose lowest means are whole numbers and, if possible, where minimax moves otherwise."""

    def differs(root: TreeNode) -> bool:
        by_minimax, by_expectimax = (
            Trace(ExerciseTree(root), each, spec).best_moves for each in ("minimax", "expectimax")
        )
        return len(by_expectimax) == 1 and by_expectimax[0] not in by_minimax

    return first_instructive(
        candidates(spec, lambda below: plain_tree(spec, below, spec.branching, 9)), differs
    )


def tree_with_static_values(spec: ExerciseSpec) -> TreeNode:
    """A static value is near the node's true one, and differs from those of its siblings."""
    truth = Trace(ExerciseTree(tree_with_a_cut(replace(spec, shape="regular"))), "minimax", spec)

    def estimated(below: Below, path: tuple[int, ...] = ()) -> TreeNode:
        children: list[TreeNode] = []
        for child in truth.children(path):
            node = estimated(below, child)
            while node.children and node.static in (None, *(each.static for each in children)):
                node = replace(node, static=truth.value(child) + below(9) - 4)
            children.append(node)
        return replace(truth.tree.nodes[path], children=tuple(children))

    return next(candidates(spec, estimated))


def tree_with_payoffs(spec: ExerciseSpec) -> TreeNode:
    def grow(below: Below) -> TreeNode:
        def leaf(turn: int) -> TreeNode:
            payoffs = tuple(float(below(10)) for _ in range(spec.players))
            return TreeNode(turn, payoffs[FIRST], payoffs=payoffs)

        return full_tree(spec, leaf, spec.players)

    return next(candidates(spec, grow))


def tree_with_counts(spec: ExerciseSpec, below: Below) -> TreeNode:
    """Each leaf is a win or a loss for MAX, and now and then one has not been tried."""

    def leaf(turn: int) -> TreeNode:
        visits = 0 if below(7) == 0 else 2 + below(11)
        return TreeNode(
            turn, float(below(2)), counts=Counts(float(below(visits + 1)), visits) if visits else None
        )

    return full_tree(spec, leaf)
