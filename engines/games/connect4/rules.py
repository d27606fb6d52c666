"""The rules of Connect Four. A move is a column, and each player's discs are one bit a cell:

.  .  .  .  .  .  .     The spare bit above each column is always 0. It keeps a line
5 12 19 26 33 40 47     from running off one edge and in at the other.
4 11 18 25 32 39 46
3 10 17 24 31 38 45
2  9 16 23 30 37 44
1  8 15 22 29 36 43
0  7 14 21 28 35 42
"""

from engines.random_numbers import Generator, random_below
from engines.rules import DRAW, FIRST, FORCING, ONGOING, SECOND, MoveBuffer, MutableState, State

RED, YELLOW = FIRST, SECOND
# The slots of a state. The discs swap slots at every move, which lets a playout keep them in registers.
NEXT_MOVER, LAST_MOVER, TO_MOVE = 0, 1, 2
STATE_SIZE = 3
COLUMNS = MAX_MOVES = 7
ROWS = 6

# How far apart neighbouring cells are, in bits, along each kind of line.
UP, ACROSS, RISING, FALLING = 1, 7, 8, 6

BOTTOM_ROW = sum(1 << column * ACROSS for column in range(COLUMNS))
FIRST_COLUMN = (1 << ROWS) - 1
FULL_BOARD = BOTTOM_ROW * FIRST_COLUMN
TOP_CELL = ROWS - 1
MIDDLE_COLUMN = COLUMNS // 2


def to_move(state: State) -> int:
    return state[TO_MOVE]


def discs_of(state: State, side: int) -> int:
    return state[NEXT_MOVER] if side == state[TO_MOVE] else state[LAST_MOVER]


def fours(discs: int, step: int) -> int:
    """The first cell of each four in a row along one kind of line."""
    pairs = discs & discs >> step
    return pairs & pairs >> 2 * step


def playable_cells(state: State) -> int:
    """The lowest empty cell of each column: adding 1 carries up through the discs."""
    return ((state[NEXT_MOVER] | state[LAST_MOVER]) + BOTTOM_ROW) & FULL_BOARD


def winner(state: State) -> int:
    discs = state[LAST_MOVER]
    if fours(discs, UP) | fours(discs, ACROSS) | fours(discs, RISING) | fours(discs, FALLING):
        return 1 - state[TO_MOVE]
    return DRAW if state[NEXT_MOVER] | state[LAST_MOVER] == FULL_BOARD else ONGOING


def legal_moves(state: State, moves: MoveBuffer) -> int:
    taken = state[NEXT_MOVER] | state[LAST_MOVER]
    count = 0
    for column in range(COLUMNS):
        if not taken >> (column * ACROSS + TOP_CELL) & 1:
            moves[count] = column
            count += 1
    return count


def random_move(state: State, moves: MoveBuffer, generator: Generator) -> int:
    """Few columns are ever full, so drawing again is quicker than listing the others."""
    taken = state[NEXT_MOVER] | state[LAST_MOVER]
    while True:
        column = random_below(generator, COLUMNS)
        if not taken >> (column * ACROSS + TOP_CELL) & 1:
            return column


def key(state: State) -> int:
    """Adding the bottom row leaves one bit above each column's discs, so no two positions share a key."""
    return state[NEXT_MOVER] + (state[NEXT_MOVER] | state[LAST_MOVER]) + BOTTOM_ROW


def landing_cell(state: State, column: int) -> int:
    return playable_cells(state) & FIRST_COLUMN << column * ACROSS


def play(state: MutableState, move: int) -> None:
    disc = landing_cell(state, move)
    state[NEXT_MOVER], state[LAST_MOVER] = state[LAST_MOVER], state[NEXT_MOVER] | disc
    state[TO_MOVE] = 1 - state[TO_MOVE]


def empty_cells(state: State) -> int:
    return FULL_BOARD ^ (state[NEXT_MOVER] | state[LAST_MOVER])


def fourth_cells(discs: int, step: int) -> int:
    """The cells that would complete a four along one kind of line, at either end or in a gap."""
    # Only the last shift goes upwards, and from the first cell of a whole run, to stay within 63 bits.
    second, third, fourth = discs >> step, discs >> 2 * step, discs >> 3 * step
    front, back = discs & second, third & fourth
    return second & back | (discs & back) << step | (front & fourth) << 2 * step | (front & third) << 3 * step


def winning_cells(discs: int, empty: int) -> int:
    """The empty cells, playable yet or not, where one more disc would make four: a player's threats."""
    on_top = (discs & discs >> UP & discs >> 2 * UP) << 3 * UP
    return empty & (
        on_top | fourth_cells(discs, ACROSS) | fourth_cells(discs, RISING) | fourth_cells(discs, FALLING)
    )


def move_priority(state: State, move: int) -> int:
    """A win, then a block; then by the threats that a move leaves and its nearness to the centre."""
    disc, empty = landing_cell(state, move), empty_cells(state)
    if disc & winning_cells(state[NEXT_MOVER], empty):
        return FORCING + 1
    dangers = winning_cells(state[LAST_MOVER], empty)
    if disc & dangers:
        return FORCING
    if disc << UP & dangers:  # the opponent would win on top of it
        return 0
    threats = winning_cells(state[NEXT_MOVER] | disc, empty).bit_count()
    return COLUMNS * (threats + 1) - abs(move - MIDDLE_COLUMN)


def forcing_moves(state: State, moves: MoveBuffer) -> int:
    """The wins and the blocks."""
    playable, count = playable_cells(state), 0
    cells = winning_cells(state[NEXT_MOVER], playable) | winning_cells(state[LAST_MOVER], playable)
    while cells:
        moves[count] = (cells & -cells).bit_length() // ACROSS
        cells &= cells - 1
        count += 1
    return count


def must_respond(state: State) -> bool:
    return winning_cells(state[LAST_MOVER], playable_cells(state)) != 0
