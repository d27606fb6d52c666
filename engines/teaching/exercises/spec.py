"""What makes an exercise, and the settings that a student or a teacher chooses."""

from dataclasses import dataclass
from random import randrange

from engines.algorithms.depth_first import algorithm as alphabeta
from engines.algorithms.mcts.algorithm import EXPLORATION

SEEDS = 10**9  # they count from 0


@dataclass(frozen=True)
class ExerciseSpec:
    """The same spec gives the same exercise everywhere. A kind ignores the settings of other kinds."""

    seed: int = 0
    algorithm: str = "alphabeta"  # the kind of question
    depth: int = 3
    branching: int = 3
    equality: str = "prune"
    fail: str = "soft"
    shape: str = "regular"
    window: str = "leaving"
    limit: int = 0  # 0 for the deepest level that has static values
    pruning: str = "off"
    goal: str = "most"
    players: int = 3
    c: float = 1.41
    tree: str = ""  # as text; if empty, the seed picks one


@dataclass(frozen=True)
class Setting:
    name: str  # of a field of the spec, and of the command's flag
    label: str
    choices: tuple[str | int | float, ...]
    help: str
    picks_tree: bool = False  # so it means nothing for a typed tree


DEPTH = Setting("depth", "Depth", (1, 2, 3, 4, 5), "Moves from the root to a leaf.", picks_tree=True)
BRANCHING = Setting("branching", "Branching", (2, 3, 4, 5, 6), "Moves at each node.", picks_tree=True)
SHAPE = Setting(
    "shape",
    "Shape",
    ("regular", "irregular"),
    "An irregular tree has uneven branches, any player at any level, and ∞ or chance nodes.",
    picks_tree=True,
)
PLAYERS = Setting("players", "Players", (2, 3, 4), "How many players take turns.", picks_tree=True)
EQUALITY, FAIL = (
    Setting(option.name, option.label, tuple(option.choices), option.help)
    for option in (alphabeta.EQUALITY, alphabeta.FAIL)
)
WINDOW = Setting(
    "window",
    "α and β",
    ("leaving", "entering", "off"),
    "Write α and β as the search leaves a node, as it enters one, or not at all.",
)
LIMIT = Setting(
    "limit",
    "Depth limit",
    (0, 1, 2, 3, 4),
    "Moves after which the search stops. 0 is the deepest level that has static values.",
)
PRUNING = Setting("pruning", "Pruning", ("off", "on"), "Search by minimax, or by alpha-beta.")
GOAL = Setting("goal", "Prune", ("most", "least"), "Look for the order that prunes most, or least.")
C = Setting(EXPLORATION.name, EXPLORATION.label, (0.5, 1.0, 1.41, 2.0), EXPLORATION.help)
SETTINGS = (DEPTH, BRANCHING, SHAPE, PLAYERS, LIMIT, PRUNING, GOAL, EQUALITY, FAIL, WINDOW, C)


def fresh_seed() -> int:
    """Short enough to copy from a sheet."""
    return randrange(1, 100_000)
