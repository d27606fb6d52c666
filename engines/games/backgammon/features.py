"""What the evaluations measure about one side. `weights` names those of `positional`, in the same order."""

from math import sqrt

from engines.games.backgammon.board import (
    BAR,
    BLOCKED,
    CHECKERS,
    HELD,
    HOME,
    OFF,
    RED,
    TURN,
    WHITE,
    checkers_on,
    highest,
    pip_count,
)
from engines.rules import State

Features = tuple[float, ...]

POINTS = (1 << BAR) - 2
HOME_BOARD = (2 << HOME) - 2
FAR_BOARD = HOME_BOARD << 18  # the other side's home
OUTER_BOARD = HOME_BOARD << HOME
NEAR_HALF = HOME_BOARD | OUTER_BOARD
HIGH_ANCHORS = 1 << 21 | 1 << 20 | 1 << 18
HALF_A_ROLL = 4  # in pips: what it is worth to roll next

HALF_BITS = (BAR + 1) // 2
HALF_MIRRORED = tuple(int(f"{bits:0{HALF_BITS}b}"[::-1], 2) for bits in range(1 << HALF_BITS))


def mirrored(places: int) -> int:
    """A set of places as the other side numbers them."""
    return HALF_MIRRORED[places & (1 << HALF_BITS) - 1] << HALF_BITS | HALF_MIRRORED[places >> HALF_BITS]


def in_contact(state: State) -> bool:
    """Whether the two sides have yet to pass each other."""
    return highest(state[HELD + WHITE]) + highest(state[HELD + RED]) > BAR


def pip_lead(state: State, side: int) -> tuple[float, float]:
    """A side's lead in the race, and the spread to judge it by: luck grows as the root of the distance."""
    own, other = pip_count(state, side), pip_count(state, 1 - side)
    lead = other - own + (HALF_A_ROLL if state[TURN] == side else -HALF_A_ROLL)
    return float(lead), sqrt(own + other + 1)


def checkers_from(state: State, side: int, lowest: int) -> int:
    """How many checkers a side has on that point or further back."""
    count = 0
    for place in range(lowest, BAR + 1):
        count += checkers_on(state, side, place)
    return count


def race_features(state: State, side: int) -> Features:
    """Once nothing can be hit, all that counts is the pips, and how many of them will be wasted."""
    lead, spread = pip_lead(state, side)
    return (
        max(lead, 0.0) / spread,
        (state[TURN] == side) / spread,
        checkers_from(state, side, 1) / spread,
        checkers_on(state, side, 1) / spread,
        checkers_on(state, side, 2) / spread,
        checkers_from(state, side, HOME + 1) / spread,
        (state[HELD + side] & HOME_BOARD).bit_count() / spread,
    )


def outline(state: State, side: int) -> tuple[int, int, float]:
    """The points that a side has made, the other side's rearmost checker, and the strength of its board."""
    made = mirrored(state[BLOCKED + 1 - side])
    enemy_rear = BAR - highest(state[HELD + 1 - side])
    # Each point of a home board adds more than the one before to the cost of being hit.
    return made, enemy_rear, (state[BLOCKED + side] & FAR_BOARD).bit_count() ** 2 / 36


def network_features(state: State, side: int) -> Features:
    """What a small network would be slow to work out for itself from the checkers on each point."""
    made, enemy_rear, enemy_board = outline(state, side)
    _, spread = pip_lead(state, side)
    _, ahead, ahead_and_home, to_get_past, off = race(state, side, enemy_rear)
    hit_chance, pips_at_risk, hit_against_board, _ = blots(state, side, made, enemy_rear, enemy_board)
    prime, rolls_blocked, checkers_blocked = primes(state, side, made, enemy_rear)
    _, on_bar_against_board = bar(state, side, enemy_board)
    return (
        ahead,
        ahead_and_home,
        to_get_past,
        off,
        hit_chance,
        pips_at_risk,
        hit_against_board,
        prime,
        rolls_blocked,
        checkers_blocked,
        on_bar_against_board,
        enemy_board,
        1 / spread,
        (CHECKERS - checkers_on(state, side, OFF)) / spread,
        enemy_rear / 12,
        max(highest(made), 0) / 24,  # the rearmost point
        1.0 if made & FAR_BOARD else 0.0,
        1.0 if (made & FAR_BOARD).bit_count() > 1 else 0.0,  # two anchors, as in a back game
        longest_run(made & NEAR_HALF) ** 2 / 36,  # a prime that a checker would face if it were hit
        spare_pips(state, side) / 50,
        (state[HELD + side] & POINTS & ~made & -(2 << enemy_rear)).bit_count() / 3,  # blots not yet safe
    )


