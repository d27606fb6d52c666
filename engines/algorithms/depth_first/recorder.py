"""The tree that a depth-first search leaves behind it. The search writes here, and never reads.

Entering a node is one step and leaving it is another. A node is stamped with both and never changed
afterwards, so the tree as it stood at any step can be read later, or while the search runs on.
A node is one visit: a move that is searched twice gets a second node.
"""

from engines.algorithms.depth_first.path import MAX_PLY
from engines.structs import Floats, Ints, Struct, column

ROOT = 0
NO_NODE = -1

# The deepest levels stop being recorded first, since each of the top ones has room of its own.
SHARED_ROOM = 560_000  # holds all of tic-tac-toe
TOP_LEVELS = 8
ROOM_PER_TOP_LEVEL = 50_000
CAPACITY = SHARED_ROOM + TOP_LEVELS * ROOM_PER_TOP_LEVEL
MAX_REVISITS = 200_000  # they have room besides, so that a recorded node's visits can all be shown
LENGTH = CAPACITY + MAX_REVISITS
LEVELS_BELOW_FOCUS = 3

# What is known of a node's true value, as bits; both together mean that it is exact.
AT_LEAST, AT_MOST = 1, 2
# Why some of a node's moves were not searched.
NOT_CUT, WINDOW_CLOSED, WINS_AT_ONCE, FOUND_A_WIN, STOOD_PAT, STAR1, MATE_DISTANCE = range(7)
LOSING_EXCHANGES, NULL_MOVE, FAR_AHEAD, FUTILE, LATE_MOVES, REPEATED = range(7, 13)  # these are gambles
PROVEN_CUTS = (WINDOW_CLOSED, STAR1)  # the moves that these leave could not have changed the choice
# What is special about a node.
UNMARKED, FROM_TABLE, QUIESCENCE, EXTENDED, TRIED_PASS, THREATENED = range(6)
# How its parent had it searched: as usual, in a cheaper way, or again because the cheaper way failed.
USUAL, ASPIRATION, NULL_WINDOW, REDUCED, AFTER_ASPIRATION, AFTER_NULL_WINDOW, AFTER_REDUCED = range(7)


class Tree(Struct):
    """One column for each fact about a node. The first visits of a node's moves are neighbours."""

    size: int
    revisits: int
    move: Ints = column("q", LENGTH)
    first_child: Ints = column("i", LENGTH)  # 0 if they were not recorded
    child_count: Ints = column("h", LENGTH)  # of moves, however often each is visited
    next_visit: Ints = column("i", LENGTH)  # of the same move, or 0
    role: Ints = column("b", LENGTH)
    ply: Ints = column("h", LENGTH)
    unkept_levels: Ints = column("h", LENGTH)  # searched below it, if its children were not recorded
    entered: Ints = column("q", LENGTH)  # the step, or 0 for never
    left: Ints = column("q", LENGTH)
    alpha: Floats = column("d", LENGTH)
    beta: Floats = column("d", LENGTH)
    value: Floats = column("d", LENGTH)
    bound: Ints = column("b", LENGTH)
    estimated: Ints = column("b", LENGTH)  # whether an evaluation or dice lie below
    preferred: Ints = column("b", LENGTH)  # whether it beat the children before it
    cut: Ints = column("b", LENGTH)
    mark: Ints = column("b", LENGTH)
    attempt: Ints = column("b", LENGTH)
    reduction: Ints = column("b", LENGTH)  # the plies taken off its depth


class Recorder(Struct):
    room_ends: int  # the tree may grow to this size,
    room_per_top_level: int  # less this much for each of the top levels that a node lies below

    # To see below the recorded levels, the search is run again with the moves that lead there in focus.
    focus: Ints = column("q", MAX_PLY)
    focus_length: int

    node: Ints = column("q", MAX_PLY)  # at each ply of the path being searched, or NO_NODE
    deepest_ply: int  # reached since a recorded node was last entered
    tree: Tree


