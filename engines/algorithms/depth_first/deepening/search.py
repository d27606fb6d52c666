"""Iterative deepening: alpha-beta at depth 1, then 2, then 3, for as long as there is time.

Starting over looks wasteful, but each depth costs several times all those before it, and what they
found puts its moves in a good order. David Slate and Lawrence Atkin, "Chess 4.5" (1977).

Each technique that calls the search has its function here. `gambles` and `futility` say when to guess.
"""

from collections.abc import Callable, Iterator
from math import inf, isinf

from engines import rules
from engines.algorithms.depth_first import recorder as marks
from engines.algorithms.depth_first.bounds import DICE, MAX, MIN
from engines.algorithms.depth_first.deepening.best_lines import (
    add_line,
    list_allowed_moves,
    put_previous_lines_first,
    ranked_lines,
)
from engines.algorithms.depth_first.deepening.dice import cut_rolls, value_range, window_for_roll
from engines.algorithms.depth_first.deepening.futility import (
    MOVE_COUNTS,
    futility_margin,
    is_far_ahead,
    most_hoped,
    put_quiet_moves_last,
    reason_to_skip,
    skip_quiet_moves,
)
from engines.algorithms.depth_first.deepening.gambles import (
    cut_by_gamble,
    depth_after_null_move,
    late_move_reduction,
    may_gamble_at,
    may_try_null_move,
    repeats_own_line,
    score_as_draw,
)
from engines.algorithms.depth_first.deepening.graph_history import note_node
from engines.algorithms.depth_first.deepening.lookup import store_in_table, table_suffices, value_from_table
from engines.algorithms.depth_first.deepening.memory import Deepening, allows_gambles
from engines.algorithms.depth_first.deepening.ordering import note_cut, note_move, sort_moves
from engines.algorithms.depth_first.deepening.quiescence import quiesce
from engines.algorithms.depth_first.deepening.table import NO_ENTRY, NO_MOVE, best_move, find
from engines.algorithms.depth_first.deepening.windows import (
    cut_value,
    has_null_window,
    improved_by,
    is_null,
    lead_over,
    narrowed,
    null_window,
    sure_value,
)
from engines.algorithms.depth_first.nodes import (
    cut,
    cut_before_moves,
    enter,
    evaluation_at,
    expand,
    expand_listed,
    is_better,
    is_estimated,
    is_leaf,
    leaf_value,
    leave,
    mark,
    note_attempt,
    play,
    play_again,
    play_pass,
    prefer,
    role_at,
    weighted,
)
from engines.algorithms.depth_first.path import MAX_PLY, best_line, list_moves
from engines.model.values import WIN, away_from_zero, is_proven, toward_zero

LAST_EXTENDED_PLY = 64  # checks can answer checks, and the path has only so much room
ASPIRATION_WIDTH = 0.125  # of a clear lead, on each side of the expected value
QUICKEST_WIN = WIN - 1  # from a game that is not over


def deepen(search: Deepening, search_root: Callable[[int], float], most_depth: int) -> Iterator[int]:
    """Yield each depth as it is finished. This loop turns only a few times, so it is not compiled."""
    search.ordering.previous_line[:] = search.ordering.killers[:] = [NO_MOVE] * MAX_PLY
    for depth in range(1, most_depth + 1):
        search.root_depth = depth
        value = search_root(depth)
        if search.counters.stopped:
            return  # a depth that was not finished is thrown away
        yield depth
        line = best_line(search.path)
        search.ordering.previous_line[: len(line)] = line
        search.has_expected_value, search.expected_value = True, away_from_zero(value)
        values = [value, *(toward_zero(each) for each, _ in ranked_lines(search.lines))]
        if not is_estimated(search.counters, 0):
            return  # every line reached the end of the game
        if search.is_gambling and is_nearest_end(value, depth):
            search.is_gambling = False  # a gamble may have hidden a quicker win, so go on without them
        elif all(is_nearest_end(each, depth) for each in values):
            return  # no deeper search could change the answer


