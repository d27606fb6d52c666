"""A policy and value network: its weights, and what it makes of many positions at once, in NumPy.

features → 256 units → 64 units → a logit for each move, and one for the value
"""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engines.algorithms.puct.forward import (
    FIRST_UNITS,
    MOST_INPUTS,
    OUTPUTS,
    SECOND_UNITS,
    VALUE,
    ForwardPass,
)
from engines.model.game import GameDefinition, Position
from engines.runtime.binding import Binding
from engines.runtime.matrices import shared_matrix

Array = NDArray[Any]

FIRST_WEIGHTS_SPREAD = 0.05  # about thirty of them are added up for each unit
CHECKSUM_DIGITS = 12


class Weights(NamedTuple):
    """A row for each input of a layer. After the first layer, one more row holds the biases."""

    first: Array
    second: Array
    output: Array


@dataclass(frozen=True, eq=False)
class Network:
    """It never changes, so threads can share it."""

    game: GameDefinition
    weights: Weights
    games: int = 0  # of self-play, that it has learned from
    seconds: float = 0.0  # that this took

    @cached_property
    def checksum(self) -> str:
        digest = sha256()
        for matrix in self.weights:
            digest.update(matrix.astype("<f4", copy=False).data)
        return digest.hexdigest()[:CHECKSUM_DIGITS]

    def lend_to(self, forward: ForwardPass, compiled: bool) -> None:
        """The weights are not copied, so keep the network for as long as `forward` is used."""
        forward.first_weights, forward.second_weights, forward.output_weights = (
            shared_matrix(matrix, compiled) for matrix in self.weights
        )


def network_binding(game: GameDefinition) -> Binding:
    assert game.network_rules is not None
    return Binding(game.network_rules)


def weight_shapes(game: GameDefinition) -> tuple[tuple[int, int], ...]:
    features = network_binding(game).look_up("FEATURE_COUNT")
    return (features, FIRST_UNITS), (FIRST_UNITS + 1, SECOND_UNITS), (SECOND_UNITS + 1, OUTPUTS)


def untrained_network(game: GameDefinition, seed: int = 0) -> Network:
    """Its output weights are zero, so it gives equal priors and calls every position level."""
    random = np.random.RandomState(seed % 2**32)  # whose numbers, unlike a Generator's, NumPy never changes
    spreads = FIRST_WEIGHTS_SPREAD, np.sqrt(2 / FIRST_UNITS), 0
    matrices = (random.normal(0, *each) for each in zip(spreads, weight_shapes(game), strict=True))
    return Network(game, Weights(*(matrix.astype(np.float32) for matrix in matrices)))


class Activations(NamedTuple):
    """A row for each position."""

    first: Array
    second: Array
    log_policy: Array  # over all the game's moves, legal or not
    value_logit: Array  # the side to move's share of a win is the sigmoid of this


def forward(weights: Weights, first_sums: Array, moves: int) -> Activations:
    """`first_sums` is the positions' features times `weights.first`."""
    first = np.maximum(first_sums, 0)
    second = np.maximum(first @ weights.second[:-1] + weights.second[-1], 0)
    outputs = second @ weights.output[:-1] + weights.output[-1]
    logits = outputs[:, :moves] - outputs[:, :moves].max(axis=1, keepdims=True)
    log_policy = logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))
    return Activations(first, second, log_policy, outputs[:, VALUE])


def predict(network: Network, position: Position) -> tuple[tuple[float, ...], float]:
    """The priors of an unfinished position's moves, and its value for the side to move."""
    binding, features = network_binding(network.game), [0] * MOST_INPUTS
    count = binding.look_up("features")(position.state, features)
    first_sums = network.weights.first[features[:count]].sum(axis=0, keepdims=True)
    *_, log_policy, value_logit = forward(network.weights, first_sums, binding.sizes.moves)
    legal = log_policy[0, list(position.moves)].astype(float)
    priors = np.exp(legal - legal.max())
    return tuple((priors / priors.sum()).tolist()), float(sigmoid(value_logit[0]))


def sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * logits))
