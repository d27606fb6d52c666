"""What a search of a given depth sees of a textbook tree."""

from engines.games.tree.nodes import TreeNode


def stops_at(node: TreeNode, depth: int) -> bool:
    return depth == 0 or not node.children


def value_at_stop(node: TreeNode) -> float:
    return (node.static or 0.0) if node.children else node.value


def depth_below(node: TreeNode, depth: int) -> int:
    """A chance node uses up no depth."""
    return depth if node.probabilities else depth - 1