def search_to_depth(search: Deepening, ply: int, depth: int, alpha: float, beta: float) -> float:
    """Alpha-beta, with whichever techniques are switched on."""
    if depth <= 0 and search.use_quiescence:
        search.nodes_before_quiescence = search.counters.nodes
        return quiesce(search, ply, ply + depth, alpha, beta)
    enter(search, ply, alpha, beta)
    note_node(search.history, search, ply)
    if is_leaf(search, depth):
        return leave(search, ply, leaf_value(search, ply))
    role = role_at(search, ply)
    if rules.HAS_DICE and role == DICE:
        return leave(search, ply, star1(search, ply, depth, alpha, beta))
    if repeats_own_line(search, ply):
        return leave(search, ply, score_as_draw(search, ply))
    entry = find(search.table, rules.key(search.path.states[ply])) if search.use_table else NO_ENTRY
    if table_suffices(search, ply, entry, depth, alpha, beta):
        return leave(search, ply, value_from_table(search, ply, entry, depth, beta))
    if allows_gambles(search) and (alpha >= QUICKEST_WIN or beta <= -QUICKEST_WIN):
        return leave(search, ply, cut_by_mate_distance(search, ply, alpha))

    estimate, skipping, is_threatened = 0.0, marks.NOT_CUT, False
    if may_gamble_at(search, ply):
        estimate = evaluation_at(search, ply)
        if is_far_ahead(search, ply, role, depth, estimate, alpha, beta):
            worst = improved_by(role, estimate, -futility_margin(search, depth))
            return leave(search, ply, cut_by_gamble(search, ply, role, worst, marks.FAR_AHEAD))
        if may_try_null_move(search, ply, role, depth, estimate, alpha, beta):
            value = null_move(search, ply, role, depth, estimate, cut_value(role, alpha, beta))
            if lead_over(role, value, cut_value(role, alpha, beta)) >= 0:
                return leave(search, ply, cut_by_gamble(search, ply, role, value, marks.NULL_MOVE))
            is_threatened = is_proven(value)  # passing would lose the game
        skipping = reason_to_skip(search, role, depth, estimate, alpha, beta)

    count = list_moves_to_try(search, ply)
    to_search = order_moves(search, ply, depth, count, best_move(search.table, entry), skipping)
    expand_listed(search, ply, count)
    depth_below = depth if extension(search, ply, is_threatened) else depth - 1
    alpha, beta = away_from_zero(alpha), away_from_zero(beta)
    best = search_moves(search, ply, depth, depth_below, to_search, alpha, beta)
    had = sure_value(role, alpha, beta)
    if to_search < count and is_better(role, cut_value(role, alpha, beta), best):
        hope = most_hoped(search, role, depth, estimate, had)
        best = skip_quiet_moves(search, ply, role, hope, best, skipping)

    if search.use_table and not search.counters.stopped:
        store_in_table(search, ply, depth, toward_zero(best), is_better(role, best, had))
    return leave(search, ply, toward_zero(best))


def search_moves(
    search: Deepening, ply: int, depth: int, depth_below: int, count: int, alpha: float, beta: float
) -> float:
    """Alpha-beta's loop, over the first `count` moves. Gives the best of their values."""
    role = role_at(search, ply)
    best = -inf if role == MAX else inf
    for move in range(count):
        play(search, ply, move)
        note_move(search.ordering, search.path, ply, move)
        if move == 0:
            value = aspiration_search(search, ply, depth_below, alpha, beta)
        else:
            plies_less = late_move_reduction(search, ply, role, move, depth, alpha, beta)
            value = reduced_search(search, ply, role, depth_below, plies_less, alpha, beta)
        if move == 0 or is_better(role, value, best):
            best = value
            prefer(search, ply, move)
        to_beat = add_line(search.lines, search.path, role, move, value) if ranks_moves(search, ply) else best
        alpha, beta = narrowed(role, alpha, beta, to_beat)
        if alpha >= beta:
            note_cut(search.ordering, search.path, ply, move, depth)
            cut(search, ply, marks.WINDOW_CLOSED)
            break
    return best


def aspiration_search(search: Deepening, ply: int, depth: int, alpha: float, beta: float) -> float:
    """Of a node's first move. The root's is likely to score much as before, so try a narrow window first."""
    expected = search.expected_value
    if ply == 0 and search.use_aspiration and search.has_expected_value and has_null_window(expected):
        width = 0.5 if is_proven(expected) else ASPIRATION_WIDTH * search.clear_lead
        note_attempt(search, ply + 1, marks.ASPIRATION, 0)
        value = search_to_depth(search, ply + 1, depth, expected - width, expected + width)
        if expected - width < value < expected + width:
            return value
        play_again(search, ply)
        note_attempt(search, ply + 1, marks.AFTER_ASPIRATION, 0)
    return search_to_depth(search, ply + 1, depth, alpha, beta)


def principal_variation_search(
    search: Deepening, ply: int, role: int, depth: int, alpha: float, beta: float
) -> float:
    """Of a later move. It is unlikely to be the best, and a null window shows that with the least work."""
    to_beat = sure_value(role, alpha, beta)
    if search.use_pvs and has_null_window(to_beat) and not is_null(alpha, beta):
        low, high = null_window(role, to_beat)
        note_attempt(search, ply + 1, marks.NULL_WINDOW, 0)
        value = search_to_depth(search, ply + 1, depth, low, high)
        if not alpha < value < beta:
            return value
        play_again(search, ply)
        note_attempt(search, ply + 1, marks.AFTER_NULL_WINDOW, 0)
    return search_to_depth(search, ply + 1, depth, alpha, beta)