def record_entry(recorder: Recorder, ply: int, step: int, alpha: float, beta: float) -> None:
    node, tree = recorder.node[ply], recorder.tree
    if node == NO_NODE:
        recorder.deepest_ply = max(recorder.deepest_ply, ply)
    else:
        recorder.deepest_ply = tree.ply[node] = ply
        tree.alpha[node], tree.beta[node] = alpha, beta
        tree.entered[node] = step


def record_moves(recorder: Recorder, ply: int, role: int, moves: Ints, count: int) -> None:
    """Give the node a child for each move, so that even those never searched can be shown."""
    node, tree = recorder.node[ply], recorder.tree
    if node == NO_NODE:
        return
    tree.child_count[node], tree.role[node] = count, role
    if has_room(recorder, ply, count):
        for index in range(count):
            tree.move[tree.size + index] = moves[index]
        tree.first_child[node] = tree.size
        tree.size += count


def has_room(recorder: Recorder, ply: int, count: int) -> bool:
    level = ply - recorder.focus_length
    if recorder.focus_length > 0 and ply > 0:
        is_off_focus = level <= 0 and recorder.tree.move[recorder.node[ply]] != recorder.focus[ply - 1]
        if is_off_focus or level >= LEVELS_BELOW_FOCUS:
            return False
    reserved = min(max(level, 0), TOP_LEVELS) * recorder.room_per_top_level
    return recorder.tree.size + count <= recorder.room_ends - reserved


def record_descent(recorder: Recorder, ply: int, index: int) -> None:
    node = recorder.node[ply]
    if node == NO_NODE or recorder.tree.first_child[node] == 0:
        recorder.node[ply + 1] = NO_NODE
    else:
        recorder.node[ply + 1] = recorder.tree.first_child[node] + index


def record_revisit(recorder: Recorder, ply: int) -> None:
    """The child just left is followed by a new one for the same move."""
    earlier, tree = recorder.node[ply + 1], recorder.tree
    if earlier == NO_NODE:
        return
    if tree.revisits == MAX_REVISITS:  # better no children than some of them
        tree.first_child[recorder.node[ply]], recorder.node[ply + 1] = 0, NO_NODE
        return
    tree.move[tree.size] = tree.move[earlier]
    recorder.node[ply + 1] = tree.next_visit[earlier] = tree.size
    tree.size += 1
    tree.revisits += 1


def record_preference(recorder: Recorder, ply: int) -> None:
    if recorder.node[ply + 1] != NO_NODE:
        recorder.tree.preferred[recorder.node[ply + 1]] = True


def record_cut(recorder: Recorder, ply: int, reason: int) -> None:
    if recorder.node[ply] != NO_NODE:
        recorder.tree.cut[recorder.node[ply]] = reason


def record_mark(recorder: Recorder, ply: int, mark: int) -> None:
    if recorder.node[ply] != NO_NODE:
        recorder.tree.mark[recorder.node[ply]] = mark


def record_attempt(recorder: Recorder, ply: int, attempt: int, reduction: int) -> None:
    node, tree = recorder.node[ply], recorder.tree
    if node != NO_NODE:
        tree.attempt[node], tree.reduction[node] = attempt, reduction


def record_pass(recorder: Recorder, ply: int) -> None:
    """What follows a pass is not kept, since no legal game reaches those positions this way."""
    record_mark(recorder, ply, TRIED_PASS)
    recorder.node[ply + 1] = NO_NODE


def record_exit(recorder: Recorder, ply: int, step: int, value: float, bound: int, estimated: bool) -> None:
    node, tree = recorder.node[ply], recorder.tree
    if node != NO_NODE:
        tree.value[node], tree.bound[node], tree.estimated[node] = value, bound, estimated
        if recorder.deepest_ply > ply and tree.first_child[node] == 0:
            tree.unkept_levels[node] = recorder.deepest_ply - ply
        tree.left[node] = step
