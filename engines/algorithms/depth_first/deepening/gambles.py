"""When the search gambles: null move, late move reductions and repetition. `futility` has the rest.

Each saves work by a guess that is nearly always right, and the time saved goes into searching deeper.
A guess never gives the value of a won or lost game. So it can hide a win, but it cannot invent one.
"""

from math import log

from engines import rules
from engines.algorithms.depth_first.bounds import MAX, settle
from engines.algorithms.depth_first.deepening.memory import Deepening
from engines.algorithms.depth_first.deepening.ordering import history_slot
from engines.algorithms.depth_first.deepening.replies import record_of
from engines.algorithms.depth_first.deepening.windows import (
    cut_value,
    has_null_window,
    is_null,
    lead_over,
    sure_value,
)
from engines.algorithms.depth_first.nodes import count_estimate, cut_before_moves
from engines.algorithms.depth_first.recorder import REPEATED
from engines.model.values import is_proven

NULL_MOVE_DEPTH = 2
LEAD_PER_PLY = 2 / 3  # of a clear lead: two pawns in chess
REDUCTION_DEPTH = 3
UNREDUCED_MOVES = 2
RECORD_PER_PLY = 12_000  # in the reply history: a move with so good a record is reduced by one ply less
# By depth and by place in the move order. The deeper the search and the later the move, the more plies.
TABLE_SIZE = 64
REDUCTIONS = tuple(
    tuple(int(0.75 + log(max(depth, 1)) * log(place + 1) / 2.5) for place in range(TABLE_SIZE))
    for depth in range(TABLE_SIZE)
)


def may_gamble_at(search: Deepening, ply: int) -> bool:
    """Not at the root, which must give a move, nor where a threat makes the evaluation meaningless."""
    return search.is_gambling and ply > 0 and not rules.must_respond(search.path.states[ply])


def is_checking_a_win(search: Deepening, target: float) -> bool:
    """Once the root's value is a win, only its distance is in question, which no evaluation can tell."""
    return is_proven(target) and is_proven(search.expected_value)


def cut_by_gamble(search: Deepening, ply: int, role: int, value: float, reason: int) -> float:
    count_estimate(search)
    return cut_before_moves(search, ply, role, value, reason)


def repeats_own_line(search: Deepening, ply: int) -> bool:
    """Whether the position has come up before, since the root. If that was best, it can be done again."""
    history = search.path.history
    if search.use_repetition and search.is_gambling and history.occurrences > 1:
        for above in range(max(0, ply - rules.reversible_plies(search.path.states[ply])), ply):
            if history.keys[history.played + above] == history.keys[history.played + ply]:
                return True
    return False


def score_as_draw(search: Deepening, ply: int) -> float:
    """As an estimate, since the rules ask for a third occurrence."""
    cut_by_gamble(search, ply, MAX, 0.0, REPEATED)
    settle(search.bounds, ply, 0.0, 0.0)
    return 0.0


def may_try_null_move(
    search: Deepening, ply: int, role: int, depth: int, estimate: float, alpha: float, beta: float
) -> bool:
    """A pass is worth trying only for a side whose evaluation is good enough for a cut already."""
    target = cut_value(role, alpha, beta)
    is_ahead = lead_over(role, estimate, target) >= 0 and not is_checking_a_win(search, target)
    is_allowed = search.use_null_move and depth >= NULL_MOVE_DEPTH
    return is_allowed and is_ahead and rules.may_pass(search.path.states[ply], depth)


def depth_after_null_move(search: Deepening, depth: int, lead: float) -> int:
    """`lead` is how far the evaluation is past the window. The larger it is, the shallower the search."""
    for_lead = int(min(2.0, lead / (LEAD_PER_PLY * search.clear_lead)))
    return max(0, depth - 3 - depth // 3 - for_lead)


def late_move_reduction(
    search: Deepening, ply: int, role: int, move: int, depth: int, alpha: float, beta: float
) -> int:
    """The plies to take off the search of a move that has just been played. `move` is its place, from 0."""
    if (
        not (search.use_reductions and search.is_gambling)
        or depth < REDUCTION_DEPTH
        or move < UNREDUCED_MOVES
    ):
        return 0
    state, played = search.path.states[ply], search.path.moves[ply][move]
    if rules.must_respond(state) or not rules.is_quiet(state, played):
        return 0
    if not has_null_window(sure_value(role, alpha, beta)):
        return 0
    plies = REDUCTIONS[min(depth, TABLE_SIZE - 1)][min(move, TABLE_SIZE - 1)]
    plies += rules.loses_exchange(state, played)
    # A wide window means that the node may be on the best line, and a killer move is a likely refutation.
    plies -= (not is_null(alpha, beta)) + (played == search.ordering.killers[ply])
    plies -= round(
        record_of(search.ordering.replies, ply, history_slot(search.path, ply, played)) / RECORD_PER_PLY
    )
    most = 1 if ply == 0 else depth - 2  # a good move that is overlooked at the root costs the most
    return max(0, min(plies, most))
