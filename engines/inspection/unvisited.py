"""Adds to a snapshot the nodes that the search never listed, for a tree that is known in full."""

from dataclasses import replace

from engines.inspection.snapshot import Node, OpenNodes, Snapshot, Status


def with_unvisited(snapshot: Snapshot, open_nodes: OpenNodes) -> Snapshot:
    """A textbook prints its whole tree, pruned leaves and all. Other games are left as they are."""
    if not snapshot.root.position.game.textbook_style:
        return snapshot
    return replace(snapshot, root=_filled(snapshot.root, open_nodes))


def _filled(node: Node, open_nodes: OpenNodes) -> Node:
    moves = node.position.moves
    if node.is_unsearched:
        node = replace(node, child_count=len(moves))
    if not moves or not (node.children or open_nodes.is_open(node.path, leads=False)):
        return node
    # What lies under a pruned node is pruned with it. Under any other, it has not been reached.
    status = node.status if node.is_unsearched else Status.WAITING
    listed = {child.move for child in node.children}
    added = (
        Node(node.position.after(move), (*node.path, move), status) for move in moves if move not in listed
    )
    return replace(node, children=tuple(_filled(child, open_nodes) for child in (*node.children, *added)))
