"""An exercise: a generated tree, an algorithm, and what the real search makes of the two."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from random import randrange
from string import ascii_uppercase

from engines.catalog import game_named, player_named
from engines.errors import InputError
from engines.games.tree.generating import random_tree
from engines.players.kinds import MAX_DEPTH
from engines.runtime.kernels import plain_kernel
from engines.score import Score
from engines.snapshot import Node, Path, Status, Unfolding
from engines.teaching.words import role_of

ALGORITHMS = {"minimax": "Minimax", "alphabeta": "Alpha-beta", "expectiminimax": "Expectiminimax"}
DEPTHS = range(1, 6)
BRANCHINGS = range(2, 7)
MOST_LEAVES = 81  # what fits across a page
SEEDS = 10**9  # they count from 0


@dataclass(frozen=True)
class Recipe:
    """All that makes an exercise: the same recipe gives the same one, in the window and on paper."""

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
        return int(self.branching**self.depth)

    @property
    def fits(self) -> bool:
        return self.leaves <= MOST_LEAVES

    def fitted(self, keeping: Collection[str] = ()) -> Recipe:
        """Made smaller until it fits a page, as far as that can be done without changing `keeping`."""
        recipe = self
        while not recipe.fits and "branching" not in keeping and recipe.branching > BRANCHINGS[0]:
            recipe = replace(recipe, branching=recipe.branching - 1)
        while not recipe.fits and "depth" not in keeping:
            recipe = replace(recipe, depth=recipe.depth - 1)
        return recipe

    @property
    def player(self) -> str:
        """The spec of the search that solves it. Minimax takes the mean at a chance node."""
        if self.prunes:
            return f"alphabeta:depth={MAX_DEPTH},order=natural,equality={self.equality},fail={self.fail}"
        return f"minimax:depth={MAX_DEPTH}"


class Exercise:
    def __init__(self, recipe: Recipe) -> None:
        if not recipe.fits:
            raise InputError(
                f"depth {recipe.depth} with branching {recipe.branching} makes {recipe.leaves:,} leaves, "
                f"and at most {MOST_LEAVES} fit a page"
            )
        self.recipe = recipe
        self.text = _tree_for(recipe)
        # Minimax passes over nothing, so its tree is the whole tree, with every true value.
        self.root, self.roles = _search(self.text, replace(recipe, algorithm="minimax"))
        self.nodes = {node.path: node for node in self.root.walk()}
        solved = _search(self.text, recipe)[0] if recipe.prunes else self.root
        self.visited = {node.path: node for node in solved.walk() if node.status is Status.SEARCHED}

    def children(self, path: Path) -> list[Path]:
        return [child.path for child in self.nodes[path].children]

    def is_leaf(self, path: Path) -> bool:
        return not self.nodes[path].children

    def score(self, path: Path) -> Score:
        """What a visited node returns."""
        score = self.visited[path].score
        assert score is not None
        return score

    def value(self, path: Path) -> float:
        return self.score(path).value

    def true_value(self, path: Path) -> float:
        """What the node is worth when nothing is pruned."""
        score = self.nodes[path].score
        assert score is not None
        return score.value

    def window(self, path: Path) -> tuple[float, float]:
        """Alpha and beta, as alpha-beta hands them to a visited node."""
        window = self.visited[path].window
        assert window is not None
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
        """A name for each of `blanks`, row by row: A to Z, then AA."""
        names = [*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase)]
        rows = sorted(self.blanks, key=lambda path: (len(path), path))
        return {path: names[index] for index, path in enumerate(rows)}


def fresh_seed() -> int:
    """Short enough to copy from a sheet."""
    return randrange(1, 100_000)


def finishing_order(path: Path) -> tuple[float, ...]:
    """A key that sorts children before their parent, and otherwise from left to right."""
    return (*path, float("inf"))


def _tree_for(recipe: Recipe) -> str:
    """The seed's first tree in which alpha-beta cuts, if a tree of that size can have a cut.

    A tree that has a cut under the conventions that cut least has one under all. So a student can
    change the conventions, or change to minimax, and keep the tree.
    """
    least_cutting = replace(recipe, algorithm="alphabeta", equality="keep", fail="hard")
    seeds = count(recipe.seed, SEEDS)
    while True:
        text = random_tree(next(seeds), recipe.depth, recipe.branching, chance=recipe.has_chance)
        if recipe.has_chance or recipe.depth == 1:
            return text
        if any(node.status is Status.PRUNED for node in _search(text, least_cutting)[0].walk()):
            return text


def _search(text: str, recipe: Recipe) -> tuple[Node, dict[Path, str]]:
    """The root of the finished search, and who chooses at each node that has children."""
    game = game_named("tree")
    # Trees this small are searched sooner than compiled code could be loaded.
    search = player_named(recipe.player, game).search(game.read_position(text), recipe.seed, plain_kernel)
    search.run()
    snapshot = search.snapshot(Unfolding(whole_levels=MAX_DEPTH))
    assert snapshot is not None
    return snapshot.root, {node.path: role_of(search, node) for node in snapshot.root.walk() if node.children}
