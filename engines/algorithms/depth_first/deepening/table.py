"""A transposition table: what earlier searches found, kept by position.

The same position is often reached by the same moves in another order, and again at the next depth.
"""

from engines.structs import Floats, Ints, Struct, column

SLOTS = 1_048_573  # a prime, so that keys with a pattern in them still spread out
BYTES_PER_SLOT = 45
NO_ENTRY = 0
NO_MOVE = -1


class Table(Struct):
    """Each position has one slot, and takes it from whichever was there before.

    A slot only points to its entry. Entries are handed out in order, so that a short search touches
    few pages of memory; each new page costs as much as dozens of nodes.
    """

    is_strict: bool  # it may save work, but must change no value and shorten no line
    slots: int  # that are in use: SLOTS, unless less memory was asked for
    entry_in_slot: Ints = column("i", SLOTS)
    entries: int
    key: Ints = column("q", SLOTS + 1)
    depth: Ints = column("b", SLOTS + 1)  # that was searched
    move: Ints = column("q", SLOTS + 1)  # the best one
    floor: Floats = column("d", SLOTS + 1)  # the value lies between these two
    ceiling: Floats = column("d", SLOTS + 1)
    estimated: Ints = column("b", SLOTS + 1)
    gambled: Ints = column("b", SLOTS + 1)  # whether the search was gambling
    clock: Ints = column("i", SLOTS + 1)  # see `graph_history`
    clock_advance: Ints = column("h", SLOTS + 1)


def find(table: Table, key: int) -> int:
    entry = table.entry_in_slot[key % table.slots]
    return entry if table.key[entry] == key else NO_ENTRY


def settles(table: Table, entry: int, depth: int, alpha: float, beta: float) -> bool:
    """Whether an entry says enough about its position to spare searching it."""
    if entry == NO_ENTRY or (table.depth[entry] < depth and table.estimated[entry]):
        return False
    floor, ceiling = table.floor[entry], table.ceiling[entry]
    return floor >= beta or ceiling <= alpha or floor == ceiling


def settles_strictly(table: Table, entry: int, depth: int, alpha: float, beta: float) -> bool:
    """Like `settles`, but only where searching the position would give the same value and the same line.

    A deeper search's value is a better guess, but a different one. A value inside the window may be on a
    best line, and the entry does not hold the rest of that line.
    """
    is_deeper = table.depth[entry] > depth
    is_outside = table.floor[entry] >= beta or table.ceiling[entry] <= alpha
    return is_outside and not is_deeper and settles(table, entry, depth, alpha, beta)


def best_move(table: Table, entry: int) -> int:
    return NO_MOVE if entry == NO_ENTRY else table.move[entry]


def store(
    table: Table, key: int, depth: int, move: int, floor: float, ceiling: float, estimated: bool
) -> int:
    slot = key % table.slots
    if table.entry_in_slot[slot] == NO_ENTRY:
        table.entries += 1
        table.entry_in_slot[slot] = table.entries
    entry = table.entry_in_slot[slot]
    table.key[entry], table.depth[entry], table.move[entry] = key, depth, move
    table.floor[entry], table.ceiling[entry], table.estimated[entry] = floor, ceiling, estimated
    return entry
