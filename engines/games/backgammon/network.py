"""`network`: a neural network that estimates the chance of winning, as in Gerald Tesauro's TD-Gammon.

It has one hidden layer, and sees the board as the side that rolls next does. One set of weights serves
while there is contact, and another for the race. `benchmarks/fitting/train_backgammon.py` learns both by
self-play.
"""

from pathlib import Path

from engines.games.backgammon.board import BAR, HELD, TURN, WHITE, checkers_on, highest
from engines.games.backgammon.evaluation import squash
from engines.games.backgammon.features import in_contact, network_features
from engines.rules import State
from engines.vectors import Matrix, StoredMatrix, add_scaled, clip, multiply, row, total

# A side's inputs: four for each point and the bar (a first checker, a second, a third, and how many
# more), and then its features. The side that rolls next comes first.
PER_PLACE, FEATURES = 4, 21
FIRST_FEATURE = BAR * PER_PLACE
SIDE_INPUTS = FIRST_FEATURE + FEATURES
# A set of weights has a row for each input, with a number for each hidden unit, and a last for the output.
BIAS = 2 * SIDE_INPUTS  # an input that is always 1
INPUTS = OUTPUT = BIAS + 1
ROWS = INPUTS + 1
RACE, CONTACT = 0, 1

WEIGHTS = StoredMatrix(Path(__file__).with_name("network.npz"), "weights", version=1)


def network(state: State) -> float:
    """2p - 1, where p is White's chance of winning."""
    value = value_for_next_roller(WEIGHTS, state)
    return value if state[TURN] == WHITE else -value


def value_for_next_roller(weights: Matrix, state: State) -> float:
    """The forward pass. Most inputs are 0, so it adds up only the rows of those that are not."""
    first_row = phase_of(state) * ROWS
    sums = row(weights, first_row + BIAS)
    for waiting in range(2):
        side, start = state[TURN] ^ waiting, first_row + waiting * SIDE_INPUTS
        places = state[HELD + side]
        while places:
            place = highest(places)
            places ^= 1 << place
            count, first = checkers_on(state, side, place), start + (place - 1) * PER_PLACE
            for nth in range(min(count, PER_PLACE)):
                sums = add_scaled(sums, checker_input(count, nth), row(weights, first + nth))
        for index, feature in enumerate(network_features(state, side)):
            if feature:
                sums = add_scaled(sums, feature, row(weights, start + FIRST_FEATURE + index))
    clipped = clip(sums, 0.0, 1.0)
    hidden = multiply(clipped, clipped)
    return tanh(total(multiply(hidden, row(weights, first_row + OUTPUT))))


def phase_of(state: State) -> int:
    return CONTACT if in_contact(state) else RACE


def checker_input(count: int, nth: int) -> float:
    """One of the four inputs of a place that holds `count` checkers, which is more than `nth`."""
    return 1.0 if nth < PER_PLACE - 1 else (count - nth) / 2


def tanh(x: float) -> float:
    """Within 0.0001, from the series for sinh. The last bit of `math.tanh` differs between machines."""
    return squash(x * (1 + x * x / 6 * (1 + x * x / 20 * (1 + x * x / 42))))
