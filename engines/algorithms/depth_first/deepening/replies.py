"""Reply history: how each quiet move has fared, in general and as a reply to the move before it.

Unlike the plain history heuristic it counts failures too, and old results fade. Engines call it
continuation history.
"""

from engines.algorithms.depth_first.path import MAX_PLY
from engines.structs import Ints, Struct, column

MOVE_SLOTS = 2 * 8_191
REPLY_SLOTS = 2**17
SPREAD = 40_503  # an odd number that scatters the pairs of moves over the slots
LIMIT = 16_384  # that a record stays within, on either side of 0


class Replies(Struct):
    last_slot: Ints = column("q", MAX_PLY)  # of the move that led to the node at each ply
    of_move: Ints = column("h", MOVE_SLOTS)
    of_reply: Ints = column("h", REPLY_SLOTS)


def reply_slot(replies: Replies, ply: int, slot: int) -> int:
    return (replies.last_slot[ply] * SPREAD + slot) % REPLY_SLOTS


def record_of(replies: Replies, ply: int, slot: int) -> int:
    """Above 0 if the move in this slot has mostly caused cuts, and below if it has mostly failed to."""
    return replies.of_move[slot] + replies.of_reply[reply_slot(replies, ply, slot)]


def note_result(replies: Replies, ply: int, slot: int, depth: int, has_cut: bool) -> None:
    """The record moves part of the way to its limit, and further for a deeper search."""
    step, goal = min(96 * depth * (depth + 2), 3000), LIMIT if has_cut else -LIMIT
    reply = reply_slot(replies, ply, slot)
    replies.of_move[slot] += (goal - replies.of_move[slot]) * step // LIMIT
    replies.of_reply[reply] += (goal - replies.of_reply[reply]) * step // LIMIT
