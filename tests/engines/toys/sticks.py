"""Extra turns. Take one to three sticks, and go again after taking two. The last stick loses."""

from engines.rules import FIRST, ONGOING

LEFT, TURN, LAST_MOVER = 0, 1, 2
START = (10, FIRST, FIRST)
STATE_SIZE = 3
MAX_MOVES = 3


def to_move(state):
    return state[TURN]


def winner(state):
    return ONGOING if state[LEFT] else 1 - state[LAST_MOVER]


def legal_moves(state, moves):
    moves[0], moves[1], moves[2] = 1, 2, 3
    return min(3, state[LEFT])


def play(state, move):
    state[LEFT] -= move
    state[LAST_MOVER] = state[TURN]
    if move != 2:
        state[TURN] = 1 - state[TURN]


def guess(state):
    """Meaningless, but varied enough to make alpha-beta prune."""
    return float((state[LEFT] * 5 + state[TURN] * 3) % 7 - 3)
