"""The tree that Monte Carlo tree search grows: one column for each fact about a node."""

from engines.structs import Floats, Ints, Struct, column, prefetch

ROOT = 0
NO_NODE = -1
CAPACITY = 2_000_000


class Tree(Struct):
    """A node's children are neighbours. A child with no visits is a move not yet tried."""

    size: int
    players: int
    move: Ints = column("q", CAPACITY)
    mover: Ints = column("b", CAPACITY)  # who made that move
    parent: Ints = column("i", CAPACITY)  # once the node has been tried
    first_child: Ints = column("i", CAPACITY)
    child_count: Ints = column("h", CAPACITY)
    tried: Ints = column("h", CAPACITY)  # how many of the children have been visited
    visits: Ints = column("i", CAPACITY)
    wins: Floats = column("d", CAPACITY)  # for the mover; a draw is shared equally
    mean: Floats = column("d", CAPACITY)  # wins / visits, which is read far more often than it changes

    nodes_at_ply: Ints = column("i", CAPACITY)  # by ply, and not by node; there are fewer plies than nodes

    # For a search with a network. It lists a node's moves as soon as it evaluates that node.
    has_priors: bool
    prior: Floats = column("f", CAPACITY)  # the share that the network's policy gave the move

    # For the solver.
    proven: Ints = column("b", CAPACITY)
    proven_winner: Ints = column("b", CAPACITY)
    proof_length: Ints = column("h", CAPACITY)  # in plies


def children(tree: Tree, node: int) -> range:
    return range(tree.first_child[node], tree.first_child[node] + tree.child_count[node])


def prefetch_children(tree: Tree, node: int) -> None:
    """One child is about to be chosen. What is needed of it can come from memory in the meantime."""
    first = tree.first_child[node]
    prefetch(tree.move, first)
    prefetch(tree.mover, first)
    prefetch(tree.first_child, first)
    prefetch(tree.child_count, first)
    prefetch(tree.tried, first)
    prefetch(tree.wins, first)


def child_after(tree: Tree, node: int, move: int) -> int:
    for child in children(tree, node):
        if tree.move[child] == move:
            return child
    return NO_NODE


def add_children(tree: Tree, node: int, mover: int, moves: Ints, count: int) -> bool:
    """Give the node a child for each move, unless the tree is full."""
    if tree.size + count > CAPACITY:
        return False
    tree.first_child[node], tree.child_count[node] = tree.size, count
    for index in range(count):
        tree.move[tree.size], tree.mover[tree.size] = moves[index], mover
        tree.size += 1
    return True


def drop_below_root_moves(tree: Tree) -> None:
    kept = 1 + tree.child_count[ROOT]
    for node in range(1, tree.size):
        tree.child_count[node] = tree.tried[node] = 0
    for node in range(kept, tree.size):
        tree.visits[node], tree.wins[node], tree.proven[node] = 0, 0.0, False
    for ply in range(2, tree.size):
        tree.nodes_at_ply[ply] = 0
    tree.size = kept
