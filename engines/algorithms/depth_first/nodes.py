"""The verbs that minimax, negamax and alpha-beta are written in. Each acts, and tells the recorder.

None of the three has code for stopping. Once a search is stopped every node counts as a leaf and
nothing more is recorded, so the recursion unwinds by itself and its last values are thrown away.
"""

from engines import rules
from engines.algorithms.depth_first.path import SearchPath, step_down
from engines.algorithms.depth_first.recorder import (
    DICE,
    MAX,
    MIN,
    Recorder,
    is_recording,
    record_cut,
    record_descent,
    record_entry,
    record_exit,
    record_moves,
    record_preference,
)
from engines.model.repetition import outcome
from engines.model.values import WIN, for_averaging, without_noise
from engines.random_numbers import Generator
from engines.rules import CHANCE, DRAW, FIRST, ONGOING
from engines.structs import Struct


class DepthFirst(Struct):
    """The working memory of one search."""

    max_player: int  # the side that values are for; as a rule, the one that is searching
    winner: int  # of the node entered last
    generator: Generator
    path: SearchPath
    recorder: Recorder


def enter(search: DepthFirst, ply: int, alpha: float, beta: float) -> None:
    record_entry(search.recorder, ply, alpha, beta)
    search.winner = outcome(search.path.history, search.path.states[ply], ply)


def is_leaf(search: DepthFirst, depth: int) -> bool:
    return depth == 0 or search.winner != ONGOING or search.recorder.stopped


def leaf_value(search: DepthFirst, ply: int) -> float:
    """The result for MAX if the game is over, even at the depth limit; otherwise an estimate."""
    if search.winner == ONGOING:
        search.recorder.estimates += is_recording(search.recorder)
        estimate = rules.evaluate(search.path.states[ply])
        return estimate if search.max_player == FIRST else -estimate
    if search.winner == DRAW:
        payoff = rules.payoff(search.path.states[ply])
        return payoff if search.max_player == FIRST else 0.0 - payoff  # never a negative zero
    return WIN if search.winner == search.max_player else -WIN


def role_at(search: DepthFirst, ply: int) -> int:
    """MAX, MIN or DICE. This asks the game, since a player may move twice running."""
    player = rules.to_move(search.path.states[ply])
    if rules.HAS_DICE and player == CHANCE:
        return DICE
    return MAX if player == search.max_player else MIN


def is_better(role: int, value: float, best: float) -> bool:
    """MAX wants the highest value, and MIN the lowest."""
    return value > best if role == MAX else value < best


def branch(search: DepthFirst, ply: int, count: int) -> None:
    """The moves listed at this ply are about to be searched, in the order they now have."""
    record_moves(search.recorder, ply, role_at(search, ply), search.path.moves[ply], count)


def play(search: DepthFirst, ply: int, index: int) -> None:
    step_down(search.path, ply, index)
    record_descent(search.recorder, ply, index)


def weighted(search: DepthFirst, ply: int, index: int, value: float) -> float:
    """One roll's part in the mean at a chance node."""
    return rules.probability(search.path.states[ply], search.path.moves[ply][index]) * for_averaging(value)


def prefer(search: DepthFirst, ply: int, index: int) -> None:
    """The move just searched is the best so far."""
    record_preference(search.recorder, ply, search.path.moves[ply][index])


def cut(search: DepthFirst, ply: int, reason: int) -> None:
    """The remaining moves will not be searched."""
    record_cut(search.recorder, ply, reason)


def leave(search: DepthFirst, ply: int, value: float) -> float:
    if rules.HAS_PAYOFFS and role_at(search, ply) == DICE:
        value = without_noise(value)
    record_exit(search.recorder, ply, value)
    return value
