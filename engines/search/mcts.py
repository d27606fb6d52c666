"""Monte Carlo tree search: judge moves by playing random games, and play more where it looks good.

The choice of child is UCT, from Levente Kocsis and Csaba Szepesvári, "Bandit Based Monte-Carlo
Planning" (2006). The search knows the rules and nothing else about the game.
"""

from math import inf, log, sqrt

from engines import rules
from engines.generator import Generator, random_below, random_fraction
from engines.repetition import History, outcome
from engines.rules import CHANCE, DRAW, ONGOING
from engines.runtime.structs import Ints, Rows, Struct, column, rows
from engines.search.mcts_tree import NO_NODE, ROOT, Tree, add_children, children

MAX_DEPTH = 512


class MonteCarlo(Struct):
    """The working memory of one search."""

    exploration: float
    trials: int
    nodes: int
    deepest: int
    generator: Generator
    root_state: Rows = rows(1, "state")

    # The trial under way.
    state: Rows = rows(1, "state")
    moves: Rows = rows(1, "moves")
    winner: int
    plies: int
    route: Ints = column("q", MAX_DEPTH + 1)  # the nodes from the root down
    depth: int

    history: History
    tree: Tree


def run_trials(search: MonteCarlo, count: int) -> None:
    for _ in range(count):
        node = select(search)
        expand(search, node)
        winner = play_out(search)
        back_up(search, winner)
        search.trials += 1


def select(search: MonteCarlo) -> int:
    """Walk down from the root to a node that has an untried move, or no moves."""
    tree = search.tree
    return_to_root(search)
    node = ROOT
    while tree.child_count[node] > 0:
        if dice_decide(search):
            child = tree.first_child[node] + roll(search)
            if tree.visits[child] == 0:
                add_to_tree(search, node, child)
                return NO_NODE
        elif tree.tried[node] < tree.child_count[node]:
            break
        else:
            child = most_promising_child(tree, node, search.exploration)
        descend(search, child)
        node = child
    return node


def most_promising_child(tree: Tree, node: int, exploration: float) -> int:
    """Pick by UCT: the child's mean result plus a bonus for having been tried little."""
    # This is w/n + c·√(ln N / n), arranged so that each child costs one division.
    boldness = exploration * sqrt(log(tree.visits[node]))
    best, best_score = NO_NODE, -inf
    for child in children(tree, node):
        visits = tree.visits[child]
        score = (tree.wins[child] + boldness * sqrt(visits)) / visits
        if score > best_score:
            best, best_score = child, score
    return best


def expand(search: MonteCarlo, node: int) -> None:
    """Add one of the node's untried moves to the tree. Once that is full, trials go on without."""
    if node == NO_NODE or search.winner != ONGOING or search.depth == MAX_DEPTH:
        return
    tree, state, moves = search.tree, search.state[0], search.moves[0]
    mover = rules.to_move(state)
    if tree.child_count[node] == 0 and not add_children(
        tree, node, mover, moves, rules.legal_moves(state, moves)
    ):
        return
    child = (
        tree.first_child[node] + roll(search) if dice_decide(search) else random_untried_child(search, node)
    )
    add_to_tree(search, node, child)


def random_untried_child(search: MonteCarlo, node: int) -> int:
    tree = search.tree
    to_skip = random_below(search.generator, tree.child_count[node] - tree.tried[node])
    for child in children(tree, node):
        to_skip -= tree.visits[child] == 0
        if to_skip < 0:
            return child
    return NO_NODE


def play_out(search: MonteCarlo) -> int:
    """Play random moves to the end of the game, and say who won."""
    state, moves = search.state[0], search.moves[0]
    while search.winner == ONGOING:
        if dice_decide(search):
            play(search, moves[roll(search)])
        else:
            play(search, rules.random_move(state, moves, search.generator))
    return search.winner


def back_up(search: MonteCarlo, winner: int) -> None:
    """Credit each node on the route with the result for the side that moved there."""
    tree = search.tree
    for depth in range(search.depth + 1):
        node = search.route[depth]
        tree.visits[node] += 1
        tree.wins[node] += 0.5 if winner == DRAW else 1.0 * (winner == tree.mover[node])


def dice_decide(search: MonteCarlo) -> bool:
    # HAS_DICE is a constant, so a game without dice is compiled with none of the code for them.
    return rules.HAS_DICE and rules.to_move(search.state[0]) == CHANCE


def roll(search: MonteCarlo) -> int:
    """Throw the search's own dice: the index of one of the outcomes, which are left in `moves`."""
    state, outcomes = search.state[0], search.moves[0]
    count = rules.legal_moves(state, outcomes)
    remaining = random_fraction(search.generator)
    for index in range(count - 1):
        remaining -= rules.probability(state, outcomes[index])
        if remaining < 0:
            return index
    return count - 1


def return_to_root(search: MonteCarlo) -> None:
    state, root_state = search.state[0], search.root_state[0]
    for slot in range(rules.STATE_SIZE):
        state[slot] = root_state[slot]
    search.depth = search.plies = 0
    search.winner = outcome(search.history, state, 0)


def add_to_tree(search: MonteCarlo, parent: int, child: int) -> None:
    descend(search, child)
    search.tree.tried[parent] += 1
    search.nodes += 1
    search.deepest = max(search.deepest, search.depth)


def descend(search: MonteCarlo, child: int) -> None:
    play(search, search.tree.move[child])
    search.depth += 1
    search.route[search.depth] = child


def play(search: MonteCarlo, move: int) -> None:
    rules.play(search.state[0], move)
    search.plies += 1
    search.winner = outcome(search.history, search.state[0], search.plies)
