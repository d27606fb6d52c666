"""The backgammon board, and how one checker moves by one die.

Each side numbers the points its own way, from 24 down to 1, so that one side's point `p` is the
other's `BAR - p`. A set of points is an integer with one bit for each.
"""

from collections.abc import Sequence

from engines.rules import FIRST, SECOND, MutableState, State

WHITE, RED = FIRST, SECOND
CHECKERS = 15
OFF, HOME, BAR = 0, 6, 25  # HOME is the highest point of the home board
PLACES = BAR + 1

# A state starts with the number of checkers in each of White's places, then in each of Red's.
TURN = 2 * PLACES  # the side that is about to roll, or has just rolled
DICE = TURN + 1  # a roll, such as 31, or one of the two values below
# The rest repeats what the counts say, as sets of points. There is a slot for each side.
HELD = DICE + 1  # where the side has checkers, the bar included
BLOCKED = HELD + 2  # where it may not land
STATE_SIZE = BLOCKED + 2

NOT_ROLLED, OPENING = 0, 1


def checkers_on(state: State, side: int, place: int) -> int:
    return state[side * PLACES + place]


def highest(points: int) -> int:
    return points.bit_length() - 1


def pip_count(state: State, side: int) -> int:
    """How far a side's checkers have to go, all told."""
    pips = 0
    for place in range(1, PLACES):
        pips += place * checkers_on(state, side, place)
    return pips


def sources(held: int, blocked: int, die: int) -> int:
    """The places, among those held, from which a checker may move by `die`."""
    movable = 1 << BAR if held >> BAR else held
    onto_a_point = movable & ~(blocked << die) & -(2 << die)
    if held >> HOME + 1 or held == 0:
        return onto_a_point
    # Bearing off takes the exact number, or else a bigger one for the rearmost checker.
    return onto_a_point | held & 1 << min(die, highest(held))


def landing(source: int, die: int) -> int:
    return max(source - die, OFF)


def has_blot(state: State, side: int, point: int) -> bool:
    """Whether `side` would hit by landing on its `point`."""
    return point != OFF and checkers_on(state, 1 - side, BAR - point) == 1


def move_checker(state: MutableState, side: int, source: int, target: int) -> None:
    if has_blot(state, side, target):
        add_checkers(state, 1 - side, BAR - target, -1)
        add_checkers(state, 1 - side, BAR, 1)
    add_checkers(state, side, source, -1)
    add_checkers(state, side, target, 1)


def add_checkers(state: MutableState, side: int, place: int, change: int) -> None:
    count = checkers_on(state, side, place) + change
    state[side * PLACES + place] = count
    # Neither set ever has bit 0, which would be this side's tray or, to the other side, its bar.
    own, opposite = 1 << place & ~1, 1 << BAR - place & (1 << BAR) - 2
    state[HELD + side] = state[HELD + side] & ~own | own * (count > 0)
    state[BLOCKED + 1 - side] = state[BLOCKED + 1 - side] & ~opposite | opposite * (count > 1)


def new_state(white: Sequence[int], red: Sequence[int], dice: int) -> tuple[int, ...]:
    """White's turn, given each side's checkers from its ace point to the bar. The rest are borne off."""
    state = [0] * STATE_SIZE
    state[TURN], state[DICE] = WHITE, dice
    for side, counts in ((WHITE, white), (RED, red)):
        for place, count in enumerate((CHECKERS - sum(counts), *counts)):
            add_checkers(state, side, place, count)
    return tuple(state)
