"""An exercise's tree by its paths: who chooses where, what its nodes are called, and a real search of it."""

from enum import Enum
from math import inf, isinf

from engines.algorithms.base import Player
from engines.algorithms.options import MAX_DEPTH
from engines.catalog import player_named
from engines.games.tree.names import letters_in, name_in
from engines.games.tree.nodes import TreeNode
from engines.games.tree.notation import GAME
from engines.games.tree.writing import write_tree
from engines.inspection.snapshot import MAX_LEVELS, Line, Node, OpenNodes
from engines.rules import FIRST
from engines.runtime.kernels import plain_kernel
from engines.teaching.exercises.numbers import number, payoffs_text
from engines.teaching.exercises.spec import ExerciseSpec
from engines.teaching.textbook.chance_root import one_level_deeper, position_of

CHANCE_ROLE = "chance"


class Feature(Enum):
    """What a tree may have beyond numbers. The values finish "a tree with"."""

    PAYOFFS = "a payoff for each player, such as <3, 8>"
    UNKNOWN = "an unknown leaf, x"
    COUNTS = "counts, such as won 6 of 11"
    STATIC = "static values, such as [5, 7] ~ 4"
    CHANCE = "a chance node"
    INFINITY = "an infinite value"


def features_of(root: TreeNode) -> frozenset[Feature]:
    nodes = [node for _, node in root.walk()]
    has = {
        Feature.PAYOFFS: root.payoff_count > 0,
        Feature.UNKNOWN: root.unknown is not None,
        Feature.COUNTS: root.visits > 0,
        Feature.STATIC: any(node.static is not None for node in nodes),
        Feature.CHANCE: any(node.probabilities for node in nodes),
        Feature.INFINITY: any(isinf(node.value) for node in nodes),
    }
    return frozenset(feature for feature in Feature if has[feature])


class ExerciseTree:
    def __init__(self, root: TreeNode) -> None:
        self.root, self.text, self.features = root, write_tree(root), features_of(root)
        self.nodes = dict(root.walk())  # parents first, and from left to right
        self.letters = letters_in(root)
        self.leaves = [path for path in self.nodes if self.is_leaf(path)]
        self.finishing_order = sorted(self.nodes, key=lambda path: (*path, inf))  # children first

    def children(self, path: Line) -> list[Line]:
        return [(*path, move) for move in range(len(self.nodes[path].children))]

    def is_leaf(self, path: Line) -> bool:
        return not self.nodes[path].children

    def static(self, path: Line) -> float | None:
        return self.nodes[path].static

    def probability(self, path: Line) -> float | None:
        """The probability on the edge above a node, if its parent is a chance node."""
        odds = self.nodes[path[:-1]].probabilities
        return odds[path[-1]] if path and odds else None

    def moves_to(self, path: Line) -> int:
        """How many moves lead to a node. The outcomes of chance nodes are not counted."""
        return sum(not self.nodes[path[:level]].probabilities for level in range(len(path)))

    def player(self, turn: int) -> str:
        return f"P{turn + 1}" if self.root.payoff_count else "MAX" if turn == FIRST else "MIN"

    @property
    def first_player(self) -> str:
        return self.player(self.root.turn)

    def role(self, path: Line) -> str:
        """Who chooses at an inner node: MAX, MIN, chance or, with a payoff for each, P1, P2 …"""
        node = self.nodes[path]
        return CHANCE_ROLE if node.probabilities else self.player(node.turn)

    def leaf_text(self, path: Line) -> str:
        leaf = self.nodes[path]
        return "x" if leaf.is_unknown else payoffs_text(leaf.payoffs) if leaf.payoffs else number(leaf.value)

    def name(self, path: Line) -> str:
        """Such as "C", "D (3)" for a named leaf, or "C's second leaf (4)"."""
        if not self.is_leaf(path):
            return self.letters[path]
        return f"{self.letters.get(path) or name_in(self.root, path)} ({self.leaf_text(path)})"


def search_of(root: TreeNode, player: Player) -> Node:
    """The node of `root` in the finished search, with all that lies below it."""
    if root.probabilities:
        player = one_level_deeper(player)
    # Trees this small are searched sooner than compiled code could be loaded.
    search = player.search(position_of(root), 0, plain_kernel)
    search.run()
    snapshot = search.snapshot(OpenNodes(whole_levels=MAX_LEVELS))
    assert snapshot is not None
    return snapshot.root.children[0] if root.probabilities else snapshot.root


def player_for(algorithm: str, spec: ExerciseSpec, depth: int = MAX_DEPTH) -> Player:
    conventions = (
        f",order=natural,equality={spec.equality},fail={spec.fail}" if algorithm == "alphabeta" else ""
    )
    return player_named(f"{algorithm}:depth={depth}{conventions}", GAME)
