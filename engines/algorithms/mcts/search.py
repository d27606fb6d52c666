"""Monte Carlo tree search: judge moves by playing random games, and play more where it looks good.

The choice of child is UCT, from Levente Kocsis and Csaba Szepesvári, "Bandit Based Monte-Carlo
Planning" (2006); figure 5.11 of Russell and Norvig's "Artificial Intelligence", 4th edition.
Unless it is told to cut playouts short, it knows the rules and nothing else.
"""

from math import inf, log, sqrt

from engines import rules
from engines.algorithms.mcts.journal import Journal, note_trial, rounded
from engines.algorithms.mcts.solver import is_proven_loss, note_proofs
from engines.algorithms.mcts.tree import (
    NO_NODE,
    ROOT,
    Tree,
    add_children,
    child_after,
    children,
    drop_below_root_moves,
    prefetch_children,
)
from engines.algorithms.mcts.trial import MAX_DEPTH, Trial, dice_decide, play, return_to_root, roll
from engines.algorithms.mcts.xorshift import start_from
from engines.random_numbers import random_below, random_bits
from engines.rules import CHANCE, DRAW, FIRST, ONGOING
from engines.structs import Struct

NO_CUTOFF = -1
SMALL_LOGS = (-inf, *map(log, range(1, 16_384)))  # to look one up is quicker than to work it out


class MonteCarlo(Struct):
    """The working memory of one search."""

    exploration: float
    use_solver: bool
    cutoff: int  # the moves a playout may make before the evaluation judges it
    half_way: float  # the evaluation that counts as three quarters of a win; 0 if it is linear
    trials_per_seed: int  # for determinization; 0 to keep chance nodes and roll afresh each time
    dice_seed: int

    trials: int
    nodes: int
    deepest: int
    trial: Trial
    journal: Journal
    tree: Tree


def run_trials(search: MonteCarlo, count: int) -> None:
    for _ in range(count):
        if search.tree.proven[ROOT]:
            return
        if rules.HAS_DICE and search.trials_per_seed > 0:
            fix_the_dice(search)
        node = select(search)
        expand(search, node)
        if search.use_solver:
            note_proofs(search.tree, search.trial)
        result = play_out(search)
        back_up(search, result)
        note_trial(search.journal, search.trials, search.trial, result)
        search.trials += 1


def select(search: MonteCarlo) -> int:
    """Walk down from the root to a node that has an untried move, or no moves."""
    tree, trial = search.tree, search.trial
    return_to_root(trial)
    node = ROOT
    while tree.child_count[node] > 0:
        if dice_decide(trial):
            child = child_after(tree, node, roll(trial))
            if tree.visits[child] == 0:
                add_to_tree(search, node, child)
                return NO_NODE
        elif tree.tried[node] < tree.child_count[node]:
            break
        else:
            child = highest_uct_child(tree, node, search.exploration, search.use_solver)
        descend(search, child)
        if search.use_solver and tree.proven[child]:
            trial.winner = tree.proven_winner[child]  # there is no need to play it out
            return NO_NODE
        node = child
    return node


def uct(tree: Tree, child: int, log_parent_visits: float, c: float) -> float:
    """The child's mean result, plus a bonus for having been tried little: w/n + c·√(ln N / n)."""
    return tree.mean[child] + c * sqrt(log_parent_visits / tree.visits[child])


def highest_uct_child(tree: Tree, node: int, c: float, avoid_losses: bool) -> int:
    prefetch_children(tree, node)
    log_visits = quick_log(tree.visits[node])
    best, best_score = tree.first_child[node], -inf
    for child in children(tree, node):
        score = uct(tree, child, log_visits, c)
        if score > best_score and not (avoid_losses and is_proven_loss(tree, child)):
            best, best_score = child, score
    return best


def quick_log(number: int) -> float:
    return SMALL_LOGS[number] if number < len(SMALL_LOGS) else log(number)


def expand(search: MonteCarlo, node: int) -> None:
    """Add one of the node's untried moves to the tree. Once that is full, trials go on without."""
    tree, trial = search.tree, search.trial
    if node == NO_NODE or trial.winner != ONGOING or trial.depth == MAX_DEPTH:
        return
    state, moves = trial.state[0], trial.moves[0]
    if dice_decide(trial):
        expand_dice(search, node)
    elif tree.child_count[node] or add_children(
        tree, node, rules.to_move(state), moves, rules.legal_moves(state, moves)
    ):
        add_to_tree(search, node, random_untried_child(search, node))


