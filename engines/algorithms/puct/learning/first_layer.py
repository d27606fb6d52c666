"""The first layer for a batch of positions, forwards and backwards. This is compiled.

A position has some thirty of two thousand features, so multiplying whole matrices would be mostly waste.
"""

from engines import rules
from engines.algorithms.puct.forward import FIRST_UNITS
from engines.runtime.matrices import Matrix, add_rows
from engines.structs import FloatRows, Floats, Ints, Rows, Struct, column, float_rows, rows

LARGEST_BATCH = 1024
MOST_FEATURES, MOST_FEATURES_AT_ONCE = 2048, 128  # as engines/rules.py promises


class Batch(Struct):
    states: Rows = rows(LARGEST_BATCH, "state")
    features: Rows = rows(LARGEST_BATCH, MOST_FEATURES_AT_ONCE)
    feature_count: Ints = column("q", LARGEST_BATCH)
    ones: Floats = column("f", MOST_FEATURES_AT_ONCE)
    position: Ints = column("q", 1)

    weights: Matrix
    sums: FloatRows = float_rows(LARGEST_BATCH, FIRST_UNITS)
    errors: Matrix  # the gradient of the loss with respect to `sums`
    gradient: FloatRows = float_rows(MOST_FEATURES, FIRST_UNITS)


def add_to_sums(batch: Batch, size: int, mirrored: int) -> None:
    """sums += features × weights. The first `mirrored` positions are mirrored beforehand."""
    for position in range(size):
        state, features = batch.states[position], batch.features[position]
        if position < mirrored:
            rules.mirror(state)
        batch.feature_count[position] = rules.features(state, features)
        add_rows(batch.sums[position], batch.weights, features, batch.ones, batch.feature_count[position])


def add_to_gradient(batch: Batch, size: int) -> None:
    """gradient += transposed features × errors."""
    for position in range(size):
        batch.position[0] = position
        for index in range(batch.feature_count[position]):
            add_rows(
                batch.gradient[batch.features[position][index]], batch.errors, batch.position, batch.ones, 1
            )
