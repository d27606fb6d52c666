"""The names of a textbook tree's nodes: their own, or else a letter for each inner node, row by row."""

from collections import deque
from functools import lru_cache
from itertools import count
from string import ascii_uppercase

from engines.games.tree.nodes import TreeNode

LETTERS = ascii_uppercase.replace("I", "")  # I would be read as 1, or as the word
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def letter_at(index: int) -> str:
    """A to Z, then AA, AB and so on."""
    before, last = divmod(index, len(LETTERS))
    return (letter_at(before - 1) if before else "") + LETTERS[last]


@lru_cache(maxsize=4)
def letters_in(root: TreeNode) -> dict[tuple[int, ...], str]:
    """By the moves that lead to each inner node or named leaf. A letter that is some node's name is skipped.

    The answer is shared, so it must not be changed.
    """
    taken = {node.name.upper() for _, node in root.walk()}
    unused = (letter for letter in map(letter_at, count()) if letter not in taken)
    letters: dict[tuple[int, ...], str] = {}
    waiting: deque[tuple[tuple[int, ...], TreeNode]] = deque([((), root)])
    while waiting:
        path, node = waiting.popleft()
        if node.children or node.name:
            letters[path] = node.name or next(unused)
            waiting.extend(((*path, move), child) for move, child in enumerate(node.children))
    return letters


def name_in(root: TreeNode, path: tuple[int, ...]) -> str:
    """Such as "node C", "leaf D", or "C's second leaf"."""
    letters = letters_in(root)
    if path in letters:
        return f"{'node' if root.at(path).children else 'leaf'} {letters[path]}"
    parent, branch = letters[path[:-1]], path[-1]
    return (
        f"{parent}'s {ORDINALS[branch]} leaf" if branch < len(ORDINALS) else f"{parent}'s leaf {branch + 1}"
    )
