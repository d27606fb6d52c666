"""The rules of a textbook tree: a move goes down a branch, and a leaf pays its number to MAX."""

from collections.abc import MutableSequence, Sequence
from typing import Any

from engines.games.tree.nodes import MAX_BRANCHES, TreeNode
from engines.rules import CHANCE, DRAW, FIRST, ONGOING, MoveBuffer

State = Sequence[Any]
NODE, LOWEST, HIGHEST = 0, 1, 2  # where the game has come to, and the range of the whole tree's values

STATE_SIZE = 3
MAX_MOVES = MAX_BRANCHES
HAS_DICE = True
HAS_PAYOFFS = True
COMPILABLE = False


def state_at(root: TreeNode) -> tuple[Any, ...]:
    values = [value for _, value in root.leaves()]
    values += [node.static for _, node in root.walk() if node.static is not None]
    return root, min(values), max(values)


def node_of(state: State) -> TreeNode:
    node: TreeNode = state[NODE]
    return node


def to_move(state: State) -> int:
    node = node_of(state)
    return CHANCE if node.probabilities else node.turn


def winner(state: State) -> int:
    return ONGOING if node_of(state).children else DRAW


def legal_moves(state: State, moves: MoveBuffer) -> int:
    count = len(node_of(state).children)
    moves[:count] = range(count)
    return count


def play(state: MutableSequence[Any], move: int) -> None:
    state[NODE] = node_of(state).children[move]


def probability(state: State, outcome: int) -> float:
    return node_of(state).probabilities[outcome]


def payoff(state: State) -> float:
    return node_of(state).value


def payoffs(state: State) -> tuple[float, ...]:
    """A number for each player: a leaf's payoffs, or an inner node's static ones.

    A plain number is MAX's, and MIN gets its negative.
    """
    node = node_of(state)
    if node.payoff_count:
        return node.payoffs or (0.0,) * node.payoff_count
    value = _known_value(node) or 0.0
    return value, 0.0 - value


def payoff_share(state: State) -> float:
    value, spread = _known_value(node_of(state)), state[HIGHEST] - state[LOWEST]
    return float((value - state[LOWEST]) / spread) if spread and value is not None else 0.5


def value_range(state: State) -> tuple[float, float]:
    """A search that stops where there is no static value takes 0."""
    return min(state[LOWEST], 0.0), max(state[HIGHEST], 0.0)


def static_value(state: State) -> float:
    return payoffs(state)[FIRST]


def move_priority(state: State, move: int) -> int:
    """The better a child's static value is for the side to move, the sooner. Those with none come last."""
    node = node_of(state)
    value = _known_value(node.children[move])
    if value is None or all(child.static is None for child in node.children):
        return 0
    sign = 1 if node.turn == FIRST else -1
    return sum(each is None or sign * each <= sign * value for each in map(_known_value, node.children))


def starting_counts(state: State, mover: int) -> tuple[float, int]:
    return node_of(state).total_counts(mover)


def _known_value(node: TreeNode) -> float | None:
    return node.static if node.children else node.value


def key(state: State) -> int:
    return node_of(state).key
