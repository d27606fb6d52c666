"""Lets MCTS prove results, and stop spending trials on them.

Mark Winands, Yngvi Björnsson and Jahn-Takeshi Saito, "Monte-Carlo Tree Search Solver" (2008).
"""

from engines.algorithms.mcts.tree import NO_NODE, Tree, children
from engines.algorithms.mcts.trial import Trial
from engines.rules import CHANCE, DRAW, ONGOING


def note_proofs(tree: Tree, trial: Trial) -> None:
    """If the trial's route ends in a finished game, carry that up as far as it forces the result."""
    end = trial.route[trial.depth]
    if trial.winner == ONGOING or tree.proven[end]:
        return
    tree.proven[end], tree.proven_winner[end], tree.proof_length[end] = True, trial.winner, 0
    for depth in range(trial.depth - 1, -1, -1):
        node = trial.route[depth]
        child = deciding_child(tree, node)
        if child == NO_NODE:
            return
        tree.proven[node], tree.proven_winner[node] = True, tree.proven_winner[child]
        tree.proof_length[node] = tree.proof_length[child] + 1


def deciding_child(tree: Tree, node: int) -> int:
    """One proven win decides a node; so does the best child, once all are proven. Dice decide nothing."""
    mover = tree.mover[tree.first_child[node]]
    best, all_proven = NO_NODE, True
    for child in children(tree, node):
        if not tree.proven[child]:
            all_proven = False
        elif best == NO_NODE or proven_worth(tree, child) > proven_worth(tree, best):
            best = child
    if mover == CHANCE or best == NO_NODE:
        return NO_NODE
    return best if all_proven or tree.proven_winner[best] == mover else NO_NODE


def is_proven_loss(tree: Tree, node: int) -> bool:
    return tree.proven[node] != 0 and proven_worth(tree, node) < 0


def proven_worth(tree: Tree, node: int) -> float:
    """For the mover: above 0 for a win, the quicker the higher, and below 0 for a loss."""
    if tree.proven_winner[node] == DRAW:
        return 0.0
    return (1 if tree.proven_winner[node] == tree.mover[node] else -1) / (1 + tree.proof_length[node])
