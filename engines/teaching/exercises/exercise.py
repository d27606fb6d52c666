"""An exercise: a generated tree, an algorithm, and what the real search makes of the two."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice
from random import randrange

from engines.algorithms.depth_first.statistics import score_of, window_of
from engines.algorithms.options import MAX_DEPTH
from engines.catalog import game_named, player_named
from engines.errors import InputError
from engines.games.tree.generating import random_tree
from engines.games.tree.names import letter_at
from engines.games.tree.nodes import TreeNode
from engines.games.tree.parsing import parse_tree
from engines.games.tree.writing import write_tree
from engines.inspection.score import Score
from engines.inspection.snapshot import Node, OpenNodes, Path, Status, moves_along
from engines.inspection.words import role_of
from engines.rules import FIRST
from engines.runtime.kernels import plain_kernel

ALGORITHMS = {"minimax": "Minimax", "alphabeta": "Alpha-beta", "expectiminimax": "Expectiminimax"}
DEPTHS = range(1, 6)
BRANCHINGS = range(2, 7)
MAX_LEAVES = 81  # what fits across a page
DEPTH_WITH_CHANCE = 2  # to start with, since chance nodes double the tree
SEEDS = 10**9  # they count from 0


@dataclass(frozen=True)
class ExerciseSpec:
    """All that makes an exercise: the same spec gives the same one, in the window and on paper."""

    seed: int
    algorithm: str = "alphabeta"
    depth: int = 3
    branching: int = 3
    equality: str = "prune"
    fail: str = "soft"

    @property
    def prunes(self) -> bool:
        return self.algorithm == "alphabeta"

    @property
    def has_chance(self) -> bool:
        return self.algorithm == "expectiminimax"

    @property
    def leaves(self) -> int:
        """Chance nodes come after the root's moves, and have two outcomes each."""
        return int(self.branching**self.depth) * (2 if self.has_chance else 1)

    @property
    def fits(self) -> bool:
        return self.leaves <= MAX_LEAVES

    def fitted(self, keeping: Collection[str] = ()) -> ExerciseSpec:
        """Made smaller until it fits a page, as far as that can be done without changing `keeping`."""
        spec = self
        while not spec.fits and "branching" not in keeping and spec.branching > BRANCHINGS[0]:
            spec = replace(spec, branching=spec.branching - 1)
        while not spec.fits and "depth" not in keeping:
            spec = replace(spec, depth=spec.depth - 1)
        return spec

    @property
    def player(self) -> str:
        """The spec of the search that solves it. Minimax takes the mean at a chance node."""
        if self.prunes:
            return f"alphabeta:depth={MAX_DEPTH},order=natural,equality={self.equality},fail={self.fail}"
        return f"minimax:depth={MAX_DEPTH}"


class Exercise:
    def __init__(self, spec: ExerciseSpec) -> None:
        if not spec.fits:
            with_chance = " with the chance nodes" if spec.has_chance else ""
            raise InputError(
                f"depth {spec.depth} with branching {spec.branching} makes {spec.leaves:,} leaves"
                f"{with_chance}, and at most {MAX_LEAVES} fit a page"
            )
        self.spec = spec
        self.text = _tree_for(spec)
        # Minimax passes over nothing, so its tree is the whole tree, with every true value.
        self.root, self.roles = _search(self.text, replace(spec, algorithm="minimax"))
        self.nodes = {node.path: node for node in self.root.walk()}
        solved = _search(self.text, spec)[0] if spec.prunes else self.root
        self.visited = {node.path: node for node in solved.walk() if node.status is Status.SEARCHED}

    def children(self, path: Path) -> list[Path]:
        return [child.path for child in self.nodes[path].children]

    def is_leaf(self, path: Path) -> bool:
        return not self.nodes[path].children

    def score(self, path: Path) -> Score:
        """What a visited node returns."""
        return score_of(self.visited[path])

    def value(self, path: Path) -> float:
        return self.score(path).value

    def true_value(self, path: Path) -> float:
        """What the node is worth when nothing is pruned."""
        return score_of(self.nodes[path]).value

    def window(self, path: Path) -> tuple[float, float]:
        """Alpha and beta, as alpha-beta hands them to a visited node."""
        window = window_of(self.visited[path])
        return window[0].value, window[1].value

    @cached_property
    def cuts(self) -> list[Path]:
        """The top of each pruned branch, from left to right."""
        return [path for path in self.nodes if path not in self.visited and path[:-1] in self.visited]

    @cached_property
    def blanks(self) -> list[Path]:
        """The nodes that are not leaves, in the order in which a search finishes them."""
        return sorted((path for path in self.nodes if not self.is_leaf(path)), key=finishing_order)

    @cached_property
    def letters(self) -> dict[Path, str]:
        """A name for each of `blanks`, row by row: A to Z without I, then AA."""
        rows = sorted(self.blanks, key=lambda path: (len(path), path))
        return {path: letter_at(index) for index, path in enumerate(rows)}


def fresh_seed() -> int:
    """Short enough to copy from a sheet."""
    return randrange(1, 100_000)


def finishing_order(path: Path) -> tuple[float, ...]:
    """A key that sorts children before their parent, and otherwise from left to right."""
    return (*moves_along(path), float("inf"))


def _tree_for(spec: ExerciseSpec) -> str:
    trees = (
        random_tree(seed, spec.depth, spec.branching, chance=spec.has_chance)
        for seed in count(spec.seed, SEEDS)
    )
    if spec.has_chance:
        # A textbook has a whole row of chance nodes, which may take the moves of several trees.
        chance_nodes = (child for text in trees for child in parse_tree(text).children if child.probabilities)
        return write_tree(TreeNode(FIRST, children=tuple(islice(chance_nodes, spec.branching))))
    return next(text for text in trees if spec.depth == 1 or _always_has_a_cut(text, spec))


def _always_has_a_cut(text: str, spec: ExerciseSpec) -> bool:
    """Under the conventions that cut least, and so under all: a student can change them and keep the tree."""
    root, _ = _search(text, replace(spec, algorithm="alphabeta", equality="keep", fail="hard"))
    return any(node.status is Status.PRUNED for node in root.walk())


def _search(text: str, spec: ExerciseSpec) -> tuple[Node, dict[Path, str]]:
    """The root of the finished search, and who chooses at each node that has children."""
    game = game_named("tree")
    # Trees this small are searched sooner than compiled code could be loaded.
    search = player_named(spec.player, game).search(game.read_position(text), spec.seed, plain_kernel)
    search.run()
    snapshot = search.snapshot(OpenNodes(whole_levels=MAX_DEPTH))
    assert snapshot is not None
    return snapshot.root, {node.path: role_of(search, node) for node in snapshot.root.walk() if node.children}
