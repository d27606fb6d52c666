"""The ways to play a roll.

A step moves one checker by one die, and is one byte: its source, then its die. A play is up to four
steps, with the first in its lowest byte. Steps are always kept in order, rearmost checker first:
whatever can be played in some order can be played in that one, so no other need be tried.
"""

from engines.games.backgammon.board import (
    BLOCKED,
    HELD,
    OFF,
    TURN,
    checkers_on,
    has_blot,
    highest,
    landing,
    sources,
)
from engines.random_numbers import Generator, random_below
from engines.rules import MoveBuffer, State

PASS = 0
STEP_BITS, STEP_MASK = 8, 255
DIE_BITS, DIE_MASK = 3, 7
MAX_STEPS = 4
PLAY_BITS = MAX_STEPS * STEP_BITS
PLAY_MASK = (1 << PLAY_BITS) - 1


def first_step(play: int) -> tuple[int, int]:
    """Its source and its die."""
    return (play & STEP_MASK) >> DIE_BITS, play & DIE_MASK


def with_step(play: int, source: int, die: int) -> int:
    """The play with one more step, put in its place in the order."""
    step, shift = source << DIE_BITS | die, 0
    while play >> shift & STEP_MASK > step:
        shift += STEP_BITS
    return (play >> shift << STEP_BITS | step) << shift | play & (1 << shift) - 1


def held_after(state: State, held: int, play: int, source: int, die: int) -> int:
    """What the mover holds once it adds a step to `play`, which had left it holding `held`."""
    left_behind = checkers_on(state, state[TURN], source) - 1
    while play:
        earlier, earlier_die = first_step(play)
        left_behind += (earlier - earlier_die == source) - (earlier == source)
        play >>= STEP_BITS
    return held & ~((left_behind == 0) << source) | 1 << landing(source, die) & ~(1 << OFF)


def first_sources(state: State, die: int) -> int:
    return sources(state[HELD + state[TURN]], state[BLOCKED + state[TURN]], die)


def second_sources(state: State, first: int, first_die: int, die: int) -> int:
    held = held_after(state, state[HELD + state[TURN]], PASS, first, first_die)
    return sources(held, state[BLOCKED + state[TURN]], die)


def list_double(state: State, moves: MoveBuffer, die: int) -> int:
    """Grow the plays a step at a time, and keep the longest. No two of them reach the same position."""
    blocked = state[BLOCKED + state[TURN]]
    # While a play is growing, the places held after it ride along in its upper bits.
    moves[0] = state[HELD + state[TURN]] << PLAY_BITS | PASS
    start, end = 0, 1
    for length in range(MAX_STEPS):
        count = end
        for index in range(start, end):
            held, play = moves[index] >> PLAY_BITS, moves[index] & PLAY_MASK
            choices = sources(held, blocked, die)
            if length:
                latest, _ = first_step(play >> (length - 1) * STEP_BITS)
                choices &= (2 << latest) - 1
            while choices:
                source = highest(choices)
                choices ^= 1 << source
                still_held = held_after(state, held, play, source, die)
                moves[count] = still_held << PLAY_BITS | with_step(play, source, die)
                count += 1
        if count == end:
            break
        start, end = end, count
    for index in range(start, end):
        moves[index - start] = moves[index] & PLAY_MASK
    return end - start


def list_two_dice(state: State, moves: MoveBuffer, high: int, low: int) -> int:
    count = 0
    for first_die, second_die in ((high, low), (low, high)):
        firsts = first_sources(state, first_die)
        while firsts:
            first = highest(firsts)
            firsts ^= 1 << first
            # Of two steps from one point, the one with the higher die counts as the first.
            furthest_back = first if first_die == high else first - 1
            seconds = second_sources(state, first, first_die, second_die) & (2 << furthest_back) - 1
            while seconds:
                second = highest(seconds)
                seconds ^= 1 << second
                play = with_step(with_step(PASS, first, first_die), second, second_die)
                if standard_form(state, play) == play:
                    moves[count] = play
                    count += 1
    return count if count else list_one_die(state, moves, high if first_sources(state, high) else low)


def list_one_die(state: State, moves: MoveBuffer, die: int) -> int:
    moves[0] = PASS
    choices, count = first_sources(state, die), 0
    while choices:
        source = highest(choices)
        choices ^= 1 << source
        moves[count] = with_step(PASS, source, die)
        count += 1
    return max(count, 1)


def standard_form(state: State, play: int) -> int:
    """A play of two different dice, with the higher one first if that reaches the same position.

    It can in only two ways: two checkers come off, or one goes the whole way and hits nothing between.
    """
    first, first_die = first_step(play)
    second, second_die = first_step(play >> STEP_BITS)
    if first_die > second_die:
        return play
    low, high, side = first_die, second_die, state[TURN]
    if landing(first, low) == OFF:
        return with_step(with_step(PASS, first, high), second, low)
    stop = landing(first, high)
    if (
        second == first - low
        and first_sources(state, high) >> first & 1
        and second_sources(state, first, high, low) >> stop & 1
        and not (has_blot(state, side, second) or has_blot(state, side, stop))
    ):
        return with_step(with_step(PASS, first, high), stop, low)
    return play


def random_place(places: int, generator: Generator) -> int:
    for _ in range(random_below(generator, places.bit_count())):
        places &= places - 1
    return highest(places & -places)


def random_double(state: State, die: int, generator: Generator) -> int:
    """No step of a double can spoil another, so any that are taken lead to a legal play."""
    play, held, blocked = PASS, state[HELD + state[TURN]], state[BLOCKED + state[TURN]]
    for _ in range(MAX_STEPS):
        choices = sources(held, blocked, die)
        if not choices:
            break
        source = random_place(choices, generator)
        held = held_after(state, held, play, source, die)
        play = with_step(play, source, die)
    return play


def random_two_dice(state: State, moves: MoveBuffer, high: int, low: int, generator: Generator) -> int:
    """Take two steps at random. Only if that leads nowhere are the plays listed."""
    first_die = high if random_below(generator, 2) else low
    if not first_sources(state, first_die):
        first_die = high + low - first_die
    second_die = high + low - first_die
    firsts = first_sources(state, first_die)
    if not firsts:
        return PASS
    first = random_place(firsts, generator)
    seconds = second_sources(state, first, first_die, second_die)
    if not seconds:
        return moves[random_below(generator, list_two_dice(state, moves, high, low))]
    play = with_step(with_step(PASS, first, first_die), random_place(seconds, generator), second_die)
    return standard_form(state, play)
