"""The rules of a textbook tree: a move goes down a branch, and a leaf pays its number to MAX."""

from collections.abc import MutableSequence, Sequence
from typing import Any

from engines.games.tree.nodes import MAX_BRANCHES, TreeNode
from engines.rules import CHANCE, DRAW, ONGOING, MoveBuffer

State = Sequence[Any]
NODE, LOWEST, HIGHEST = 0, 1, 2  # where the game has come to, and the range of the whole tree's leaves

STATE_SIZE = 3
MAX_MOVES = MAX_BRANCHES
HAS_DICE = True
HAS_PAYOFFS = True
COMPILABLE = False


def state_at(root: TreeNode) -> tuple[Any, ...]:
    values = [value for _, value in root.leaves()]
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


def payoff_share(state: State) -> float:
    spread: float = state[HIGHEST] - state[LOWEST]
    return float(payoff(state) - state[LOWEST]) / spread if spread else 0.5


def key(state: State) -> int:
    return node_of(state).key
