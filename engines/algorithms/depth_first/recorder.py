"""The tree that minimax, negamax and alpha-beta leave behind them.

Entering a node is one step and leaving it is another. A node is stamped with both and never changed
afterwards, so the tree as it stood at any step can be read later, or while the search runs on.
"""

from math import inf

from engines import rules
from engines.algorithms.depth_first.path import MAX_PLY
from engines.model.values import toward_zero
from engines.structs import Floats, Ints, Rows, Struct, column, rows

ROOT = 0
NO_NODE = -1

# The deepest levels stop being recorded first, since each of the top ones has room of its own.
SHARED_ROOM = 560_000  # holds all of tic-tac-toe
TOP_LEVELS = 8
ROOM_PER_TOP_LEVEL = 50_000
CAPACITY = SHARED_ROOM + TOP_LEVELS * ROOM_PER_TOP_LEVEL
LEVELS_BELOW_FOCUS = 3

# Who chooses at a node.
LEAF, MAX, MIN, DICE = 0, 1, 2, 3
SETTLED = 4  # nobody: like a leaf, but its value may be only a bound
# What is known of a node's true value, as bits; both together mean that it is exact.
AT_LEAST, AT_MOST = 1, 2
# Why some of a node's moves were not searched.
NOT_CUT, WINDOW_CLOSED, WINS_AT_ONCE, FOUND_A_WIN, STOOD_PAT = 0, 1, 2, 3, 4
# What is special about a node.
UNMARKED, FROM_TABLE, QUIESCENCE, EXTENDED = 0, 1, 2, 3


class Tree(Struct):
    """One column for each fact about a node. A node's children are neighbours."""

    size: int
    move: Ints = column("q", CAPACITY)
    first_child: Ints = column("i", CAPACITY)  # 0 if they were not recorded
    child_count: Ints = column("h", CAPACITY)
    role: Ints = column("b", CAPACITY)
    entered: Ints = column("q", CAPACITY)  # the step, or 0 for never
    left: Ints = column("q", CAPACITY)
    alpha: Floats = column("d", CAPACITY)
    beta: Floats = column("d", CAPACITY)
    value: Floats = column("d", CAPACITY)
    bound: Ints = column("b", CAPACITY)
    estimated: Ints = column("b", CAPACITY)  # whether an evaluation or dice lie below
    preferred: Ints = column("b", CAPACITY)  # whether it beat its elder siblings
    cut: Ints = column("b", CAPACITY)
    mark: Ints = column("b", CAPACITY)


class Recorder(Struct):
    steps: int
    step_limit: int  # another thread lowers this to stop the search
    stopped: bool
    rehearsing: bool  # a search made only to order moves leaves no trace
    nodes: int
    leaves: int
    estimates: int
    deepest: int
    room_ends: int  # the tree may grow to this size,
    room_per_top_level: int  # less this much for each of the top levels that a node lies below

    # To see below the recorded levels, the search is run again with the way there in focus.
    focus: Ints = column("q", MAX_PLY)
    focus_length: int

    # One entry for each ply of the path being searched.
    node: Ints = column("q", MAX_PLY)
    role: Ints = column("q", MAX_PLY)
    moves_left: Ints = column("q", MAX_PLY)
    estimates_before: Ints = column("q", MAX_PLY)
    floor: Floats = column("d", MAX_PLY)  # the true value is known to lie between these two
    ceiling: Floats = column("d", MAX_PLY)
    line: Rows = rows(MAX_PLY, MAX_PLY)  # the best moves found from there on
    line_length: Ints = column("q", MAX_PLY)

    tree: Tree


def best_line(recorder: Recorder) -> tuple[int, ...]:
    """From the root, once it has been searched. For ordinary Python: compiled code cannot slice."""
    return tuple(recorder.line[0][: recorder.line_length[0]])


def is_recording(recorder: Recorder) -> bool:
    return not (recorder.stopped or recorder.rehearsing)


def take_step(recorder: Recorder) -> bool:
    """Count a step, and say whether it is to be recorded."""
    if recorder.steps >= recorder.step_limit:
        recorder.stopped = True
    if not is_recording(recorder):
        return False
    recorder.steps += 1
    return True


def record_entry(recorder: Recorder, ply: int, alpha: float, beta: float) -> None:
    recorder.line_length[ply] = 0
    if not take_step(recorder):
        return
    recorder.nodes += 1
    recorder.deepest = max(recorder.deepest, ply)
    recorder.role[ply] = LEAF
    recorder.estimates_before[ply] = recorder.estimates
    node, tree = recorder.node[ply], recorder.tree
    if node != NO_NODE:
        tree.alpha[node], tree.beta[node] = alpha, beta
        tree.entered[node] = recorder.steps


