"""The rules of Connect Four as the solver sees them, with what it needs to know to be quick."""

from engines.games.connect4.book import BOOK_EMPTY_COUNT, book_score
from engines.games.connect4.rules import (
    ACROSS,
    BOTTOM_ROW,
    COLUMNS,
    FALLING,
    FIRST_COLUMN,
    FULL_BOARD,
    LAST_MOVER,
    MAX_MOVES,
    MIDDLE_COLUMN,
    NEXT_MOVER,
    RISING,
    ROWS,
    STATE_SIZE,
    UP,
    empty_cells,
    fours,
    key,
    landing_cell,
    legal_moves,
    play,
    playable_cells,
    winner,
    winning_cells,
)
from engines.games.connect4.threats import EVEN_ROWS, ODD_ROWS
from engines.rules import MoveBuffer, State

# The solver uses these as they are.
__all__ = ["BOOK_EMPTY_COUNT", "MAX_MOVES", "STATE_SIZE", "book_score", "legal_moves", "play", "winner"]

HAS_SAFE_MOVES = True
CEILING_REASON = "By always playing on top of {mover}'s disc, {opponent} can keep {mover} from making four."
WHOLE_COLUMN = (1 << ACROSS) - 1  # with its spare bit
SPARE_BITS = BOTTOM_ROW << ROWS
FEWEST_EMPTY_TO_MIRROR = 26  # later, a search seldom meets both a position and its mirror image


def empty_count(state: State) -> int:
    return empty_cells(state).bit_count()


def table_key(state: State) -> int:
    """A position and its mirror image have the same score, so they can share a key."""
    plain = key(state)
    if empty_count(state) < FEWEST_EMPTY_TO_MIRROR:
        return plain
    mirrored = 0
    for column in range(COLUMNS):
        mirrored = mirrored << ACROSS | plain >> column * ACROSS & WHOLE_COLUMN
    return min(plain, mirrored)


def safe_moves(state: State, moves: MoveBuffer) -> int:
    """A threat that can be played must be blocked, and nobody may play just below one."""
    cells, dangers = playable_cells(state), winning_cells(state[LAST_MOVER], empty_cells(state))
    blocks = cells & dangers
    if blocks.bit_count() > 1:
        return 0
    if blocks:
        cells = blocks
    cells &= ~(dangers >> UP)
    count = 0
    for column in range(COLUMNS):
        moves[count] = column
        count += cells >> column * ACROSS & WHOLE_COLUMN != 0
    return count


def move_priority(state: State, move: int) -> int:
    """By the threats that the mover then has, and next by nearness to the centre."""
    disc, empty = landing_cell(state, move), empty_cells(state)
    useless = winning_cells(state[LAST_MOVER], empty) << UP  # the opponent would win just below these
    threats = winning_cells(state[NEXT_MOVER] | disc, empty) & ~useless
    return COLUMNS * (threats.bit_count() + 1) - abs(move - MIDDLE_COLUMN)


def score_ceiling(state: State, highest: int) -> int:
    """What the mover can hope for, if the opponent simply answers each move by playing on top of it.

    That strategy, Victor Allis's "claimeven", gives the opponent the even rows and leaves the mover the odd
    ones. A column's next cell may be left without a partner; such cells are answered by one another, so
    the mover may get any of them. If its cells then hold no four, it cannot win.
    """
    empty, playable = empty_cells(state), playable_cells(state)
    dangers = winning_cells(state[LAST_MOVER], empty) & ~playable
    claimed = EVEN_ROWS
    if empty.bit_count() % 2 == 1:
        # The mover would have the last move, unless an odd threat keeps one column from being filled.
        odd_threats = dangers & ODD_ROWS
        if not odd_threats:
            return highest
        claimed ^= FIRST_COLUMN << (odd_threats.bit_length() - 1) // ACROSS * ACROSS
    claimed &= empty & ~playable
    never_filled = cells_above(dangers & claimed)
    if has_four(state[NEXT_MOVER] | empty & ~claimed & ~never_filled):
        return highest
    if has_four(state[LAST_MOVER] | claimed):
        return min(highest, -1 - never_filled.bit_count() // 2)
    return min(highest, 0)


def cells_above(cells: int) -> int:
    """In each column, those above the lowest of `cells`. Subtracting flips just these bits."""
    return (SPARE_BITS - cells ^ cells) & FULL_BOARD


def has_four(discs: int) -> bool:
    return fours(discs, UP) | fours(discs, ACROSS) | fours(discs, RISING) | fours(discs, FALLING) != 0
