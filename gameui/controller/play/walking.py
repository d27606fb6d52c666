"""Where a step through the tree of variations leads. Each function gives None if there is nowhere to go."""

from engines.model.game_tree import Cursor, GameNode, GameTree, Stage, Turn


def shown_node(tree: GameTree) -> GameNode:
    """The node whose position is on the board."""
    turn = tree.cursor.turn
    return turn.parent if turn and tree.cursor.is_before_move else tree.cursor.node


def cursor_at(tree: GameTree, node: GameNode) -> Cursor:
    if node is tree.line.end:
        return Cursor(node)
    if isinstance(node, Turn):
        return Cursor(node, Stage.AFTER_MOVE)
    return Cursor(_turns_after(tree, node)[0], Stage.BEFORE_MOVE)


def first(tree: GameTree) -> Cursor | None:
    return None if shown_node(tree) is tree.root else cursor_at(tree, tree.root)


def back(tree: GameTree) -> Cursor | None:
    node = shown_node(tree)
    return cursor_at(tree, node.parent) if isinstance(node, Turn) else None


def forward(tree: GameTree) -> Cursor | None:
    node = shown_node(tree)
    return cursor_at(tree, _turns_after(tree, node)[0]) if node.variations else None


def last(tree: GameTree) -> Cursor | None:
    """The end of this line. On the way there it stops where the game stands."""
    turns = _turns_after(tree, shown_node(tree))
    return cursor_at(tree, tree.line.end if tree.line.end in turns else turns[-1]) if turns else None


def other_variation(tree: GameTree, step: int) -> Cursor | None:
    """The next (1) or previous (-1) alternative to this move or, if it has none, to the nearest before it."""
    for turn in reversed(shown_node(tree).path()):
        if len(alternatives := turn.parent.variations) > 1:
            return cursor_at(tree, alternatives[(alternatives.index(turn) + step) % len(alternatives)])
    return None


def _turns_after(tree: GameTree, node: GameNode) -> list[Turn]:
    """Along the line that is being played, if the node is on it."""
    played = tree.line.all_turns
    if node.depth < len(played) and played[node.depth].parent is node:
        return played[node.depth :]
    return node.main_line()
