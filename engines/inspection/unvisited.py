"""Adds to a snapshot the nodes that the search never listed, for a tree that is known in full."""

from dataclasses import replace

from engines.inspection.snapshot import Node, Snapshot, Status, Unfolding


def with_unvisited(snapshot: Snapshot, unfolding: Unfolding) -> Snapshot:
    """A textbook prints its whole tree, pruned leaves and all. Other games are left as they are."""
    if not snapshot.root.position.game.textbook_style:
        return snapshot
    return replace(snapshot, root=_filled(snapshot.root, unfolding))


def _filled(node: Node, unfolding: Unfolding) -> Node:
    moves = node.position.moves
    if node.is_ghost:
        node = replace(node, child_count=len(moves))
    if not moves or not (node.children or unfolding.is_open(node.path, leads=False)):
        return node
    # What lies under a pruned node is pruned with it. Under any other, it has not been reached.
    status = node.status if node.is_ghost else Status.WAITING
    listed = {child.move for child in node.children}
    added = (
        Node(node.position.after(move), (*node.path, move), status) for move in moves if move not in listed
    )
    return replace(node, children=tuple(_filled(child, unfolding) for child in (*node.children, *added)))
