"""One game of the network against itself, with what its searches found at each move. This is compiled."""

from math import log

from engines import rules
from engines.algorithms.mcts.search import run_trials
from engines.algorithms.mcts.solver import deciding_child, is_proven_loss
from engines.algorithms.mcts.tree import NO_NODE, ROOT, Tree, children
from engines.algorithms.mcts.trial import return_to_root
from engines.algorithms.puct.forward import OUTPUTS
from engines.algorithms.puct.search import Puct, ask_network, puct_child
from engines.random_numbers import Generator, random_below, random_bits
from engines.rules import DRAW, ONGOING, MutableState, State
from engines.structs import FloatRows, Floats, Ints, Rows, column, float_rows, rows, shortened

MAX_PLIES = 64
MOST_TRIALS = 500  # for one move
NOISE_SHARE = 0.25  # of each prior at the root


class SmallTree(shortened(Tree, OUTPUTS * (MOST_TRIALS + 1))):  # type: ignore[misc]
    """Every core has one, and Windows would count a whole tree's memory as in use."""


class SelfPlay(Puct):
    tree: SmallTree
    trials_a_move: int
    varied_plies: int  # after the opening, so many moves are drawn in proportion to their visits

    plies: int
    opening_plies: int
    moves: Ints = column("q", MAX_PLIES)
    # For each ply after the opening. Values are the share of a win for the side to move.
    states: Rows = rows(MAX_PLIES, "state")
    policies: FloatRows = float_rows(MAX_PLIES, OUTPUTS)  # each move's share of the visits
    values: Floats = column("d", MAX_PLIES)  # of the best move
    played_best: Ints = column("b", MAX_PLIES)

    # Working memory.
    scratch_states: Rows = rows(2, "state")
    scratch_moves: Rows = rows(2, "moves")
    noise: Floats = column("d", OUTPUTS)


def play_game(game: SelfPlay, opening_plies: int) -> None:
    """From `game.trial.root_state`, which becomes the last position."""
    play_opening(game, opening_plies)
    while rules.winner(game.trial.root_state[0]) == ONGOING:
        start_search(game)
        add_noise(game)
        run_trials(game, game.trials_a_move, puct_child, ask_network)
        best = note_search(game)
        is_varied = game.plies < game.opening_plies + game.varied_plies
        move = drawn_move(game.policies[game.plies], game.trial.generator, best) if is_varied else best
        game.played_best[game.plies] = move == best
        play_move(game, move)


def play_move(game: SelfPlay, move: int) -> None:
    rules.play(game.trial.root_state[0], move)
    game.moves[game.plies] = move
    game.plies += 1


def start_search(game: SelfPlay) -> None:
    """Empty the tree, and give the root's moves their priors."""
    tree = game.tree
    for node in range(tree.size):
        tree.child_count[node] = tree.tried[node] = tree.visits[node] = tree.proven[node] = 0
        tree.wins[node] = 0.0
    tree.size, tree.mover[ROOT] = 1, rules.to_move(game.trial.root_state[0])
    return_to_root(game.trial)
    ask_network(game)


def add_noise(game: SelfPlay) -> None:
    """Dirichlet noise, with α = 1, so that a move which the network dislikes still gets tried."""
    tree, total = game.tree, 0.0
    for child in children(tree, ROOT):
        game.noise[tree.move[child]] = -log(random_fraction(game.trial.generator))
        total += game.noise[tree.move[child]]
    for child in children(tree, ROOT):
        noise = game.noise[tree.move[child]] / total
        tree.prior[child] = (1 - NOISE_SHARE) * tree.prior[child] + NOISE_SHARE * noise


def note_search(game: SelfPlay) -> int:
    """Keep the position, with the search's policy and value. Gives the best move."""
    tree, policy = game.tree, game.policies[game.plies]
    copy_state(game.trial.root_state[0], game.states[game.plies])
    for move in range(rules.MAX_MOVES):
        policy[move] = 0.0
    best, total = best_child(tree), 0
    for child in children(tree, ROOT):
        total += visits_that_count(tree, child)
    if total == 0:
        policy[tree.move[best]] = 1.0
    else:
        for child in children(tree, ROOT):
            policy[tree.move[child]] = visits_that_count(tree, child) / total
    if tree.proven[best]:
        winner = tree.proven_winner[best]
        game.values[game.plies] = 0.5 if winner == DRAW else 1.0 if winner == tree.mover[best] else 0.0
    else:
        game.values[game.plies] = tree.mean[best if tree.visits[best] else ROOT]
    return int(tree.move[best])


def visits_that_count(tree: Tree, child: int) -> int:
    """A proof outweighs any visits that came before it."""
    return 0 if tree.proven[ROOT] or is_proven_loss(tree, child) else tree.visits[child]


def best_child(tree: Tree) -> int:
    if tree.proven[ROOT]:
        return deciding_child(tree, ROOT)
    best, most = NO_NODE, -1
    for child in children(tree, ROOT):
        if tree.visits[child] > most and not is_proven_loss(tree, child):
            best, most = child, tree.visits[child]
    return best


def drawn_move(policy: Floats, generator: Generator, best: int) -> int:
    remaining = random_fraction(generator)
    for move in range(rules.MAX_MOVES):
        if remaining < policy[move]:
            return move
        remaining -= policy[move]
    return best  # the shares were rounded


def random_fraction(generator: Generator) -> float:
    """Above 0, and below 1."""
    return (random_bits(generator) + 0.5) / 2**32


def play_opening(game: SelfPlay, plies: int) -> None:
    """Random moves, among those after which neither side wins at once. It ends early if there are none."""
    state, moves = game.trial.root_state[0], game.scratch_moves[0]
    game.plies = 0
    for _ in range(plies):
        count = 0
        for index in range(rules.legal_moves(state, moves)):
            if is_quiet(game, state, moves[index]):
                moves[count] = moves[index]
                count += 1
        if count == 0:
            break
        play_move(game, moves[random_below(game.trial.generator, count)])
    game.opening_plies = game.plies


def is_quiet(game: SelfPlay, state: State, move: int) -> bool:
    after_move, after_reply, replies = game.scratch_states[0], game.scratch_states[1], game.scratch_moves[1]
    copy_state(state, after_move)
    rules.play(after_move, move)
    if rules.winner(after_move) != ONGOING:
        return False
    for index in range(rules.legal_moves(after_move, replies)):
        copy_state(after_move, after_reply)
        rules.play(after_reply, replies[index])
        if rules.winner(after_reply) != ONGOING:
            return False
    return True


def copy_state(source: State, target: MutableState) -> None:
    for slot in range(rules.STATE_SIZE):
        target[slot] = source[slot]
