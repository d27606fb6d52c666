"""`positional` and `pips`. Each guesses White's chance p of winning, and gives 2p - 1.

Chance nodes average these values with one another and with won games, which only makes sense on a
scale that is linear in p. A gammon counts for no more than any other win.
"""

from math import sqrt

from engines.definition import Evaluation, Term
from engines.games.backgammon.board import RED, TURN, WHITE
from engines.games.backgammon.features import contact_features, in_contact, pip_lead, race_features
from engines.games.backgammon.weights import CONTACT, RACE
from engines.rules import State

CONTACT_WEIGHTS = tuple(pair for term in CONTACT.values() for pair in term.values())
RACE_WEIGHTS = tuple(weight for term in RACE.values() for weight in term.values())
PIP_WEIGHT = 0.8


def squash(advantage: float) -> float:
    """An S-curve from -1 to +1. Unlike tanh, a square root comes out the same on every machine."""
    return advantage / sqrt(1 + advantage * advantage)


def positional(state: State) -> float:
    return squash(merit(state, WHITE) - merit(state, RED))


def merit(state: State, side: int) -> float:
    total = 0.0
    if in_contact(state):
        waiting = int(state[TURN] != side)
        for index, feature in enumerate(contact_features(state, side)):
            total += feature * CONTACT_WEIGHTS[index][waiting]
    else:
        for index, feature in enumerate(race_features(state, side)):
            total += feature * RACE_WEIGHTS[index]
    return total


def merit_by_term(state: State, side: int) -> dict[str, float]:
    if in_contact(state):
        features, waiting = iter(contact_features(state, side)), state[TURN] != side
        return {
            name: sum(next(features) * pair[waiting] for pair in term.values())
            for name, term in CONTACT.items()
        }
    features = iter(race_features(state, side))
    return {name: sum(next(features) * weight for weight in term.values()) for name, term in RACE.items()}


def positional_terms(state: State) -> list[Term]:
    """The terms shrink together, as their sum does when it is squashed."""
    white, red = merit_by_term(state, WHITE), merit_by_term(state, RED)
    shrink = 1 / sqrt(1 + (sum(white.values()) - sum(red.values())) ** 2)
    return [Term(name, white[name] * shrink, red[name] * shrink) for name in white]


def pips(state: State) -> float:
    """Treats every position as a race."""
    lead, spread = pip_lead(state, WHITE)
    return squash(PIP_WEIGHT * lead / spread)


def pip_terms(state: State) -> list[Term]:
    value = pips(state)
    return [Term("lead in pips", max(0.0, value), max(0.0, -value))]


POSITIONAL = Evaluation("positional", positional, positional_terms)
PIPS = Evaluation("pips", pips, pip_terms)
