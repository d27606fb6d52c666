"""The rules of tic-tac-toe. A move is a cell, and each player's marks are one bit a cell:

0 1 2
3 4 5
6 7 8
"""

from engines.random_numbers import Generator, random_below
from engines.rules import DRAW, FIRST, ONGOING, SECOND, MoveBuffer, MutableState, State

CROSSES, NOUGHTS, TO_MOVE = FIRST, SECOND, 2  # the slots of a state
STATE_SIZE = 3
CELLS = MAX_MOVES = 9
FULL_BOARD = 2**CELLS - 1

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
HAS_LINE = tuple(
    any(all(marks >> cell & 1 for cell in line) for line in LINES) for marks in range(FULL_BOARD + 1)
)
EMPTY_CELLS_FIRST = tuple(
    tuple(sorted(range(CELLS), key=lambda cell: taken >> cell & 1)) for taken in range(FULL_BOARD + 1)
)


def to_move(state: State) -> int:
    return state[TO_MOVE]


def winner(state: State) -> int:
    last_mover = 1 - state[TO_MOVE]
    if HAS_LINE[state[last_mover]]:
        return last_mover
    return DRAW if state[CROSSES] | state[NOUGHTS] == FULL_BOARD else ONGOING


def legal_moves(state: State, moves: MoveBuffer) -> int:
    taken = state[CROSSES] | state[NOUGHTS]
    count = 0
    for cell in range(CELLS):
        if not taken >> cell & 1:
            moves[count] = cell
            count += 1
    return count


def random_move(state: State, moves: MoveBuffer, generator: Generator) -> int:
    taken = state[CROSSES] | state[NOUGHTS]
    return EMPTY_CELLS_FIRST[taken][random_below(generator, CELLS - taken.bit_count())]


def key(state: State) -> int:
    return state[CROSSES] << CELLS | state[NOUGHTS]


def play(state: MutableState, move: int) -> None:
    state[state[TO_MOVE]] |= 1 << move
    state[TO_MOVE] = 1 - state[TO_MOVE]


def empty_count(state: State) -> int:
    return CELLS - (state[CROSSES] | state[NOUGHTS]).bit_count()
