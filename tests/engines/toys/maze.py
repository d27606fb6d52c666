"""Repetition and a move clock, on a small random graph. Both push one token along its edges.

The first player wins if it reaches the exit. The graph's number is in the state.
"""

from functools import cache
from random import Random

from engines.rules import DRAW, FIRST, ONGOING

ROOM, TURN, CLOCK, GRAPH = 0, 1, 2, 3
START = (0, FIRST, 0, 0)
STATE_SIZE = 4
MAX_MOVES = 3
COMPILABLE = False
DRAWN_BY_REPETITION = True
CLOCK_LIMIT = 12
EXIT = 14


@cache
def doors(graph, room):
    random = Random(f"{graph} {room}")
    return random.sample(range(max(0, room - 1), min(EXIT, room + 4) + 1), random.choice([2, 3]))


def to_move(state):
    return state[TURN]


def winner(state):
    if state[ROOM] == EXIT:
        return FIRST
    return DRAW if state[CLOCK] >= CLOCK_LIMIT else ONGOING


def legal_moves(state, moves):
    found = doors(state[GRAPH], state[ROOM])
    moves[: len(found)] = found
    return len(found)


def play(state, move):
    state[ROOM], state[TURN], state[CLOCK] = move, 1 - state[TURN], state[CLOCK] + 1


def key(state):
    return 1 + 2 * state[ROOM] + state[TURN]


def reversible_plies(state):
    return state[CLOCK]


def guess(state):
    return 0.0
