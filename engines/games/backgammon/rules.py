"""The rules of backgammon: one game, with no doubling cube.

CHANCE and the players take turns. CHANCE's move is a roll, written with the higher die first, as 31;
a player's is a whole play (see `plays`). `board` lays out the state.
"""

from math import comb
from random import Random

from engines.games.backgammon import board
from engines.games.backgammon.board import (
    CHECKERS,
    DICE,
    HELD,
    NOT_ROLLED,
    OFF,
    OPENING,
    RED,
    TURN,
    WHITE,
    checkers_on,
    has_blot,
    landing,
    move_checker,
)
from engines.games.backgammon.plays import (
    MAX_STEPS,
    STEP_BITS,
    first_step,
    list_double,
    list_two_dice,
    random_double,
    random_two_dice,
)
from engines.random_numbers import Generator, random_below
from engines.rules import CHANCE, ONGOING, MoveBuffer, MutableState, State

STATE_SIZE = board.STATE_SIZE
# The ways to share up to four steps among fifteen checkers: a double's shorter plays need room too.
MAX_MOVES = comb(CHECKERS + MAX_STEPS, MAX_STEPS)
HAS_DICE = True
SURE_WIN = 1.0

# The doubles come last, since the opening roll leaves them out.
OPENING_ROLLS = tuple(10 * high + low for high in range(2, 7) for low in range(1, high))
ROLLS = (*OPENING_ROLLS, 11, 22, 33, 44, 55, 66)

# The slots in a key add up to less than 2**7, so the sum stays within 63 bits.
KEY_FACTORS = tuple(Random(f"backgammon {slot}").getrandbits(56) for slot in range(HELD))

HIT_PRIORITY, POINT_PRIORITY, OFF_PRIORITY = 100, 40, 60


def dice_of(roll: int) -> tuple[int, int]:
    return roll // 10, roll % 10


def to_move(state: State) -> int:
    return CHANCE if state[DICE] <= OPENING else state[TURN]


def winner(state: State) -> int:
    if state[HELD + WHITE] == 0:
        return WHITE
    return RED if state[HELD + RED] == 0 else ONGOING


def legal_moves(state: State, moves: MoveBuffer) -> int:
    if to_move(state) == CHANCE:
        for index in range(len(ROLLS)):
            moves[index] = ROLLS[index]
        return len(OPENING_ROLLS) if state[DICE] == OPENING else len(ROLLS)
    high, low = dice_of(state[DICE])
    return list_double(state, moves, high) if high == low else list_two_dice(state, moves, high, low)


def probability(state: State, outcome: int) -> float:
    if state[DICE] == OPENING:
        return 1 / len(OPENING_ROLLS)
    return 1 / 36 if outcome % 11 == 0 else 2 / 36


def random_move(state: State, moves: MoveBuffer, generator: Generator) -> int:
    """Any legal play may come up, though not all equally often: it is the steps that are drawn."""
    if to_move(state) == CHANCE:
        return random_roll(state, generator)
    high, low = dice_of(state[DICE])
    if high == low:
        return random_double(state, high, generator)
    return random_two_dice(state, moves, high, low, generator)


def random_roll(state: State, generator: Generator) -> int:
    while True:
        one, other = 1 + random_below(generator, 6), 1 + random_below(generator, 6)
        if one != other or state[DICE] != OPENING:
            return 10 * max(one, other) + min(one, other)


def play(state: MutableState, move: int) -> None:
    if to_move(state) == CHANCE:
        state[DICE] = move
        return
    side = state[TURN]
    while move:
        source, die = first_step(move)
        move_checker(state, side, source, landing(source, die))
        move >>= STEP_BITS
    state[TURN], state[DICE] = 1 - side, NOT_ROLLED


def key(state: State) -> int:
    total = 0
    for slot in range(len(KEY_FACTORS)):
        total += state[slot] * KEY_FACTORS[slot]
    return total


def move_priority(state: State, move: int) -> int:
    """Hits, then bearing off, then covering a checker. None is forcing, since the dice come next."""
    if to_move(state) == CHANCE:
        return 0
    side, total, reached = state[TURN], 0, 0
    while move:
        source, die = first_step(move)
        target = landing(source, die)
        if target == OFF:
            total += OFF_PRIORITY
        elif reached >> target & 1 or checkers_on(state, side, target) == 1:
            total += POINT_PRIORITY
        elif has_blot(state, side, target):
            total += HIT_PRIORITY + target
        reached |= 1 << target
        move >>= STEP_BITS
    return total
