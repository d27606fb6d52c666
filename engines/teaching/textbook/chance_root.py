"""A search starts at a choice, so a tree with chance at its root is searched below a root with one branch."""

from engines.algorithms.base import Player
from engines.algorithms.options import MAX_DEPTH
from engines.games.tree.nodes import TreeNode
from engines.games.tree.notation import GAME
from engines.games.tree.rules import state_at
from engines.model.game import Position


def position_of(root: TreeNode, notices: tuple[str, ...] = ()) -> Position:
    """Where a search of this tree starts."""
    start = TreeNode(root.turn, children=(root,)) if root.probabilities else root
    return Position(GAME, state_at(start), notices=notices)


def one_level_deeper(player: Player) -> Player:
    """The added root must not use up any of the depth that was asked for."""
    depth = player.settings.get("depth")
    return player.with_setting("depth", min(depth + 1, MAX_DEPTH)) if depth else player