def record_moves(recorder: Recorder, ply: int, role: int, moves: Ints, count: int) -> None:
    """Give the node a child for each move, so that even those never searched can be shown."""
    if not is_recording(recorder):
        return
    recorder.role[ply] = role
    recorder.moves_left[ply] = count
    recorder.floor[ply] = recorder.ceiling[ply] = -inf if role == MAX else inf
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
        is_astray = level <= 0 and recorder.tree.move[recorder.node[ply]] != recorder.focus[ply - 1]
        if is_astray or level >= LEVELS_BELOW_FOCUS:
            return False
    reserved = min(max(level, 0), TOP_LEVELS) * recorder.room_per_top_level
    return recorder.tree.size + count <= recorder.room_ends - reserved


def record_descent(recorder: Recorder, ply: int, index: int) -> None:
    if not is_recording(recorder):
        return
    recorder.moves_left[ply] -= 1
    node = recorder.node[ply]
    if node == NO_NODE or recorder.tree.first_child[node] == 0:
        recorder.node[ply + 1] = NO_NODE
    else:
        recorder.node[ply + 1] = recorder.tree.first_child[node] + index


def record_preference(recorder: Recorder, ply: int, move: int) -> None:
    """The child just left is the best so far: the best line is its move, then its line."""
    if recorder.stopped:
        return
    line, below = recorder.line[ply], recorder.line[ply + 1]
    line[0] = move
    for index in range(recorder.line_length[ply + 1]):
        line[index + 1] = below[index]
    recorder.line_length[ply] = recorder.line_length[ply + 1] + 1
    if not recorder.rehearsing and recorder.node[ply + 1] != NO_NODE:
        recorder.tree.preferred[recorder.node[ply + 1]] = True


def record_cut(recorder: Recorder, ply: int, reason: int) -> None:
    if not is_recording(recorder) or recorder.moves_left[ply] == 0:
        return
    if recorder.node[ply] != NO_NODE:
        recorder.tree.cut[recorder.node[ply]] = reason
    if reason == WINS_AT_ONCE:  # nothing beats that, so the value stays exact
        return
    # A move that was not searched might have been better still.
    if recorder.role[ply] == MAX:
        recorder.ceiling[ply] = inf
    else:
        recorder.floor[ply] = -inf


def record_mark(recorder: Recorder, ply: int, mark: int) -> None:
    if is_recording(recorder) and recorder.node[ply] != NO_NODE:
        recorder.tree.mark[recorder.node[ply]] = mark


def record_settled(recorder: Recorder, ply: int, floor: float, ceiling: float) -> None:
    """The node needs no children, since its value is known well enough."""
    recorder.role[ply], recorder.floor[ply], recorder.ceiling[ply] = SETTLED, floor, ceiling


def record_cut_before_moves(recorder: Recorder, ply: int, role: int, value: float, reason: int) -> None:
    """The side to move is sure of `value`, and that is enough; its moves were not even listed."""
    record_settled(recorder, ply, value if role == MAX else -inf, inf if role == MAX else value)
    if is_recording(recorder) and recorder.node[ply] != NO_NODE:
        recorder.tree.cut[recorder.node[ply]] = reason


def record_option(recorder: Recorder, ply: int, value: float) -> None:
    """The side to move can have `value` without choosing any of the children."""
    narrow(recorder, ply, value, value)


def record_exit(recorder: Recorder, ply: int, value: float) -> None:
    if not take_step(recorder):
        return
    role = recorder.role[ply]
    recorder.leaves += role in (LEAF, SETTLED)
    recorder.estimates += role == DICE and not rules.HAS_PAYOFFS  # a mean of payoffs is exact
    floor = ceiling = value
    if role in (MAX, MIN):
        floor, ceiling = toward_zero(recorder.floor[ply]), toward_zero(recorder.ceiling[ply])
    elif role == SETTLED:
        floor, ceiling = recorder.floor[ply], recorder.ceiling[ply]
    if ply > 0:
        narrow(recorder, ply - 1, floor, ceiling)
    node, tree = recorder.node[ply], recorder.tree
    if node != NO_NODE:
        tree.value[node] = value
        tree.bound[node] = AT_LEAST * (floor >= value) + AT_MOST * (ceiling <= value)
        tree.estimated[node] = recorder.estimates > recorder.estimates_before[ply]
        tree.left[node] = recorder.steps


def narrow(recorder: Recorder, ply: int, floor: float, ceiling: float) -> None:
    if recorder.role[ply] == MAX:
        recorder.floor[ply] = max(recorder.floor[ply], floor)
        recorder.ceiling[ply] = max(recorder.ceiling[ply], ceiling)
    else:
        recorder.floor[ply] = min(recorder.floor[ply], floor)
        recorder.ceiling[ply] = min(recorder.ceiling[ply], ceiling)
