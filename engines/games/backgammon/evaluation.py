"""`positional` and `pips`. Each estimates White's chance p of winning, and gives 2p - 1.

Chance nodes average these values with one another and with won games, which only makes sense on a
scale that is linear in p. A gammon counts for no more than any other win.
"""

from math import sqrt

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
    return squash(side_score(state, WHITE) - side_score(state, RED))


def side_score(state: State, side: int) -> float:
    total = 0.0
    if in_contact(state):
        waiting = int(state[TURN] != side)
        for index, feature in enumerate(contact_features(state, side)):
            total += feature * CONTACT_WEIGHTS[index][waiting]
    else:
        for index, feature in enumerate(race_features(state, side)):
            total += feature * RACE_WEIGHTS[index]
    return total


def pips(state: State) -> float:
    """Treats every position as a race."""
    lead, spread = pip_lead(state, WHITE)
    return squash(PIP_WEIGHT * lead / spread)
