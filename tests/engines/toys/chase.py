"""Repetition. Both push one token along a track, and whoever reaches their own end wins.

Each player's push is one cell, either way. One jump of two cells is to be had, and cannot be undone.
"""

from engines.rules import FIRST, ONGOING, SECOND

TOKEN, TURN, JUMPED, PLIES = 0, 1, 2, 3
START = (0, FIRST, 0, 0)
STATE_SIZE = 4
MAX_MOVES = 3
DRAWN_BY_REPETITION = True
END = 3
BACK, FORWARD, JUMP = 0, 1, 2


def to_move(state):
    return state[TURN]


def winner(state):
    if abs(state[TOKEN]) < END:
        return ONGOING
    return FIRST if state[TOKEN] > 0 else SECOND


def legal_moves(state, moves):
    moves[0], moves[1], moves[2] = BACK, FORWARD, JUMP
    return 3 - state[JUMPED]


def play(state, move):
    state[TOKEN] += (-1, 1, 2)[move] * (1 if state[TURN] == FIRST else -1)
    state[TURN] = 1 - state[TURN]
    state[JUMPED] |= move == JUMP
    state[PLIES] = 0 if move == JUMP else state[PLIES] + 1


def key(state):
    return (state[TOKEN] + 2 * END) * 4 + state[TURN] * 2 + state[JUMPED]


def reversible_plies(state):
    return state[PLIES]


def guess(state):
    return state[TOKEN] + 0.5
