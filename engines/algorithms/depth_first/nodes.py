"""What every depth-first search does at a node: enter it, play its moves, cut it short, leave it.

Each of these functions acts, counts, and tells the recorder. No search has code for stopping. Once
one is stopped every node counts as a leaf and nothing more is counted or recorded, so the recursion
unwinds by itself and its last values are thrown away.
"""

from math import inf

from engines import rules
from engines.algorithms.depth_first.bounds import (
    BOUNDED_DICE,
    DICE,
    LEAF,
    MAX,
    MIN,
    SETTLED,
    Bounds,
    add_choice,
    add_unsearched_moves,
    forget_latest_choice,
    range_of,
    settle,
    start_moves,
)
from engines.algorithms.depth_first.path import (
    MAX_PLY,
    SearchPath,
    copy_down,
    extend_best_line,
    list_moves,
    step_down,
)
from engines.algorithms.depth_first.recorder import (
    AT_LEAST,
    AT_MOST,
    WINS_AT_ONCE,
    Recorder,
    record_attempt,
    record_cut,
    record_descent,
    record_entry,
    record_exit,
    record_mark,
    record_moves,
    record_pass,
    record_preference,
    record_revisit,
)
from engines.model.repetition import outcome
from engines.model.values import WIN, for_averaging, is_proven, without_noise
from engines.random_numbers import Generator
from engines.rules import CHANCE, DRAW, FIRST, ONGOING
from engines.structs import Ints, Struct, column


class Counters(Struct):
    steps: int  # entering a node is one, and leaving it another
    step_limit: int  # another thread lowers this to stop the search
    stopped: bool
    paused: bool  # during a search that is made only to order moves, and leaves no trace
    nodes: int
    nodes_at_ply: Ints = column("q", MAX_PLY)
    moves_listed: int  # searched or not
    leaves: int
    estimates: int  # leaves that the evaluation scored
    estimates_on_entry: Ints = column("q", MAX_PLY)


class DepthFirst(Struct):
    """The working memory of one search."""

    max_player: int  # the side that values are for; as a rule, the one that is searching
    winner: int  # of the node entered last
    is_gambling: bool  # it may pass over moves on a guess, and so miss the quickest win
    generator: Generator
    path: SearchPath
    counters: Counters
    bounds: Bounds
    recorder: Recorder


def enter(search: DepthFirst, ply: int, alpha: float, beta: float) -> None:
    counters = search.counters
    if count_step(counters):
        counters.nodes += 1
        counters.nodes_at_ply[ply] += 1
        counters.estimates_on_entry[ply] = counters.estimates
        search.bounds.role[ply] = LEAF
        record_entry(search.recorder, ply, counters.steps, alpha, beta)
    search.path.line_length[ply] = 0
    search.winner = outcome(search.path.history, search.path.states[ply], ply)


def leave(search: DepthFirst, ply: int, value: float) -> float:
    counters, role = search.counters, search.bounds.role[ply]
    if rules.HAS_PAYOFFS and role_at(search, ply) == DICE and role != BOUNDED_DICE:
        value = without_noise(value)
    if count_step(counters):
        counters.leaves += role in (LEAF, SETTLED)
        is_mean = role == DICE or (rules.HAS_DICE and role == BOUNDED_DICE)
        counters.estimates += is_mean and not rules.HAS_PAYOFFS  # a mean of payoffs is exact
        floor, ceiling = range_of(search.bounds, ply, value)
        if ply > 0:
            add_choice(search.bounds, ply - 1, floor, ceiling)
        bound = AT_LEAST * (floor >= value) + AT_MOST * (ceiling <= value)
        estimated = is_estimated(counters, ply)
        if search.is_gambling and estimated and floor == ceiling and may_have_quicker_end(value):
            bound = AT_LEAST if value > 0 else AT_MOST
        record_exit(search.recorder, ply, counters.steps, value, bound, estimated)
    return value


def may_have_quicker_end(value: float) -> bool:
    return is_proven(value) and WIN - abs(value) > 1


def is_leaf(search: DepthFirst, depth: int) -> bool:
    return depth == 0 or search.winner != ONGOING or search.counters.stopped


def leaf_value(search: DepthFirst, ply: int) -> float:
    """The result for MAX if the game is over, even at the depth limit; otherwise an estimate."""
    if search.winner == ONGOING:
        count_estimate(search)
        return evaluation_at(search, ply)
    if search.winner == DRAW:
        payoff = rules.payoff(search.path.states[ply])
        return payoff if search.max_player == FIRST else 0.0 - payoff  # never a negative zero
    return WIN if search.winner == search.max_player else -WIN


def evaluation_at(search: DepthFirst, ply: int) -> float:
    """For MAX."""
    estimate = rules.evaluate(search.path.states[ply])
    return estimate if search.max_player == FIRST else -estimate