def play_out(search: MonteCarlo) -> float:
    """Play random moves to the end of the game, or to the cutoff. Gives the first player's share of a win."""
    trial, moves_left = search.trial, search.cutoff
    while trial.winner == ONGOING and moves_left != 0:
        if dice_decide(trial):
            play(trial, roll(trial))
        else:
            play(trial, rules.random_move(trial.state[0], trial.moves[0], trial.generator))
            moves_left -= 1
    if rules.PLAYERS > 2 and trial.winner in (ONGOING, DRAW):
        return rounded(share_among_many(search))
    if trial.winner == ONGOING:
        return rounded(estimated_share(search))
    if trial.winner == DRAW:
        return rounded(rules.payoff_share(trial.state[0]))  # a half, unless the game has payoffs
    return 1.0 if trial.winner == FIRST else 0.0


def back_up(search: MonteCarlo, result: float) -> None:
    """Credit each node on the route with the result for the side that moved there."""
    tree, trial = search.tree, search.trial
    for depth in range(trial.depth + 1):
        node = trial.route[depth]
        tree.visits[node] += 1
        tree.wins[node] += share_for(tree.mover[node], result, trial.winner, rules.PLAYERS)
        tree.mean[node] = tree.wins[node] / tree.visits[node]


def share_for(side: int, result: float, winner: int, players: int) -> float:
    """`result` is the first player's share. The others share the rest equally, unless one of them won."""
    if players == 2 or side == FIRST:
        return result if side == FIRST else 1 - result
    if winner in (ONGOING, DRAW):
        return rounded((1 - result) / (players - 1))
    return 1.0 if side == winner else 0.0


def share_among_many(search: MonteCarlo) -> float:
    """Among three or more, of a playout that nobody won. A level game is worth an equal share."""
    equal_share = 1 / rules.PLAYERS
    lead = 2 * estimated_share(search) - 1 if search.trial.winner == ONGOING else 0.0
    return equal_share + lead * (1 - equal_share if lead > 0 else equal_share)


def estimated_share(search: MonteCarlo) -> float:
    """The evaluation of a playout that was cut short, as the first player's share of a win."""
    if rules.HAS_PAYOFFS:
        return rules.payoff_share(search.trial.state[0])
    value = rules.evaluate(search.trial.state[0])
    return (1 + value / (abs(value) + search.half_way if search.half_way else rules.SURE_WIN)) / 2


def fix_the_dice(search: MonteCarlo) -> None:
    """Determinization: trial after trial gets the same rolls, so the game has no chance left in it.

    Now and then the seed changes. The root moves keep their totals; what grew below them was for
    other rolls, and is dropped.
    """
    if search.trials % search.trials_per_seed == 0:
        search.dice_seed = random_bits(search.trial.generator)
        drop_below_root_moves(search.tree)
    start_from(search.trial.dice, search.dice_seed)


def expand_dice(search: MonteCarlo, node: int) -> None:
    """With fixed dice a chance node has just one child; otherwise it has one for each outcome."""
    tree, trial = search.tree, search.trial
    outcomes = trial.moves[0]
    count = 1 if search.trials_per_seed else rules.legal_moves(trial.state[0], outcomes)
    if add_children(tree, node, CHANCE, outcomes, count):
        rolled = roll(trial)
        if search.trials_per_seed:
            tree.move[tree.first_child[node]] = rolled
        add_to_tree(search, node, child_after(tree, node, rolled))


def random_untried_child(search: MonteCarlo, node: int) -> int:
    tree = search.tree
    to_skip = random_below(search.trial.generator, tree.child_count[node] - tree.tried[node])
    for child in children(tree, node):
        to_skip -= tree.visits[child] == 0
        if to_skip < 0:
            return child
    return NO_NODE


def add_to_tree(search: MonteCarlo, parent: int, child: int) -> None:
    descend(search, child)
    search.tree.parent[child] = parent
    search.tree.tried[parent] += 1
    search.tree.nodes_at_ply[search.trial.depth] += 1
    search.nodes += 1
    search.deepest = max(search.deepest, search.trial.depth)


def descend(search: MonteCarlo, child: int) -> None:
    trial = search.trial
    play(trial, search.tree.move[child])
    trial.depth += 1
    trial.route[trial.depth] = child
