"""The network's forward pass for one position, as a search runs it. network.py has the same in NumPy.

Most inputs of each layer are zero, so only the rows of weights for the others are read.
"""

from engines import rules
from engines.rules import State
from engines.runtime.matrices import Matrix, add_rows
from engines.structs import Floats, Ints, Struct, column

FIRST_UNITS, SECOND_UNITS = 256, 64
OUTPUTS = 16  # a logit for each move, from the first; the last is the value's
VALUE = OUTPUTS - 1
MOST_INPUTS = FIRST_UNITS + 1  # of any layer, that are not zero


class ForwardPass(Struct):
    first_weights: Matrix
    second_weights: Matrix
    output_weights: Matrix

    # The inputs of the next layer that are not zero.
    input_numbers: Ints = column("q", MOST_INPUTS)
    input_values: Floats = column("f", MOST_INPUTS)

    first: Floats = column("f", FIRST_UNITS)
    second: Floats = column("f", SECOND_UNITS)
    outputs: Floats = column("f", OUTPUTS)


def run_network(network: ForwardPass, state: State) -> None:
    """Fill `network.outputs`."""
    count = rules.features(state, network.input_numbers)
    for index in range(count):
        network.input_values[index] = 1.0
    apply_layer(network, network.first_weights, count, network.first)
    apply_layer(network, network.second_weights, relu(network, network.first), network.second)
    apply_layer(network, network.output_weights, relu(network, network.second), network.outputs)


def apply_layer(network: ForwardPass, weights: Matrix, count: int, sums: Floats) -> None:
    for unit in range(len(sums)):
        sums[unit] = 0.0
    add_rows(sums, weights, network.input_numbers, network.input_values, count)


def relu(network: ForwardPass, sums: Floats) -> int:
    """Make the positive sums the next layer's inputs, with a 1 for its biases. Says how many there are."""
    numbers, values, count = network.input_numbers, network.input_values, 0
    for unit in range(len(sums)):
        numbers[count], values[count] = unit, sums[unit]
        count += sums[unit] > 0  # with an `if`, the processor would guess wrong half the time
    numbers[count], values[count] = len(sums), 1.0
    return count + 1
