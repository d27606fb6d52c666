"""A search starts at a choice, so a tree with chance at its root is searched below a root with one branch."""

from engines.algorithms.base import Player
from engines.algorithms.options import MAX_DEPTH
from engines.games.tree.nodes import TreeNode
from engines.games.tree.notation import GAME
from engines.games.tree.rules import node_of, state_at
from engines.model.game import Position
from engines.rules import CHANCE

ADDED_ROOT = "a search starts at a choice, so a root with one branch is drawn above the chance node"


def position_of(root: TreeNode, notices: tuple[str, ...] = ()) -> Position:
    """Where a search of this tree starts."""
    start = TreeNode(root.turn, children=(root,)) if root.probabilities else root
    return Position(GAME, state_at(start), notices=notices)


def starting_at_a_choice(position: Position) -> Position:
    """The same position, unless it is a textbook tree with chance at its root."""
    if not (position.game.textbook_style and position.to_move == CHANCE):
        return position
    return position_of(node_of(position.state), (*position.notices, ADDED_ROOT))


def one_level_deeper(player: Player) -> Player:
    """The added root must not use up any of the depth that was asked for."""
    depth = player.settings.get("depth")
    return player.with_setting("depth", min(depth + 1, MAX_DEPTH)) if depth else player
