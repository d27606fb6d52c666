"""AlphaZero's search: the trials of ../mcts/search.py, with a network to choose and to evaluate.

David Silver and others, "Mastering the game of Go without human knowledge" (2017). Results run from 0 to 1
here, as in the rest of MCTS, and not from −1 to 1.
"""

from math import exp, inf, sqrt, tanh

from engines import rules
from engines.algorithms.mcts.journal import rounded
from engines.algorithms.mcts.search import MonteCarlo, list_moves, run_trials
from engines.algorithms.mcts.solver import is_proven_loss
from engines.algorithms.mcts.tree import ROOT, Tree, children
from engines.algorithms.mcts.trial import return_to_root
from engines.algorithms.puct.forward import VALUE, ForwardPass, run_network
from engines.rules import DRAW, FIRST, ONGOING
from engines.structs import Floats


class Puct(MonteCarlo):
    network: ForwardPass


def run_puct_trials(search: Puct, count: int) -> None:
    if search.tree.child_count[ROOT] == 0:  # the first trial already needs priors
        return_to_root(search.trial)
        ask_network(search)
    run_trials(search, count, puct_child, ask_network)


def puct(mean: float, prior: float, visits: int, parent_visits: int, c: float) -> float:
    """A move's mean result, plus a bonus that starts from its prior and fades: Q + c·P·√N / (1 + n)."""
    return mean + c * prior * sqrt(max(1, parent_visits)) / (1 + visits)


def puct_child(search: Puct, node: int) -> int:
    """The child with the highest PUCT. Unlike UCT, it may leave a move with a low prior untried for long."""
    tree, untried = search.tree, untried_mean(search.tree, node)
    best, best_score = tree.first_child[node], -inf
    for child in children(tree, node):
        mean = tree.mean[child] if tree.visits[child] else untried
        score = puct(mean, tree.prior[child], tree.visits[child], tree.visits[node], search.exploration)
        if score > best_score and not (search.use_solver and is_proven_loss(tree, child)):
            best, best_score = child, score
    return best


def untried_mean(tree: Tree, node: int) -> float:
    """An untried move has no mean, so it borrows that of the position before it, for the side to move."""
    if tree.visits[node] == 0:
        return 0.5
    return tree.mean[node] if node == ROOT else 1 - tree.mean[node]


def ask_network(search: Puct) -> float:
    """Give the moves of the trial's position their priors, and say what it is worth to the first player."""
    trial, network = search.trial, search.network
    if trial.winner != ONGOING:
        return 0.5 if trial.winner == DRAW else 1.0 if trial.winner == FIRST else 0.0
    node, state = trial.route[trial.depth], trial.state[0]
    run_network(network, state)
    if list_moves(search, node):
        set_priors(search.tree, node, network.outputs)
    value = sigmoid(network.outputs[VALUE])
    return rounded(value if rules.to_move(state) == FIRST else 1 - value)


def set_priors(tree: Tree, node: int, logits: Floats) -> None:
    """The softmax of the legal moves' logits."""
    highest, total = -inf, 0.0
    for child in children(tree, node):
        highest = max(highest, logits[tree.move[child]])
    for child in children(tree, node):
        tree.prior[child] = exp(logits[tree.move[child]] - highest)
        total += tree.prior[child]
    for child in children(tree, node):
        tree.prior[child] /= total


def sigmoid(logit: float) -> float:
    """1 / (1 + e^−logit), in a form that cannot overflow."""
    return 0.5 + 0.5 * tanh(0.5 * logit)
