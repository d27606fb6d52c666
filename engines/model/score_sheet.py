"""The order in which a game with variations is written down, and the numbers of its moves."""

from collections.abc import Iterator
from enum import Enum

from engines.model.game_tree import GameNode, Turn
from engines.rules import FIRST


class Bracket(Enum):
    OPEN = "("
    CLOSE = ")"


def in_reading_order(root: GameNode) -> Iterator[Turn | Bracket]:
    """Each move, then its alternatives in brackets, and then the moves that follow it."""
    waiting: list[Turn | Bracket] = [*root.variations[:1]]
    while waiting:
        item = waiting.pop()
        yield item
        if isinstance(item, Turn):
            waiting += item.variations[:1]
            if not item.starts_variation:
                for alternative in item.parent.variations[:0:-1]:
                    waiting += [Bracket.CLOSE, alternative, Bracket.OPEN]


def move_number(root: GameNode, turn: Turn) -> str:
    """In a game of two sides that take turns: "5." for the first side's move, and "5..." for the reply."""
    start = root.position
    rounds, is_reply = divmod(turn.depth - 1 + (start.to_move != FIRST), 2)
    return f"{start.game.first_move_number(start) + rounds}{'...' if is_reply else '.'}"
