"""The solver's transposition table: for each position, the two bounds that its score is known to lie between.

A position has one slot, and takes it from whichever was there before. The slot holds the whole key, so one
position is never taken for another. The table starts small, which keeps a short search quick, and doubles
up to a fixed limit.
"""

from engines.structs import Ints, Struct, column, prefetch

FIRST_SLOTS, MOST_SLOTS = 2**10, 2**22  # 32 MB at most
SLOTS_PER_STORE = 8  # while there is room, so that few entries are lost
SPREAD = 2_147_483_629  # a prime, so that keys with a pattern in them still spread out

# An entry is one number, since a search spends much of its time waiting for memory: key, floor, ceiling.
BOUND_BITS = 6
BOUND_MASK = 2**BOUND_BITS - 1
UNBOUNDED = 31  # beyond any score


class Table(Struct):
    slots: int  # in use: a power of 2
    stores: int
    entries: Ints = column("q", MOST_SLOTS)


def slot_of(table: Table, key: int) -> int:
    return key % SPREAD & table.slots - 1


def fetch_soon(table: Table, key: int) -> None:
    prefetch(table.entries, slot_of(table, key))


def look_up(table: Table, key: int) -> tuple[int, int]:
    """The floor and the ceiling. Each is kept as its distance from the worst case, so zeros say nothing."""
    entry = table.entries[slot_of(table, key)]
    if entry >> 2 * BOUND_BITS != key:
        entry = 0
    return (entry >> BOUND_BITS & BOUND_MASK) - UNBOUNDED, UNBOUNDED - (entry & BOUND_MASK)


def store(table: Table, key: int, floor: int, ceiling: int) -> None:
    bounds = floor + UNBOUNDED << BOUND_BITS | UNBOUNDED - ceiling
    table.entries[slot_of(table, key)] = key << 2 * BOUND_BITS | bounds
    table.stores += 1
    if SLOTS_PER_STORE * table.stores > table.slots and table.slots < MOST_SLOTS:
        grow(table)


def grow(table: Table) -> None:
    """An entry's new slot is either its old one or that one's twin in the new half, so it goes in both."""
    entries, slots = table.entries, table.slots
    for slot in range(slots):
        entries[slots + slot] = entries[slot]
    table.slots = 2 * slots