def reduced_search(
    search: Deepening, ply: int, role: int, depth: int, plies_less: int, alpha: float, beta: float
) -> float:
    """Late move reductions: a late, quiet move gets the full depth only if it does well at less."""
    if plies_less:
        to_beat = sure_value(role, alpha, beta)
        low, high = null_window(role, to_beat)
        note_attempt(search, ply + 1, marks.REDUCED, plies_less)
        value = search_to_depth(search, ply + 1, depth - plies_less, low, high)
        if not is_better(role, value, to_beat):
            return value
        play_again(search, ply)
        note_attempt(search, ply + 1, marks.AFTER_REDUCED, 0)
    return principal_variation_search(search, ply, role, depth, alpha, beta)


def null_move(search: Deepening, ply: int, role: int, depth: int, estimate: float, target: float) -> float:
    """What the side to move would score if it passed. Some real move is nearly always better than that."""
    play_pass(search, ply)
    search.ordering.replies.last_slot[ply + 1] = 0
    low, high = null_window(MAX + MIN - role, target)
    depth_below = depth_after_null_move(search, depth, lead_over(role, estimate, target))
    value = search_to_depth(search, ply + 1, depth_below, low, high)
    is_cut = lead_over(role, value, target) >= 0
    return estimate if is_cut and is_proven(value) else value  # a pass is not legal, so it proves nothing


def star1(search: Deepening, ply: int, depth: int, alpha: float, beta: float) -> float:
    """The mean over the dice, given up once no outcome of the other rolls could bring it into the window."""
    lowest, highest = value_range(search, ply)
    prunes = search.use_star1 and not isinf(highest - lowest)
    mean, chance_left = 0.0, 1.0
    for roll in range(expand(search, ply)):
        chance = rules.probability(search.path.states[ply], search.path.moves[ply][roll])
        chance_left -= chance
        least, most, low, high = -inf, inf, -inf, inf  # without Star1, a mean needs every value exactly
        if prunes and chance > 0:
            least, most = mean + chance_left * lowest, mean + chance_left * highest
            low, high = window_for_roll(chance, least, most, alpha, beta, lowest, highest)
        play(search, ply, roll)
        value = search_to_depth(search, ply + 1, depth, low, high)
        share = weighted(search, ply, roll, value)
        if prunes and value <= low:
            return cut_rolls(search, ply, -inf, min(most + share, alpha))
        if prunes and value >= high:
            return cut_rolls(search, ply, max(least + share, beta), inf)
        mean += share
    return mean


def extension(search: Deepening, ply: int, is_threatened: bool) -> bool:
    """A forced reply uses up no depth, so that a run of checks or of mate threats is followed to its end."""
    is_threatened &= ply <= search.root_depth  # or checks and threats, taking turns, would never use up depth
    is_forced = search.use_extension and (is_threatened or rules.must_respond(search.path.states[ply]))
    if is_forced and ply <= LAST_EXTENDED_PLY:
        mark(search, ply, marks.THREATENED if is_threatened else marks.EXTENDED)
        return True
    return False


def cut_by_mate_distance(search: Deepening, ply: int, alpha: float) -> float:
    """One side already has a win that is as quick as any from here could be. This is no gamble."""
    if alpha >= QUICKEST_WIN:
        return cut_before_moves(search, ply, MIN, QUICKEST_WIN, marks.MATE_DISTANCE)
    return cut_before_moves(search, ply, MAX, -QUICKEST_WIN, marks.MATE_DISTANCE)


def is_nearest_end(value: float, depth: int) -> bool:
    """The table, extensions and quiescence can prove a far win early, while a nearer one is still unseen."""
    return is_proven(value) and WIN - abs(value) <= depth + 1


def ranks_moves(search: Deepening, ply: int) -> bool:
    """Whether more than the best move is wanted here. See `best_lines`."""
    return ply == 0 and search.lines.wanted > 1


def list_moves_to_try(search: Deepening, ply: int) -> int:
    if ply == 0 and search.lines.allowed_count:
        return list_allowed_moves(search.lines, search.path)
    return list_moves(search.path, ply)


def order_moves(search: Deepening, ply: int, depth: int, count: int, table_move: int, skipping: int) -> int:
    """Put the likeliest moves first, and those that futility skips last. Counts the moves to search."""
    if skipping == marks.FUTILE:  # before sorting, which would be wasted on them
        count = put_quiet_moves_last(search.path, ply, count, 0)
    if search.use_ordering:
        sort_moves(search.ordering, search.path, ply, count, table_move)
        if ranks_moves(search, ply):
            put_previous_lines_first(search.lines, search.path, count)
    if skipping == marks.LATE_MOVES:
        count = put_quiet_moves_last(search.path, ply, count, MOVE_COUNTS[depth])
    return count
