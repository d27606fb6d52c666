"""The changes that can be made to a textbook tree, one node at a time. Each gives a new tree.

They do not check the whole of the result. Reading its text back does that.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import isinf

from engines.errors import InputError, quoted
from engines.games.tree.nodes import NodePath, TreeNode
from engines.games.tree.parsing import parse_counts, parse_lone_leaf
from engines.games.tree.tokens import checked_name, parse_number
from engines.rules import CHANCE, FIRST


def with_name(root: TreeNode, path: NodePath, text: str) -> TreeNode:
    return root.with_node(path, replace(root.at(path), name=checked_name(text)))


def with_value(root: TreeNode, path: NodePath, text: str) -> TreeNode:
    """Set a leaf's value, or an inner node's static value. Empty text removes a static value."""
    node = root.at(path)
    if node.children and not text.strip():
        return root.with_node(path, replace(node, static=None, payoffs=()))
    typed = parse_lone_leaf(text)
    if typed.payoff_count != root.payoff_count:
        example = f"{root.payoff_count} payoffs between < and >" if root.payoff_count else "one number"
        raise InputError(f"a value in this tree is {example}, not {quoted(text)}")
    if typed.is_unknown and not node.children:
        return with_unknown(root, path, typed.value)
    if not node.children:
        return root.with_node(path, replace(node, value=typed.value, payoffs=typed.payoffs, is_unknown=False))
    if typed.is_unknown or isinf(typed.value):
        raise InputError(f"a static value must be a finite number, not {quoted(text)}")
    static = None if typed.payoffs else typed.value
    return root.with_node(path, replace(node, static=static, payoffs=typed.payoffs))


def with_unknown(root: TreeNode, path: NodePath, x: float) -> TreeNode:
    """The leaf that was x before, if any, keeps the value that x had."""
    if root.unknown is not None:
        root = root.with_node(root.unknown, replace(root.at(root.unknown), is_unknown=False))
    return root.with_node(path, replace(root.at(path), value=0.0 if isinf(x) else x, is_unknown=True))


def with_unknown_toggled(root: TreeNode, path: NodePath) -> TreeNode:
    leaf = root.at(path)
    if leaf.is_unknown:
        return root.with_node(path, replace(leaf, is_unknown=False))
    return with_unknown(root, path, leaf.value)


def with_counts(root: TreeNode, path: NodePath, text: str) -> TreeNode:
    return root.with_node(path, replace(root.at(path), counts=parse_counts(text) if text.strip() else None))


def with_probability(root: TreeNode, path: NodePath, text: str) -> TreeNode:
    """Of an outcome of a chance node. The other outcomes share the rest, in the proportions that they had."""
    probability, parent = parse_number(text, "a probability"), root.at(path[:-1])
    if not 0 <= probability <= 1:
        raise InputError(f"a probability must be from 0 to 1, not {quoted(text)}")
    others = _scaled(
        [odds for move, odds in enumerate(parent.probabilities) if move != path[-1]], 1 - probability
    )
    others.insert(path[-1], probability)
    return root.with_node(path[:-1], replace(parent, probabilities=tuple(others), is_uniform=False))


def with_chooser(root: TreeNode, path: NodePath, chooser: int) -> TreeNode:
    """`chooser` is a player, or CHANCE. The nodes below go on taking turns from here."""
    node = root.at(path)
    if chooser != CHANCE:
        changed = replace(node, turn=chooser, probabilities=(), is_uniform=False)
    elif node.probabilities:
        changed = node
    else:
        turn = root.at(path[:-1]).next_turn if path else FIRST
        uniform = replace(node, turn=turn, is_uniform=True)
        changed = _with_children(uniform, node.children)
    return root.with_node(path, _passing_turn(node, changed))


def with_child_added(root: TreeNode, path: NodePath) -> TreeNode:
    """A new last child. A leaf hands its value down to it."""
    node = root.at(path)
    if not node.children:
        leaf = replace(node, turn=node.next_turn, name="", counts=None)
        return root.with_node(path, TreeNode(node.turn, 0.0, (leaf,), name=node.name, counts=node.counts))
    leaf = TreeNode(node.next_turn, payoffs=(0.0,) * root.payoff_count)
    share = 1 / (len(node.children) + 1)
    odds = [*_scaled(node.probabilities, 1 - share), share] if node.probabilities else []
    return root.with_node(path, _with_children(node, [*node.children, leaf], odds))


def without_node(root: TreeNode, path: NodePath) -> TreeNode:
    """A parent left with no children becomes a leaf, with its child's value or else its static one."""
    parent, gone = root.at(path[:-1]), path[-1]
    if kept := [move for move in range(len(parent.children)) if move != gone]:
        odds = _scaled([parent.probabilities[move] for move in kept], 1) if parent.probabilities else []
        return root.with_node(path[:-1], _with_children(parent, [parent.children[m] for m in kept], odds))
    leaf = root.at(path)
    if leaf.children:
        payoffs = parent.payoffs or (0.0,) * root.payoff_count
        leaf = TreeNode(parent.turn, parent.static or 0.0, payoffs=payoffs)
    return root.with_node(path[:-1], replace(leaf, turn=parent.turn, name=parent.name, counts=parent.counts))


def with_node_moved(root: TreeNode, path: NodePath, places: int) -> TreeNode:
    """So many places to the right among its siblings."""
    parent = root.at(path[:-1])
    order = list(range(len(parent.children)))
    order.insert(path[-1] + places, order.pop(path[-1]))
    odds = [parent.probabilities[move] for move in order] if parent.probabilities else []
    return root.with_node(path[:-1], _with_children(parent, [parent.children[move] for move in order], odds))


def with_payoff_count(root: TreeNode, count: int) -> TreeNode:
    """With so many payoffs at each leaf, or for 0 with plain numbers. The first player's are kept."""
    players = count or 2

    def converted(node: TreeNode, turn: int) -> TreeNode:
        if count and (node.is_unknown or isinf(node.value)):
            raise InputError("a payoff must be a finite number, so first replace x and inf")
        number = node.static if node.children else node.value
        old = node.payoffs or (() if number is None else (number, 0.0 - number))
        new = replace(node, turn=turn, payoffs=(*old, *[0.0] * count)[:count] if old else ())
        children = []
        for child in node.children:
            expected = turn if node.probabilities else (turn + 1) % players
            children.append(
                converted(child, expected if child.turn == node.next_turn else child.turn % players)
            )
        static = old[0] if old and children and not count else None
        return replace(new, children=tuple(children), static=static)

    return converted(root, root.turn % players)


def _passing_turn(old: TreeNode, new: TreeNode) -> TreeNode:
    """`new`, with its descendants' turns updated wherever they followed from `old`'s by alternating."""
    children = (
        _passing_turn(child, replace(child, turn=new.next_turn)) if child.turn == old.next_turn else child
        for child in new.children
    )
    return replace(new, children=tuple(children))


def _with_children(node: TreeNode, children: Sequence[TreeNode], odds: Sequence[float] = ()) -> TreeNode:
    odds = [1 / len(children)] * len(children) if node.is_uniform else odds
    return replace(node, children=tuple(children), probabilities=tuple(odds))


def _scaled(probabilities: Sequence[float], total: float) -> list[float]:
    """So that they sum to `total`. They are rounded to simple fractions, which a person would have typed."""
    weights = probabilities if any(probabilities) else [1.0] * len(probabilities)
    scaled = [each * total / sum(weights) for each in weights]
    simple = [float(Fraction(each).limit_denominator(10**6)) for each in scaled]
    return simple if abs(sum(simple) - total) < 1e-14 else scaled
