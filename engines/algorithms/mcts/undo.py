"""Takes trials back out of an MCTS tree: for good, or in a view that leaves the tree as it is."""

from collections.abc import Sequence
from typing import Any

from engines.algorithms.mcts.search import share_for
from engines.algorithms.mcts.tree import ROOT, Tree
from engines.structs import ArrayField
from engines.system.giving_way import give_way

TREE_COLUMNS = [name for name, field in vars(Tree).items() if isinstance(field, ArrayField)]
BYTES_AT_ONCE = 2**20  # no other thread runs while they are copied


def route_to(tree: Tree, leaf: int) -> list[int]:
    route = [leaf]
    while route[-1] != ROOT:
        route.append(tree.parent[route[-1]])
    return route[::-1]


def undo_back_up(tree: Tree, route: Sequence[int], result: float, winner: int, goes_on: bool = False) -> None:
    """`goes_on`: the trial went further down than this route does."""
    for node in route:
        tree.visits[node] -= 1
        tree.wins[node] -= share_for(tree.mover[node], result, winner, tree.players)
        tree.mean[node] = tree.wins[node] / max(1, tree.visits[node])
        # A trial never passes a proven node, so only the one where it stopped can have an older proof.
        if node != route[-1] or goes_on or tree.visits[node] == 0:
            tree.proven[node] = False


def undo_expansion(tree: Tree, route: Sequence[int]) -> None:
    """Call this after `undo_back_up`, which leaves a node that the trial added with no visits."""
    if tree.visits[route[-1]] == 0:
        undo_priors(tree, route[-1])
        parent = route[-2]
        tree.tried[parent] -= 1
        tree.nodes_at_ply[len(route) - 1] -= 1
        if tree.tried[parent] == 0 and not tree.has_priors:
            _drop_last_children(tree, parent)


def undo_priors(tree: Tree, leaf: int) -> None:
    """Also after `undo_back_up`. A new node has children only if a network gave them their priors."""
    if tree.visits[leaf] == 0 and tree.child_count[leaf]:
        _drop_last_children(tree, leaf)


def _drop_last_children(tree: Tree, parent: int) -> None:
    tree.child_count[parent], tree.size = 0, tree.first_child[parent]


class DraftColumn(dict[int, Any]):
    """A column that keeps its changes to itself."""

    def __init__(self, column: Sequence[Any]) -> None:
        self.original = column

    def __missing__(self, node: int) -> Any:
        return self.original[node]


def draft_of(tree: Tree) -> Tree:
    draft = Tree()
    draft.size, draft.players, draft.has_priors = tree.size, tree.players, tree.has_priors
    for name in TREE_COLUMNS:
        setattr(draft, name, DraftColumn(getattr(tree, name)))
    return draft


def copy_tree(original: Tree, empty: Tree) -> None:
    """Only the part in use is touched, so the rest of the copy takes up no memory."""
    empty.size = original.size
    for name in TREE_COLUMNS:
        source, target = (
            memoryview(getattr(tree, name))[: original.size].cast("B") for tree in (original, empty)
        )
        for start in range(0, len(source), BYTES_AT_ONCE):
            give_way()
            target[start : start + BYTES_AT_ONCE] = source[start : start + BYTES_AT_ONCE]
