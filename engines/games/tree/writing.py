"""Writes a textbook tree as text that is read back as the same tree."""

import re
from collections.abc import Sequence
from fractions import Fraction

from engines.games.tree.nodes import Counts, TreeNode
from engines.rules import FIRST

NEEDS_NO_QUOTES = re.compile(r"(?!(?:max|min|chance|player\d*)$)[^\W\d]\w*", re.IGNORECASE)


def write_tree(root: TreeNode) -> str:
    return _write_node(root, FIRST, is_root=True)


def write_number(number: float) -> str:
    """Text that is read back as exactly this number: 3, 0.25, 1/3 or -inf."""
    if number.is_integer():
        return str(int(number))
    if len(repr(number)) <= 12:
        return repr(number)
    fraction = Fraction(number).limit_denominator(1000)
    return str(fraction) if float(fraction) == number else repr(number)


def write_payoffs(payoffs: Sequence[float]) -> str:
    return f"<{','.join(map(write_number, payoffs))}>"


def write_leaf(leaf: TreeNode) -> str:
    """Its value alone: 3, <3,8>, x or x=3."""
    if leaf.is_unknown:
        return f"x={write_number(leaf.value)}" if leaf.value else "x"
    return write_payoffs(leaf.payoffs) if leaf.payoffs else write_number(leaf.value)


def write_static(node: TreeNode) -> str:
    if node.static is not None:
        return write_number(node.static)
    return write_payoffs(node.payoffs) if node.has_static else ""


def write_counts(counts: Counts) -> str:
    return f"{write_number(counts.wins)} of {counts.visits}"


def write_notes(node: TreeNode) -> str:
    """What follows a node: its static value and its counts."""
    static = f" ~ {write_static(node)}" if node.has_static else ""
    return static + (f" won {write_counts(node.counts)}" if node.counts else "")


def write_turn(turn: int, has_payoffs: bool) -> str:
    return f"PLAYER {turn + 1}" if has_payoffs else ("MAX", "MIN")[turn]


def _write_node(node: TreeNode, expected_turn: int, is_root: bool = False) -> str:
    text = _write_branches(node) if node.children else write_leaf(node)
    if node.turn != expected_turn and (node.children or is_root):
        text = f"{write_turn(node.turn, node.payoff_count > 0)} {text}"
    if node.name:
        name = node.name if NEEDS_NO_QUOTES.fullmatch(node.name) else '"' + node.name.replace('"', '""') + '"'
        text = f"{name}: {text}"
    return text + write_notes(node)


def _write_branches(node: TreeNode) -> str:
    parts = [_write_node(child, node.next_turn) for child in node.children]
    if node.probabilities and not node.is_uniform:
        pairs = zip(map(write_number, node.probabilities), parts, strict=True)
        return '{"chance":[' + ",".join(f"[{odds},{part}]" for odds, part in pairs) + "]}"
    comma = ", " if all(" " in part for part in parts) else ","
    return f"{'CHANCE ' if node.probabilities else ''}[{comma.join(parts)}]"
