"""A transposition table: what earlier searches found, kept by position.

The same position is often reached by the same moves in another order, and again at the next depth.
"""

from engines.runtime.structs import Floats, Ints, Struct, column

SIZE = 1_048_573  # a prime, so that keys with a pattern in them still spread out
NO_MOVE = -1


class Table(Struct):
    """Each position has one slot, and takes it from whichever was there before."""

    key: Ints = column("q", SIZE)
    depth: Ints = column("b", SIZE)  # that was searched; 0 in an empty slot
    move: Ints = column("q", SIZE)  # the best one
    floor: Floats = column("d", SIZE)  # the value lies between these two
    ceiling: Floats = column("d", SIZE)
    estimated: Ints = column("b", SIZE)


def slot_of(key: int) -> int:
    return key % SIZE


def holds(table: Table, key: int) -> bool:
    return table.key[slot_of(key)] == key and table.depth[slot_of(key)] > 0


def settles(table: Table, key: int, depth: int, alpha: float, beta: float) -> bool:
    """Whether the table knows enough about this position to spare searching it."""
    slot = slot_of(key)
    if not holds(table, key) or (table.depth[slot] < depth and table.estimated[slot]):
        return False
    return (
        table.floor[slot] >= beta or table.ceiling[slot] <= alpha or table.floor[slot] == table.ceiling[slot]
    )


def best_move(table: Table, key: int) -> int:
    return table.move[slot_of(key)] if holds(table, key) else NO_MOVE


def store(
    table: Table, key: int, depth: int, move: int, floor: float, ceiling: float, estimated: bool
) -> None:
    slot = slot_of(key)
    table.key[slot], table.depth[slot], table.move[slot] = key, depth, move
    table.floor[slot], table.ceiling[slot], table.estimated[slot] = floor, ceiling, estimated
