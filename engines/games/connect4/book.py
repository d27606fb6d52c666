"""Reads Markus Thill's book of Connect Four, from the package `bitbully-databases` (MIT licence).

It has the result of every position after twelve plies, except those where the mover can win at once, and
only one of each pair of mirror images. A record is a key of four bytes, high byte first, and then a value
of one. Both are signed, and the records are sorted by key. The value is 0 for a draw. Otherwise it is
positive if Red wins, and the game ends in 100 − |value| plies.
"""

from contextlib import suppress
from pathlib import Path

from engines.errors import InputError
from engines.games.connect4.rules import ACROSS, COLUMNS, LAST_MOVER, NEXT_MOVER, RED, ROWS, TO_MOVE, UP
from engines.rules import NOT_IN_BOOK, State
from engines.structs import Bytes, byte_at

BOOK_PLIES = 12
BOOK_EMPTY_COUNT = COLUMNS * ROWS - BOOK_PLIES
RECORDS, RECORD_SIZE, KEY_SIZE = 4_200_899, 5, 4
ENDS_NOW = 100
RED_DISC, YELLOW_DISC = 0b10, 0b11


def book_path() -> str:
    """Compiled code does not check where it reads, so the file's size is checked here."""
    with suppress(ImportError, OSError):
        from bitbully_databases import BitBullyDatabases  # only the solver needs it

        path = str(BitBullyDatabases.get_database_path("12-ply-dist"))
        if Path(path).stat().st_size == RECORDS * RECORD_SIZE:
            return path
    raise InputError("the solver's book is missing or damaged; reinstall bitbully-databases==0.0.2")


def book_score(state: State, book: Bytes) -> int:
    taken = state[NEXT_MOVER] | state[LAST_MOVER]
    if taken.bit_count() != BOOK_PLIES or state[TO_MOVE] != RED:
        return NOT_IN_BOOK
    record = find_record(book, book_key(state[NEXT_MOVER], taken, mirrored=False))
    if record < 0:
        record = find_record(book, book_key(state[NEXT_MOVER], taken, mirrored=True))
    if record < 0:
        return NOT_IN_BOOK
    value = signed_byte(book, record * RECORD_SIZE + KEY_SIZE)
    if value == 0:
        return 0
    empty_at_the_end = BOOK_EMPTY_COUNT - (ENDS_NOW - abs(value))
    score = 1 + empty_at_the_end // 2
    return score if value > 0 else -score


def book_key(red: int, taken: int, mirrored: bool) -> int:
    """Each column from the bottom up, with two bits for a disc, and then a 0. One more 0 ends the key."""
    key = 0
    for column in range(COLUMNS):
        cell = 1 << (COLUMNS - 1 - column if mirrored else column) * ACROSS
        while taken & cell:
            key = key << 2 | (RED_DISC if red & cell else YELLOW_DISC)
            cell <<= UP
        key <<= 1
    key <<= 1
    return key - 2**32 if key >= 2**31 else key


def find_record(book: Bytes, key: int) -> int:
    """Binary search. It gives −1 if no record has this key."""
    first, count = 0, RECORDS
    while count > 1:
        half = count // 2
        if key_of(book, first + half) <= key:
            first += half
        count -= half
    return first if key_of(book, first) == key else -1


def key_of(book: Bytes, record: int) -> int:
    start = record * RECORD_SIZE
    key = signed_byte(book, start)
    for place in range(1, KEY_SIZE):
        key = key << 8 | byte_at(book, start + place)
    return key


def signed_byte(book: Bytes, index: int) -> int:
    return (byte_at(book, index) ^ 128) - 128