def spare_pips(state: State, side: int) -> int:
    """How far a side can move before it must break its home board or move its back checkers."""
    pips = 0
    for point in range(HOME, BAR - HOME - 1):
        pips += (point - 4) * checkers_on(state, side, point)
    return pips


def longest_run(points: int) -> int:
    """Of neighbouring points. More than six block no better than six."""
    length = 0
    while points and length < 6:
        length, points = length + 1, points & points >> 1
    return length


def contact_features(state: State, side: int) -> Features:
    made, enemy_rear, enemy_board = outline(state, side)
    return (
        race(state, side, enemy_rear)
        + blots(state, side, made, enemy_rear, enemy_board)
        + points(state, side, made, enemy_rear)
        + primes(state, side, made, enemy_rear)
        + anchors(state, side, made)
        + bar(state, side, enemy_board)
    )


def race(state: State, side: int, enemy_rear: int) -> Features:
    lead, spread = pip_lead(state, side)
    ahead = max(lead, 0.0) / spread
    to_get_past = 0
    for place in range(enemy_rear + 1, BAR + 1):
        to_get_past += (place - enemy_rear) * checkers_on(state, side, place)
    return (
        1.0,
        ahead,
        ahead * (BAR - highest(state[HELD + side])) / BAR,
        sqrt(to_get_past) / 10,
        checkers_on(state, side, OFF) / 5,
    )


def blots(state: State, side: int, made: int, enemy_rear: int, enemy_board: float) -> Features:
    alone = state[HELD + side] & POINTS & ~made
    exposed = alone & -(2 << enemy_rear)
    chance, pips_lost = shots(state, 1 - side, mirrored(exposed))
    return (
        chance,
        pips_lost / 10,
        chance * enemy_board,
        float((alone & HOME_BOARD).bit_count()),
    )


def shots(state: State, side: int, targets: int) -> tuple[float, float]:
    """The chance that `side` can hit one of these points with its next roll, and the mean pips lost."""
    if not targets:
        return 0.0, 0.0
    held, free, on_bar = state[HELD + side], POINTS & ~state[BLOCKED + side], checkers_on(state, side, BAR)
    first_to_move = 1 << BAR if on_bar else held
    rolls = pips = 0
    for high in range(1, 7):
        by_high = first_to_move >> high & free
        for low in range(1, high + 1):
            by_low = first_to_move >> low & free
            reached = by_high | by_low
            if high == low:
                for _ in range(4 - max(on_bar, 1) if reached else 0):
                    reached |= (held | reached) >> high & free
            elif on_bar < 2:
                reached |= (held | by_high) >> low & free if by_high else 0
                reached |= (held | by_low) >> high & free if by_low else 0
            if reached & targets:
                ways = 1 if high == low else 2
                rolls += ways
                pips += ways * highest(reached & targets)
    return rolls / 36, pips / 36


def points(state: State, side: int, made: int, enemy_rear: int) -> Features:
    builders = state[HELD + side] & POINTS & ~made & -(2 << enemy_rear)  # blots, seen as points to come
    stacked = 0
    for point in range(1, BAR):
        stacked += max(checkers_on(state, side, point) - 3, 0) ** 2
    return (
        (made & HOME_BOARD).bit_count() ** 2 / 36,
        float(made >> 6 & 1),
        float(made >> 5 & 1),
        float(made >> 4 & 1),
        float((made & OUTER_BOARD).bit_count()),
        float(builders.bit_count()),
        stacked / 10,
        float(checkers_on(state, side, 1) + checkers_on(state, side, 2)),
    )


def primes(state: State, side: int, made: int, enemy_rear: int) -> Features:
    """How well the other side's rearmost checker is shut in."""
    wall = made >> enemy_rear  # bit n is a point n pips in front of it
    length = longest_run(wall & (1 << 13) - 1)
    stopped = 0
    for high in range(2, 7):
        for low in range(1, high):
            stopped += (wall >> high + low | wall >> high & wall >> low) & 1
    trapped = min(checkers_from(state, 1 - side, BAR - HOME), 3)
    return length**2 / 36, stopped / 15, stopped / 15 * trapped


def anchors(state: State, side: int, made: int) -> Features:
    return (
        1.0 if made & FAR_BOARD else 0.0,
        1.0 if made & HIGH_ANCHORS else 0.0,
        float(min(checkers_from(state, side, BAR - HOME), 3)),
        float(checkers_on(state, side, 24) + checkers_on(state, side, 23)),
    )


def bar(state: State, side: int, enemy_board: float) -> Features:
    on_bar = checkers_on(state, side, BAR)
    return float(on_bar), (on_bar > 0) * enemy_board
