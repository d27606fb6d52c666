"""Guessing which moves are best, so that alpha-beta meets them first and prunes the rest."""

from engines import rules
from engines.algorithms.depth_first.deepening.replies import MOVE_SLOTS, Replies, note_result, record_of
from engines.algorithms.depth_first.path import MAX_PLY, SearchPath
from engines.rules import FORCING
from engines.structs import Ints, Rows, Struct, column, not_inlined, rows

MAX_HISTORY = 2**20
# Ranks, from the top down. Below them come the quiet moves, by their priority and then their history.
REMEMBERED, PREVIOUS_BEST = 2**62, 2**61


class Ordering(Struct):
    previous_line: Ints = column("q", MAX_PLY)  # the best line of the depth before
    killers: Ints = column("q", MAX_PLY)  # the quiet move that last caused a cut at each ply
    history: Ints = column("q", MOVE_SLOTS)  # how much each side's moves have cut, anywhere
    counts_replies: bool  # if so, `replies` takes the place of `history`
    replies: Replies
    ranks: Rows = rows(1, "moves")


@not_inlined
def sort_moves(ordering: Ordering, path: SearchPath, ply: int, count: int, remembered: int) -> None:
    """An insertion sort, which suits short lists and keeps equals in their natural order."""
    moves, ranks = path.moves[ply], ordering.ranks[0]
    for index in range(count):
        move = moves[index]
        rank = REMEMBERED if move == remembered else rank_of(ordering, path, ply, move)
        place = index
        while place > 0 and ranks[place - 1] < rank:
            moves[place], ranks[place] = moves[place - 1], ranks[place - 1]
            place -= 1
        moves[place], ranks[place] = move, rank


def rank_of(ordering: Ordering, path: SearchPath, ply: int, move: int) -> int:
    if move == ordering.previous_line[ply] and ply == 0:
        return PREVIOUS_BEST
    priority = rules.move_priority(path.states[ply], move)
    if priority < FORCING and (move == ordering.killers[ply] or move == ordering.previous_line[ply]):
        priority = FORCING - 1
    slot = history_slot(path, ply, move)
    return priority * MAX_HISTORY + (
        record_of(ordering.replies, ply, slot) if ordering.counts_replies else ordering.history[slot]
    )


def note_move(ordering: Ordering, path: SearchPath, ply: int, index: int) -> None:
    """The move at this place in the node's list is about to be searched."""
    if ordering.counts_replies:
        ordering.replies.last_slot[ply + 1] = history_slot(path, ply, path.moves[ply][index])


def note_cut(ordering: Ordering, path: SearchPath, ply: int, index: int, depth: int) -> None:
    """A move that refutes one position often refutes its neighbours too."""
    move = path.moves[ply][index]
    if rules.move_priority(path.states[ply], move) >= FORCING:
        return
    ordering.killers[ply] = move
    if ordering.counts_replies:
        for tried in range(index + 1):
            slot = history_slot(path, ply, path.moves[ply][tried])
            note_result(ordering.replies, ply, slot, depth, tried == index)
    else:
        slot = history_slot(path, ply, move)
        ordering.history[slot] = min(ordering.history[slot] + depth * depth, MAX_HISTORY - 1)


def history_slot(path: SearchPath, ply: int, move: int) -> int:
    return move % (MOVE_SLOTS // 2) * 2 + rules.to_move(path.states[ply]) % 2
