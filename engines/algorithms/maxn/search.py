"""Max-n: a value is one payoff for each player, and the player to move takes the child with most for itself.

Carol Luckhardt and Keki Irani, "An Algorithmic Solution of N-Person Games" (1986); figure 5.4 of Russell
and Norvig's "Artificial Intelligence", 4th edition. It passes tuples, so it is never compiled.
"""

from math import inf

from engines import rules
from engines.algorithms.depth_first import nodes
from engines.algorithms.depth_first.bounds import DICE
from engines.algorithms.depth_first.nodes import DepthFirst, enter, is_counting, is_leaf, play, prefer
from engines.algorithms.depth_first.recorder import NO_NODE
from engines.model.values import without_noise
from engines.rules import CHANCE, FIRST, ONGOING

Payoffs = tuple[float, ...]  # one for each player


class PayoffsByStep(dict[int, Payoffs]):
    """Those of each recorded node, by the step that left it."""


class MaxN(DepthFirst):
    payoffs_by_step: PayoffsByStep


def maxn(search: MaxN, ply: int, depth: int) -> Payoffs:
    """What each player gets from the state at `ply`, looking `depth` moves ahead."""
    enter(search, ply, -inf, inf)
    if is_leaf(search, depth):
        return leave(search, ply, leaf_payoffs(search, ply))
    player = rules.to_move(search.path.states[ply])
    if player == CHANCE:
        return leave(search, ply, expected_payoffs(search, ply, depth))

    best: Payoffs = ()
    for move in range(expand(search, ply)):
        play(search, ply, move)
        payoffs = maxn(search, ply + 1, depth - 1)
        if not best or payoffs[player] > best[player]:  # so a tie goes to the first
            best = payoffs
            prefer(search, ply, move)
    return leave(search, ply, best)


def expected_payoffs(search: MaxN, ply: int, depth: int) -> Payoffs:
    """Each player's mean over the rolls. A roll uses up no depth."""
    weighted = []
    for roll in range(expand(search, ply)):
        play(search, ply, roll)
        probability = rules.probability(search.path.states[ply], search.path.moves[ply][roll])
        weighted.append([probability * payoff for payoff in maxn(search, ply + 1, depth)])
    return tuple(map(without_noise, map(sum, zip(*weighted, strict=True))))


def leaf_payoffs(search: MaxN, ply: int) -> Payoffs:
    """A textbook tree's own numbers. In a game that is won or lost, each player's share of the win."""
    state, players = search.path.states[ply], rules.PLAYERS
    if rules.HAS_PAYOFFS:
        return rules.payoffs(state)
    if search.winner >= FIRST:
        return tuple(float(player == search.winner) for player in range(players))
    # The evaluation is the first player's lead over an equal share. The others share the rest.
    lead = rules.evaluate(state) if search.winner == ONGOING else 0.0
    first = (1 + lead * (players - 1 if lead > 0 else 1)) / players
    others = (1 - first) / (players - 1)
    return without_noise(first), *[without_noise(others)] * (players - 1)


def expand(search: MaxN, ply: int) -> int:
    """List the node's moves. The record's `role` is the player to move, since there may be more than two."""
    count, recorder = nodes.expand(search, ply), search.recorder
    search.bounds.role[ply] = DICE  # which takes the node's value as exact, as it is with no pruning
    if recorder.node[ply] != NO_NODE and is_counting(search.counters):
        recorder.tree.role[recorder.node[ply]] = rules.to_move(search.path.states[ply])
    return count


def leave(search: MaxN, ply: int, payoffs: Payoffs) -> Payoffs:
    """The record has room for one number, so the payoffs are kept beside it."""
    nodes.leave(search, ply, payoffs[FIRST])
    if search.recorder.node[ply] != NO_NODE and is_counting(search.counters):
        search.payoffs_by_step[search.counters.steps] = payoffs
    return payoffs
