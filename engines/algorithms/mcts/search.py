"""Monte Carlo tree search: judge moves by playing random games, and play more where it looks good.

The choice of child is UCT, from Levente Kocsis and Csaba Szepesvári, "Bandit Based Monte-Carlo
Planning" (2006); figure 5.11 of Russell and Norvig's "Artificial Intelligence", 4th edition.
Unless it is told to cut playouts short, it knows the rules and nothing else.

How a child is chosen, and how a position is evaluated, are passed in to `run_trials`. AlphaZero's search,
in ../puct/search.py, passes in a network for both.
"""

from collections.abc import Callable
from math import inf, log, sqrt
from typing import TypeVar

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
from engines.rules import DRAW, FIRST, ONGOING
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


AnySearch = TypeVar("AnySearch", bound=MonteCarlo)


def run_uct_trials(search: MonteCarlo, count: int) -> None:
    run_trials(search, count, uct_child, play_out)


def run_trials(
    search: AnySearch,
    count: int,
    choose_child: Callable[[AnySearch, int], int],
    evaluate: Callable[[AnySearch], float],
) -> None:
    """Grow the tree by one node in each trial.

    Args:
        choose_child: says where a trial goes from a node.
        evaluate: gives the first player's share of a win, for the position that the trial has reached.
    """
    for _ in range(count):
        if search.tree.proven[ROOT]:
            return
        if rules.HAS_DICE and search.trials_per_seed > 0:
            fix_the_dice(search)
        untried = select(search, choose_child)
        expand(search, untried)
        if search.use_solver:
            note_proofs(search.tree, search.trial)
        result = evaluate(search)
        back_up(search, result)
        note_trial(search.journal, search.trials, search.trial, result)
        search.trials += 1


def select(search: AnySearch, choose_child: Callable[[AnySearch, int], int]) -> int:
    """Walk down from the root until an untried move is chosen, and give it. There may be none to try."""
    tree, trial = search.tree, search.trial
    return_to_root(trial)
    node = ROOT
    while tree.child_count[node] > 0 or list_moves(search, node):
        node = rolled_child(search, node) if dice_decide(trial) else choose_child(search, node)
        if tree.visits[node] == 0:
            return node
        descend(search, node)
        if search.use_solver and tree.proven[node]:
            trial.winner = tree.proven_winner[node]  # there is no need to evaluate it
            break
    return NO_NODE


def uct(tree: Tree, child: int, log_parent_visits: float, c: float) -> float:
    """The child's mean result, plus a bonus for having been tried little: w/n + c·√(ln N / n)."""
    return tree.mean[child] + c * sqrt(log_parent_visits / tree.visits[child])


def uct_child(search: MonteCarlo, node: int) -> int:
    """Each move is tried once, in random order. After that, the one with the highest UCT is chosen."""
    tree, c = search.tree, search.exploration
    if tree.tried[node] < tree.child_count[node]:
        return random_untried_child(search, node)
    prefetch_children(tree, node)
    log_visits = quick_log(tree.visits[node])
    best, best_score = tree.first_child[node], -inf
    for child in children(tree, node):
        score = uct(tree, child, log_visits, c)
        if score > best_score and not (search.use_solver and is_proven_loss(tree, child)):
            best, best_score = child, score
    return best


def quick_log(number: int) -> float:
    return SMALL_LOGS[number] if number < len(SMALL_LOGS) else log(number)


def expand(search: MonteCarlo, untried: int) -> None:
    """Play the untried move, and add it to the tree."""
    if untried == NO_NODE:
        return
    tree, trial = search.tree, search.trial
    parent = trial.route[trial.depth]
    descend(search, untried)
    tree.parent[untried] = parent
    tree.tried[parent] += 1
    tree.nodes_at_ply[trial.depth] += 1
    search.nodes += 1
    search.deepest = max(search.deepest, trial.depth)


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


def list_moves(search: MonteCarlo, node: int) -> bool:
    """Give the trial's latest node an untried child for each move, unless the game is over or the tree full.

    With fixed dice a chance node has just one child; otherwise it has one for each outcome.
    """
    trial = search.trial
    if trial.winner != ONGOING or trial.depth == MAX_DEPTH:
        return False
    state, moves = trial.state[0], trial.moves[0]
    count = 1 if dice_decide(trial) and search.trials_per_seed else rules.legal_moves(state, moves)
    return add_children(search.tree, node, rules.to_move(state), moves, count)


def rolled_child(search: MonteCarlo, node: int) -> int:
    tree, rolled = search.tree, roll(search.trial)
    if search.trials_per_seed and tree.tried[node] == 0:
        tree.move[tree.first_child[node]] = rolled
    return child_after(tree, node, rolled)


def random_untried_child(search: MonteCarlo, node: int) -> int:
    tree = search.tree
    to_skip = random_below(search.trial.generator, tree.child_count[node] - tree.tried[node])
    for child in children(tree, node):
        to_skip -= tree.visits[child] == 0
        if to_skip < 0:
            return child
    return NO_NODE


def descend(search: MonteCarlo, child: int) -> None:
    trial = search.trial
    play(trial, search.tree.move[child])
    trial.depth += 1
    trial.route[trial.depth] = child
