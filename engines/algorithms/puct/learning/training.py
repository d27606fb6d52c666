"""Gradient descent: brings the network's priors nearer the search's visits, and its values the results."""

from typing import NamedTuple

import numpy as np

from engines.algorithms.puct.forward import OUTPUTS, VALUE
from engines.algorithms.puct.learning.examples import Examples, ReplayBuffer
from engines.algorithms.puct.learning.first_layer import Batch, add_to_gradient, add_to_sums
from engines.algorithms.puct.learning.settings import Settings
from engines.algorithms.puct.network import Array, Network, Weights, forward, network_binding, sigmoid
from engines.model.game import GameDefinition
from engines.runtime.kernels import KernelSupplier, Source, plain_kernel
from engines.runtime.matrices import shared_matrix


class Losses(NamedTuple):
    """Cross-entropies, averaged over positions. Training lowers their sum."""

    policy: float
    value: float


class Backpropagation:
    def __init__(self, game: GameDefinition, kernels: KernelSupplier) -> None:
        binding = network_binding(game)
        sources = Source(add_to_sums, binding), Source(add_to_gradient, binding)
        self._forwards, self._backwards = map(kernels, sources)
        if self._forwards.compiled != self._backwards.compiled:  # they share their memory
            self._forwards, self._backwards = map(plain_kernel, sources)
        self._batch = self._forwards.new(Batch)
        np.asarray(self._batch.ones)[:] = 1
        self._mirror_moves = list(map(binding.look_up("mirror_move"), range(binding.sizes.moves)))

    def gradients(self, weights: Weights, examples: Examples) -> tuple[Losses, Weights]:
        """The losses, and the gradient of their sum. Half of the examples are mirrored."""
        size, moves = examples.policies.shape
        policies, values, mirrored = examples.policies.copy(), examples.values, size // 2
        policies[:mirrored] = policies[:mirrored, self._mirror_moves]
        first_sums = self._first_sums(weights.first, examples.states, mirrored)
        first, second, log_policy, value_logit = forward(weights, first_sums, moves)
        losses = Losses(
            policy=float(-(policies * log_policy).sum() / size),
            value=float((np.logaddexp(0, value_logit) - values * value_logit).mean()),
        )

        # For a cross-entropy, the gradient with respect to a logit is the prediction less the target.
        output_errors = np.zeros((size, OUTPUTS), np.float32)
        output_errors[:, :moves] = (np.exp(log_policy) - policies) / size
        output_errors[:, VALUE] = (sigmoid(value_logit) - values) / size
        second_errors = (output_errors @ weights.output[:-1].T) * (second > 0)
        first_errors = (second_errors @ weights.second[:-1].T) * (first > 0)
        return losses, Weights(
            self._first_gradient(first_errors)[: len(weights.first)],
            np.vstack([first.T @ second_errors, second_errors.sum(axis=0)]),
            np.vstack([second.T @ output_errors, output_errors.sum(axis=0)]),
        )

    def _first_sums(self, weights: Array, states: Array, mirrored: int) -> Array:
        batch, size = self._batch, len(states)
        if self._forwards.compiled:
            np.asarray(batch.states)[:size] = states
        else:
            batch.states = states.tolist()
        batch.weights = shared_matrix(weights, self._forwards.compiled)
        sums = np.asarray(batch.sums)[:size]
        sums[:] = 0
        self._forwards.run(batch, size, mirrored)
        return sums

    def _first_gradient(self, errors: Array) -> Array:
        """It is valid until the next batch."""
        self._batch.errors = shared_matrix(errors, self._backwards.compiled)
        gradient = np.asarray(self._batch.gradient)
        gradient[:] = 0
        self._backwards.run(self._batch, len(errors))
        return gradient


class Adam:
    """Diederik Kingma and Jimmy Ba's optimiser (2015), for one matrix, which it changes in place."""

    MEAN_DECAY, SQUARE_DECAY, EPSILON = 0.9, 0.995, 1e-8

    def __init__(self, weights: Array) -> None:
        self._weights, self._steps = weights, 0
        self._mean, self._square, self._work = (np.zeros_like(weights) for _ in range(3))

    def step(self, gradient: Array, rate: float) -> None:
        """Written in place, since making a new matrix for each term would take most of the time."""
        mean, square, work = self._mean, self._square, self._work
        self._steps += 1
        mean *= self.MEAN_DECAY
        mean += gradient
        square *= self.SQUARE_DECAY
        square += np.square(gradient, out=work)
        # These turn the two sums into averages.
        mean_scale = (1 - self.MEAN_DECAY) / (1 - self.MEAN_DECAY**self._steps)
        root_scale = ((1 - self.SQUARE_DECAY) / (1 - self.SQUARE_DECAY**self._steps)) ** 0.5
        np.sqrt(square, out=work)
        work += self.EPSILON / root_scale
        np.divide(mean, work, out=work)
        work *= rate * mean_scale / root_scale
        self._weights -= work

    def shrink(self, factor: float) -> None:
        """Weight decay. What has all but died away is made zero, since tiny floats are very slow."""
        self._weights *= factor
        for matrix in (self._weights, self._mean, self._square):
            matrix *= np.abs(matrix) > 1e-20


class Trainer:
    def __init__(self, network: Network, seed: int, settings: Settings, kernels: KernelSupplier) -> None:
        self._settings, self._random = settings, np.random.default_rng([seed % 2**63, network.games])
        self._backpropagation = Backpropagation(network.game, kernels)
        self._weights = Weights(*(matrix.copy() for matrix in network.weights))
        self._optimisers = [Adam(matrix) for matrix in self._weights]
        self._trained_on = 0  # positions in the buffer, when it last trained
        self.average = network.weights

    def train(self, buffer: ReplayBuffer, games: int) -> Losses | None:
        """Take as many steps as the buffer's new positions have earned. `games` is the network's count."""
        settings, new = self._settings, buffer.added - self._trained_on
        if not new:
            return None
        self._trained_on = buffer.added
        draws, rate, losses = round(new * settings.uses_a_position), settings.learning_rate(games), []
        steps = -(-draws // settings.batch_size)
        for _ in range(steps):
            examples = buffer.sample(draws // steps, self._random)
            loss, gradients = self._backpropagation.gradients(self._weights, examples)
            losses.append(loss)
            for optimiser, gradient in zip(self._optimisers, gradients, strict=True):
                optimiser.step(gradient, rate)
        for optimiser in self._optimisers:
            optimiser.shrink((1 - rate * settings.weight_decay) ** steps)
        self._update_average(games)
        return Losses(*np.mean(losses, axis=0).tolist())

    def _update_average(self, games: int) -> None:
        """Each step is noisy, so the network that plays is an average over the last few rounds."""
        share = min(1, self._settings.games_a_round / max(1, self._settings.averaged_share * games))
        pairs = zip(self.average, self._weights, strict=True)
        self.average = Weights(*(old + share * (new - old) for old, new in pairs))