def count_estimate(search: DepthFirst) -> None:
    """The value of this node, and of those above it, now rests on a guess."""
    search.counters.estimates += is_counting(search.counters)


def role_at(search: DepthFirst, ply: int) -> int:
    """MAX, MIN or DICE. This asks the game, since a player may move twice running."""
    player = rules.to_move(search.path.states[ply])
    if rules.HAS_DICE and player == CHANCE:
        return DICE
    return MAX if player == search.max_player else MIN


def is_better(role: int, value: float, best: float) -> bool:
    """MAX wants the highest value, and MIN the lowest."""
    return value > best if role == MAX else value < best


def expand(search: DepthFirst, ply: int) -> int:
    """List the node's moves, to be searched in the game's own order, and say how many there are."""
    return expand_listed(search, ply, list_moves(search.path, ply))


def expand_listed(search: DepthFirst, ply: int, count: int) -> int:
    """The same, for a search that has listed the moves itself, and put them in order."""
    if is_counting(search.counters):
        role = role_at(search, ply)
        search.counters.moves_listed += count
        start_moves(search.bounds, ply, role, count)
        record_moves(search.recorder, ply, role, search.path.moves[ply], count)
    return count


def play(search: DepthFirst, ply: int, move: int) -> None:
    """Make the child at `ply + 1`. Here `move` is a place in the node's list, from 0."""
    step_down(search.path, ply, move)
    if is_counting(search.counters):
        search.bounds.moves_left[ply] -= 1
        record_descent(search.recorder, ply, move)


def play_again(search: DepthFirst, ply: int) -> None:
    """The move just searched is to be searched again, and its first value will not count."""
    if is_counting(search.counters):
        search.counters.moves_listed += 1
        forget_latest_choice(search.bounds, ply)
        record_revisit(search.recorder, ply)


def play_pass(search: DepthFirst, ply: int) -> None:
    """Make `ply + 1` the same position with the other side to move."""
    copy_down(search.path, ply)
    rules.pass_turn(search.path.states[ply + 1])
    if is_counting(search.counters):
        search.counters.moves_listed += 1
        record_pass(search.recorder, ply)


def note_attempt(search: DepthFirst, ply: int, attempt: int, reduction: int) -> None:
    """Note how the node at `ply` is about to be searched, for the explorer."""
    if is_counting(search.counters):
        record_attempt(search.recorder, ply, attempt, reduction)


def prefer(search: DepthFirst, ply: int, move: int) -> None:
    """The move just searched is the best so far."""
    if not search.counters.stopped:
        extend_best_line(search.path, ply, move)
        if not search.counters.paused:
            record_preference(search.recorder, ply)


def cut(search: DepthFirst, ply: int, reason: int) -> None:
    """The remaining moves, if there are any, will not be searched."""
    if is_counting(search.counters) and search.bounds.moves_left[ply] > 0:
        if reason != WINS_AT_ONCE:  # nothing beats that, so the value stays exact
            add_unsearched_moves(search.bounds, ply)
        record_cut(search.recorder, ply, reason)


def skip_the_rest(search: DepthFirst, ply: int, reason: int) -> None:
    """Like `cut`, where the node's range already allows for the remaining moves."""
    if is_counting(search.counters) and search.bounds.moves_left[ply] > 0:
        record_cut(search.recorder, ply, reason)


def cut_before_moves(search: DepthFirst, ply: int, role: int, value: float, reason: int) -> float:
    """MAX or MIN has at least `value` here, and that is enough. The node's moves are not even listed."""
    settle(search.bounds, ply, value if role == MAX else -inf, inf if role == MAX else value)
    if is_counting(search.counters):
        record_cut(search.recorder, ply, reason)
    return value


def mark(search: DepthFirst, ply: int, what: int) -> None:
    """Note what is special about a node, for the explorer."""
    if is_counting(search.counters):
        record_mark(search.recorder, ply, what)


def weighted(search: DepthFirst, ply: int, roll: int, value: float) -> float:
    """One roll's part in the mean at a chance node."""
    return rules.probability(search.path.states[ply], search.path.moves[ply][roll]) * for_averaging(value)


def is_estimated(counters: Counters, ply: int) -> bool:
    """Whether an evaluation or dice lie below the node at `ply`."""
    return counters.estimates > counters.estimates_on_entry[ply]


def is_counting(counters: Counters) -> bool:
    return not (counters.stopped or counters.paused)


def count_step(counters: Counters) -> bool:
    """Count a step, unless the search is stopped or the counting paused. Says whether it did."""
    if counters.steps >= counters.step_limit:
        counters.stopped = True
    if counters.stopped or counters.paused:
        return False
    counters.steps += 1
    return True
