"""Keeps the transposition table right in games that are drawn by repetition or by a move clock.

The table knows a position but not the path to it, and these draws depend on the path. This is the
"graph history interaction" problem: Murray Campbell, "The Graph-History Interaction" (1985).

- Below a repeated position, a value that a draw by repetition may have decided is not shared.
- No stored win is used there. Elsewhere it is safe, as the quickest win repeats no position.
- If the side that is behind has repeated a check, a perpetual may be near, so its estimate is not shared.
- A value is used with another reading of the move clock only if the clock runs out with neither.

The first three rules can still let a value through that another path would change. A strict table has
these in their place, which let none through:

- Once the game or the path has repeated a position, no value is shared or used.
- Otherwise a position above a node has occurred once, and must occur twice below it to draw. So a value is
  shared if the node follows an irreversible move, or if the search below it was too short for that.
"""

from engines import rules
from engines.algorithms.depth_first.bounds import MAX, MIN
from engines.algorithms.depth_first.deepening.table import Table
from engines.algorithms.depth_first.nodes import DepthFirst, role_at
from engines.algorithms.depth_first.path import MAX_PLY
from engines.model.repetition import REPETITIONS_TO_DRAW
from engines.model.values import PROVEN, WIN
from engines.structs import Ints, Struct, column

PLIES_TO_RECUR_TWICE = 5  # one to come back to a position, and four to come back again


class GraphHistory(Struct):
    """One entry for each ply of the path. Only what follows the last irreversible move counts."""

    game_has_repeated: bool  # up to the root; it is set only for a strict table
    clock: Ints = column("q", MAX_PLY)  # `rules.reversible_plies`
    clock_advance: Ints = column("q", MAX_PLY)  # the most that the clock runs on in the search below
    has_repeated: Ints = column("q", MAX_PLY)  # whether this position or one above it is a repetition
    checks_above: Ints = column("q", MAX_PLY)  # who has repeated a check: MAX, MIN or both, as bits
    checks_below: Ints = column("q", MAX_PLY)
    draws_below: Ints = column("q", MAX_PLY)  # whether the search below has met a draw by repetition


def note_node(history: GraphHistory, search: DepthFirst, ply: int) -> None:
    """Call on entering each node."""
    if not rules.DRAWN_BY_REPETITION:
        return
    history.clock[ply] = rules.reversible_plies(search.path.states[ply])
    can_go_back = ply > 0 and history.clock[ply] > 0
    history.has_repeated[ply] = history.has_repeated[ply - 1] if can_go_back else 0
    if ply == 0:
        history.has_repeated[ply] = history.game_has_repeated
    history.checks_above[ply] = history.checks_above[ply - 1] if can_go_back else 0
    history.checks_below[ply] = history.draws_below[ply] = 0
    note_clock_advance(history, ply, 0)
    if can_go_back and search.path.history.occurrences > 1:
        history.has_repeated[ply] = 1
        sides = checking_side(search, ply) | checking_side(search, ply - 1)
        history.checks_above[ply] |= sides
        for above in range(max(0, ply - history.clock[ply] + 1), ply):
            history.checks_below[above] |= sides
            history.draws_below[above] |= search.path.history.occurrences >= REPETITIONS_TO_DRAW


def checking_side(search: DepthFirst, ply: int) -> int:
    """The side that is giving check, or 0."""
    return MAX + MIN - role_at(search, ply) if rules.must_respond(search.path.states[ply]) else 0


def note_table_hit(history: GraphHistory, ply: int, depth: int, table: Table, entry: int) -> None:
    """The entry stands in for a search of `depth` plies, or for the plies to its win.

    Counting all of a deeper search's plies would add up from hit to hit, until no entry could be used.
    """
    advance, floor, ceiling = table.clock_advance[entry], table.floor[entry], table.ceiling[entry]
    if not table.is_strict and table.clock[entry] + advance < rules.CLOCK_LIMIT:
        advance = min(advance, int(WIN - max(floor, -ceiling)) if is_win(floor, ceiling) else max(depth, 0))
    note_clock_advance(history, ply, advance)


def note_clock_advance(history: GraphHistory, ply: int, advance: int) -> None:
    """The clock runs on by this much below `ply`, and so by more below each node above it."""
    history.clock_advance[ply] = advance
    while ply > 0 and history.clock[ply] > 0 and history.clock_advance[ply - 1] <= history.clock_advance[ply]:
        history.clock_advance[ply - 1] = history.clock_advance[ply] + 1
        ply -= 1


def holds_on_other_paths(history: GraphHistory, ply: int, table: Table, floor: float, ceiling: float) -> bool:
    """Whether the value just found for the node at `ply` may be shared."""
    if table.is_strict:
        return not history.has_repeated[ply]
    if history.has_repeated[ply] and history.draws_below[ply]:
        return False
    return is_win(floor, ceiling) or not is_behind(history.checks_below[ply], floor, ceiling)


def holds_on_this_path(history: GraphHistory, ply: int, table: Table, entry: int) -> bool:
    """Whether a stored value may be used for the node at `ply`."""
    if not rules.DRAWN_BY_REPETITION:
        return True
    clock, stored_clock = history.clock[ply], table.clock[entry]
    if clock != stored_clock and max(clock, stored_clock) + table.clock_advance[entry] >= rules.CLOCK_LIMIT:
        return False
    if table.is_strict:
        is_short = table.clock_advance[entry] < PLIES_TO_RECUR_TWICE
        return not history.has_repeated[ply] and (is_short or max(clock, stored_clock) == 0)
    floor, ceiling = table.floor[entry], table.ceiling[entry]
    if is_win(floor, ceiling):
        return not history.has_repeated[ply]
    return not is_behind(history.checks_above[ply], floor, ceiling)


def is_win(floor: float, ceiling: float) -> bool:
    """Whether a value in this range is a proven win, for either side."""
    return floor > PROVEN or ceiling < -PROVEN


def is_behind(sides: int, floor: float, ceiling: float) -> bool:
    """Whether a value in this range is worse than a draw for one of these sides."""
    return (sides & MAX != 0 and ceiling < 0) or (sides & MIN != 0 and floor > 0)
