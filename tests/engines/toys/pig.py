"""Dice. A race to 5: take one safe step, or throw a loaded die for 0, 2 or 3 steps."""

from engines.rules import CHANCE, FIRST, ONGOING, SECOND

TURN, THROWING = 2, 3  # the slots after each player's progress
START = (0, 0, FIRST, 0)
STATE_SIZE = 4
MAX_MOVES = 3
HAS_DICE = True
SURE_WIN = 8.0
GOAL = 5
STEP, THROW = 1, 9
CHANCES = (0.5, 0.0, 0.375, 0.125)


def to_move(state):
    return CHANCE if state[THROWING] else state[TURN]


def winner(state):
    if state[FIRST] >= GOAL:
        return FIRST
    return SECOND if state[SECOND] >= GOAL else ONGOING


def legal_moves(state, moves):
    if state[THROWING]:
        moves[0], moves[1], moves[2] = 0, 2, 3
        return 3
    moves[0], moves[1] = STEP, THROW
    return 2


def probability(state, outcome):
    return CHANCES[outcome]


def play(state, move):
    state[THROWING] = int(move == THROW)
    if move != THROW:
        state[state[TURN]] += move
        state[TURN] = 1 - state[TURN]


def guess(state):
    return float(state[FIRST] - state[SECOND])


def key(state):
    number = 0
    for slot in range(STATE_SIZE):
        number = number * 64 + state[slot] + 8
    return number
