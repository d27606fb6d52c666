"""Random trees of every kind as plain data, their text, and searches of them that share no code with ours."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import inf

from engines.catalog import game_named, player_named
from engines.runtime.kernels import plain_kernel

TREE = game_named("tree")


@dataclass
class Inner:
    kind: str  # MAX, MIN or CHANCE
    children: list = field(default_factory=list)  # of Inner, numbers, and perhaps "x"
    static: int | None = None


def grow(random, levels, leaves=range(-3, 6), kinds=("MAX", "MIN"), widest=3, is_root=True):
    if not is_root and (levels == 0 or random.random() < 0.2):
        return random.choice(leaves)
    kind = random.choice(kinds[:2] if is_root else kinds)
    count = random.randint(1 + is_root, widest)
    children = [grow(random, levels - 1, leaves, kinds, widest, False) for _ in range(count)]
    return Inner(kind, children, random.randint(-3, 5))


def text_of(node, x="x"):
    if not isinstance(node, Inner):
        return str(x if node == "x" else node)
    return f"{node.kind} [{', '.join(text_of(child, x) for child in node.children)}] ~ {node.static}"


def run(text, spec, seed=1):
    search = player_named(spec, TREE).search(TREE.read_position(text), seed, plain_kernel)
    search.run()
    return search


def alphabeta(node, read, depth=99, x=0, cuts_ties=True, hard=False, alpha=-inf, beta=inf, path=()):
    """As a textbook prints it, in exact fractions. The path to each leaf that it reads goes into `read`."""
    if not isinstance(node, Inner) or depth == 0:
        read.append(path)
        return node.static if isinstance(node, Inner) else x if node == "x" else node
    values, low, high = [], alpha, beta
    for move, child in enumerate(node.children):
        if node.kind == "CHANCE":
            values.append(alphabeta(child, read, depth, x, cuts_ties, hard, path=(*path, move)))
            continue
        values.append(alphabeta(child, read, depth - 1, x, cuts_ties, hard, low, high, (*path, move)))
        low, high = (max(low, *values), high) if node.kind == "MAX" else (low, min(high, *values))
        if low > high or (cuts_ties and low == high):
            break
    if node.kind == "CHANCE":
        return Fraction(sum(values), len(values))
    best = max(values) if node.kind == "MAX" else min(values)
    return min(max(best, alpha), beta) if hard else best


def value_of(node, depth=99, x=0):
    if not isinstance(node, Inner) or depth == 0:
        return node.static if isinstance(node, Inner) else x if node == "x" else node
    values = [value_of(child, depth - (node.kind != "CHANCE"), x) for child in node.children]
    return {"MAX": max, "MIN": min, "CHANCE": lambda each: Fraction(sum(each), len(each))}[node.kind](values)
