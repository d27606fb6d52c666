"""The rules of Connect Four as a network sees them: a position is a short list of features.

All of them can be read off the board by someone who knows only the rules. None says what it is worth.

- How high each column is.
- Each line of four that one player has begun and the other has not blocked: whose it is, and which cells it
  still lacks.
- Each column in which a player's disc would make four, either now or after one more disc.

Red to move and Yellow to move have separate features, since the same shape can be worth more to one of them.
"""

from itertools import product

from engines.games.connect4.rules import (
    ACROSS,
    COLUMNS,
    FALLING,
    FIRST_COLUMN,
    FULL_BOARD,
    LAST_MOVER,
    MAX_MOVES,
    NEXT_MOVER,
    RISING,
    ROWS,
    STATE_SIZE,
    TO_MOVE,
    UP,
    empty_cells,
    fours,
    key,
    legal_moves,
    play,
    playable_cells,
    to_move,
    winner,
    winning_cells,
)
from engines.rules import MutableState, State
from engines.structs import Ints

# The search uses these as they are.
__all__ = ["MAX_MOVES", "STATE_SIZE", "key", "legal_moves", "play", "to_move", "winner"]

STEPS = (UP, ACROSS, RISING, FALLING)
BITS = COLUMNS * ACROSS
PATTERNS = 16  # of four cells, each lacking or not


def _number_the_gaps() -> tuple[int, ...]:
    """By a line's direction, first cell and pattern: a number for the set of cells that it lacks."""
    numbers, table = dict[int, int](), [0] * (len(STEPS) * BITS * PATTERNS)
    for (direction, step), first in product(enumerate(STEPS), range(BITS)):
        if fours(FULL_BOARD, step) >> first & 1:
            # Discs pile up, so an upright line can lack only its top cells.
            for pattern in (0b1000, 0b1100, 0b1110) if step == UP else range(1, PATTERNS - 1):
                cells = sum((pattern >> place & 1) << first + place * step for place in range(4))
                table[(direction * BITS + first) * PATTERNS + pattern] = numbers.setdefault(
                    cells, len(numbers)
                )
    return tuple(table)


GAP_NUMBERS = _number_the_gaps()
GAP_COUNT = max(GAP_NUMBERS) + 1
FEATURES_A_PLAYER = GAP_COUNT + 2 * COLUMNS
HEIGHT_FEATURES = COLUMNS * (ROWS + 1)
FEATURES_A_TURN = HEIGHT_FEATURES + 2 * FEATURES_A_PLAYER
FEATURE_COUNT = 2 * FEATURES_A_TURN


def features(state: State, found: Ints) -> int:
    """There are at most 7 heights, 69 lines and 28 columns that make four."""
    first, taken = state[TO_MOVE] * FEATURES_A_TURN, state[NEXT_MOVER] | state[LAST_MOVER]
    for column in range(COLUMNS):
        found[column] = first + column * (ROWS + 1) + (taken >> column * ACROSS & FIRST_COLUMN).bit_count()
    count = COLUMNS
    for player in (NEXT_MOVER, LAST_MOVER):
        players_first = first + HEIGHT_FEATURES + player * FEATURES_A_PLAYER
        count = add_open_lines(state[player], empty_cells(state), players_first, found, count)
        wins, playable = winning_cells(state[player], empty_cells(state)), playable_cells(state)
        count = add_columns(wins & playable, players_first + GAP_COUNT, found, count)
        count = add_columns(wins & playable << UP, players_first + GAP_COUNT + COLUMNS, found, count)
    return count


def add_open_lines(discs: int, empty: int, first_feature: int, found: Ints, count: int) -> int:
    for direction in range(len(STEPS)):
        step = STEPS[direction]
        lines = fours(discs | empty, step) & ~fours(empty, step)
        while lines:
            first = (lines & -lines).bit_length() - 1
            gaps = empty >> first
            pattern = gaps & 1 | gaps >> step - 1 & 2 | gaps >> 2 * step - 2 & 4 | gaps >> 3 * step - 3 & 8
            found[count] = first_feature + GAP_NUMBERS[(direction * BITS + first) * PATTERNS + pattern]
            lines &= lines - 1
            count += 1
    return count


def add_columns(cells: int, first_feature: int, found: Ints, count: int) -> int:
    while cells:
        found[count] = first_feature + (cells & -cells).bit_length() // ACROSS
        cells &= cells - 1
        count += 1
    return count


def mirror(state: MutableState) -> None:
    for player in (NEXT_MOVER, LAST_MOVER):
        mirrored = 0
        for column in range(COLUMNS):
            mirrored = mirrored << ACROSS | state[player] >> column * ACROSS & FIRST_COLUMN
        state[player] = mirrored


def mirror_move(move: int) -> int:
    return COLUMNS - 1 - move
