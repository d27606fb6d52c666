"""The evaluations term by term, with the places behind each, in each side's own numbers from OFF to BAR."""

from math import sqrt

from engines.games.backgammon.board import (
    BAR,
    BLOCKED,
    HELD,
    HOME,
    OFF,
    RED,
    TURN,
    WHITE,
    checkers_on,
    highest,
)
from engines.games.backgammon.evaluation import pips, positional
from engines.games.backgammon.features import (
    FAR_BOARD,
    HIGH_ANCHORS,
    HOME_BOARD,
    OUTER_BOARD,
    POINTS,
    contact_features,
    in_contact,
    mirrored,
    race_features,
    shots,
)
from engines.games.backgammon.network import network
from engines.games.backgammon.weights import CONTACT, RACE
from engines.games.terms import bits_in, terms_from
from engines.model.evaluation import Evaluation, Term
from engines.rules import State

BURIED = 1 << 1 | 1 << 2
# In pips ahead of a checker: how far a prime is looked for, and the totals of the rolls that are not doubles.
PRIME_RANGE, ROLL_TOTALS = (1 << 13) - 1, (1 << 12) - (1 << 3)


def scores_by_term(state: State, side: int) -> dict[str, float]:
    if in_contact(state):
        features, waiting = iter(contact_features(state, side)), state[TURN] != side
        return {
            name: sum(next(features) * pair[waiting] for pair in term.values())
            for name, term in CONTACT.items()
        }
    features = iter(race_features(state, side))
    return {name: sum(next(features) * weight for weight in term.values()) for name, term in RACE.items()}


def places_by_term(state: State, side: int) -> dict[str, int]:
    held = state[HELD + side]
    if not in_contact(state):
        return dict.fromkeys(RACE, held)
    made, enemy_rear = mirrored(state[BLOCKED + 1 - side]), BAR - highest(state[HELD + 1 - side])
    alone = held & POINTS & ~made
    exposed = alone & -(2 << enemy_rear)
    in_range = sum(1 << point for point in bits_in(exposed) if shots(state, 1 - side, 1 << BAR - point)[0])
    stacks = sum(1 << point for point in bits_in(made) if checkers_on(state, side, point) > 3)
    return {
        "race": held | (checkers_on(state, side, OFF) > 0) << OFF,
        "blots": in_range | alone & HOME_BOARD,
        "points": made & (HOME_BOARD | OUTER_BOARD) | exposed | stacks | held & BURIED,
        "primes": blockade(made >> enemy_rear) << enemy_rear,
        "anchors": made & HIGH_ANCHORS | held & (FAR_BOARD | 1 << BAR),
        "bar": 1 << BAR | state[BLOCKED + side] & FAR_BOARD if held >> BAR else 0,
    }


def blockade(wall: int) -> int:
    """Of the points in front of a checker, those in the longest prime and those that stop a roll."""
    length, starts = 1, wall & PRIME_RANGE
    while length < HOME and starts & starts >> 1:
        length, starts = length + 1, starts & starts >> 1
    found = wall & ROLL_TOTALS
    for along in range(length):
        found |= starts << along
    one_die_away = wall & HOME_BOARD
    return found | one_die_away if one_die_away.bit_count() > 1 else found


def positional_terms(state: State) -> list[Term]:
    """The terms shrink together, as their sum does when it is squashed."""
    scores = [scores_by_term(state, side) for side in (WHITE, RED)]
    places = [places_by_term(state, side) for side in (WHITE, RED)]
    shrink = 1 / sqrt(1 + (sum(scores[WHITE].values()) - sum(scores[RED].values())) ** 2)
    names = list(scores[WHITE])
    return terms_from(
        names,
        lambda side: (scores[side][name] * shrink for name in names),
        lambda side: (bits_in(places[side][name]) for name in names),
    )


def pip_terms(state: State) -> list[Term]:
    value = pips(state)
    return terms_from(
        ["lead in pips"],
        lambda side: [max(0.0, value if side == WHITE else -value)],
        lambda side: [bits_in(state[HELD + side])],
    )


def network_terms(state: State) -> list[Term]:
    """A network's value is no sum of separate terms. It is one estimate, made from all the checkers."""
    value = network(state)
    return terms_from(
        ["chance of winning"],
        lambda side: [(1 + value if side == WHITE else 1 - value) / 2],
        lambda side: [bits_in(state[HELD + side] | (checkers_on(state, side, OFF) > 0) << OFF)],
    )


NETWORK = Evaluation("network", network, network_terms, is_winning_chance=True)
# Saved reviews may hold its scores, and the slope turns those into expected results.
POSITIONAL = Evaluation("positional", positional, positional_terms, slope=0.97)
PIPS = Evaluation("pips", pips, pip_terms)
