"""Teaches backgammon's `network` evaluation by self-play, from random weights, and rewrites `network.npz`.

    python -m benchmarks.fitting.train_backgammon [ROUNDS]

This is temporal-difference learning, TD(λ), as in Gerald Tesauro's TD-Gammon. Each round has two parts:

1. The network plays itself. For each position it rolls the dice and finds the play that it likes best.
   The value after that play knows one roll more than the value before, so it is the target for that.
   The values further on in the game have a share in the target too, which falls by λ with each play.
2. Gradient descent moves the network's values toward those targets.

Only the last play of a game has a target that is certain. All else is learned backwards from there.
It takes about 17 minutes of one core. On one machine, the same arguments give the same weights.
"""

import sys
from math import inf

import numpy as np
from numpy.typing import NDArray

from engines.games.backgammon import rules
from engines.games.backgammon.board import BAR, STATE_SIZE, TURN, checkers_on
from engines.games.backgammon.features import network_features
from engines.games.backgammon.network import (
    BIAS,
    CONTACT,
    FIRST_FEATURE,
    INPUTS,
    OUTPUT,
    PER_PLACE,
    RACE,
    ROWS,
    SIDE_INPUTS,
    WEIGHTS,
    checker_input,
    phase_of,
    value_for_next_roller,
)
from engines.games.backgammon.notation import GAME
from engines.random_numbers import Generator, random_below, seed_generator
from engines.rules import ONGOING, MutableState, State
from engines.runtime.kernels import KernelSupplier, Source, load_or_compile
from engines.structs import Floats, Ints, Rows, Struct, column, rows
from engines.vectors import WIDTH

Array = NDArray[np.float32]

ROUNDS, POSITIONS, BATCH = 3_300, 16_384, 1_024  # positions in a round, and in one step of descent
LAMBDA = 0.5  # how much of a target comes from further on in the game
LEARNING_RATE = 0.001  # at first; it falls in a straight line to 0
WEIGHT_DECAY = 0.03  # keeps the weights of rare inputs small
# The network must also judge positions that good play never reaches, such as a beginner's.
RANDOM_PLAY_ODDS = 25  # one play in this many is random
RANDOM_START_ODDS, LONGEST_RANDOM_START = 5, 80  # and one game in five starts with up to 80 random plays
START, NOW, TRIED = 0, 1, 2


class SelfPlay(Struct):
    weights: Floats = column("f", 2 * ROWS * WIDTH)
    # For each position of a round:
    inputs: Floats = column("f", POSITIONS * INPUTS)
    targets: Floats = column("f", POSITIONS)
    phases: Ints = column("i", POSITIONS)
    leads_to_next: Ints = column("i", POSITIONS)
    states: Rows = rows(3, "state")  # START, NOW and TRIED
    moves: Rows = rows(1, "moves")
    generator: Generator
    games: int
    random_plays_left: int


# Part 1: self-play. This is compiled.


def play_round(run: SelfPlay, positions: int) -> None:
    """Fills in the inputs, which must be all 0, and the targets. A game may go on from the last round."""
    state = run.states[NOW]
    for position in range(positions):
        if rules.winner(state) != ONGOING:
            start_game(run)
        write_inputs(state, run.inputs, position * INPUTS)
        run.phases[position] = phase_of(state)
        rules.play(state, rules.random_roll(state, run.generator))
        play, run.targets[position] = best_play(run)
        explores = run.random_plays_left > 0 or random_below(run.generator, RANDOM_PLAY_ODDS) == 0
        if explores:
            play = rules.random_move(state, run.moves[0], run.generator)
        run.random_plays_left -= 1
        rules.play(state, play)
        # What a random play leads to says nothing about the position before it.
        run.leads_to_next[position] = not explores and rules.winner(state) == ONGOING


def blend_targets(run: SelfPlay, positions: int) -> None:
    """The λ-return: each target takes a share of the next one, which is for the other side."""
    for position in reversed(range(positions - 1)):
        if run.leads_to_next[position]:
            run.targets[position] += LAMBDA * (-run.targets[position + 1] - run.targets[position])


def start_game(run: SelfPlay) -> None:
    run.games += 1
    copy_state(run.states[START], run.states[NOW])
    starts_at_random = random_below(run.generator, RANDOM_START_ODDS) == 0
    run.random_plays_left = random_below(run.generator, LONGEST_RANDOM_START) if starts_at_random else 0


def best_play(run: SelfPlay) -> tuple[int, float]:
    """With its value for the side that makes it."""
    moves, tried = run.moves[0], run.states[TRIED]
    best, best_value = 0, -inf
    for index in range(rules.legal_moves(run.states[NOW], moves)):
        copy_state(run.states[NOW], tried)
        rules.play(tried, moves[index])
        value = -value_for_next_roller(run.weights, tried) if rules.winner(tried) == ONGOING else 1.0
        if value > best_value:
            best, best_value = moves[index], value
    return best, best_value


def copy_state(source: State, target: MutableState) -> None:
    for slot in range(STATE_SIZE):
        target[slot] = source[slot]


def write_inputs(state: State, inputs: Floats, first: int) -> None:
    inputs[first + BIAS] = 1.0
    for waiting in range(2):
        side, start = state[TURN] ^ waiting, first + waiting * SIDE_INPUTS
        for place in range(1, BAR + 1):
            count = checkers_on(state, side, place)
            for nth in range(min(count, PER_PLACE)):
                inputs[start + (place - 1) * PER_PLACE + nth] = checker_input(count, nth)
        for index, feature in enumerate(network_features(state, side)):
            inputs[start + FIRST_FEATURE + index] = feature


# Part 2: gradient descent, in NumPy. `inputs` has a row for each position.


def forward(weights: Array, inputs: Array) -> tuple[Array, Array]:
    """Each position's value, and its hidden units before they are squared."""
    clipped = np.clip(inputs @ weights[:INPUTS], 0, 1)
    return np.tanh(clipped**2 @ weights[OUTPUT]), clipped


def gradient(weights: Array, inputs: Array, targets: Array) -> Array:
    """Of the mean cross-entropy between the winning chances that the values and the targets stand for."""
    values, clipped = forward(weights, inputs)
    errors = (values - targets) / len(targets)
    hidden_errors = np.outer(2 * errors, weights[OUTPUT]) * clipped * (clipped < 1)
    return np.vstack([inputs.T @ hidden_errors, errors @ clipped**2])


class Adam:
    """Kingma and Ba's descent, which scales each step by the recent size of the gradient in its direction.

    Inputs often go together: a third checker needs a second. So the directions are not the inputs
    themselves but their principal axes, along which they are uncorrelated. That learns much faster.
    """

    def __init__(self, weights: Array) -> None:
        self.weights, self.steps = weights, 0
        self.mean, self.mean_square = np.zeros_like(weights), np.zeros_like(weights)
        self.axes = np.eye(ROWS, dtype=np.float32)

    def find_axes(self, inputs: Array) -> None:
        self.axes[:INPUTS, :INPUTS] = np.linalg.eigh(inputs.T @ inputs).eigenvectors
        self.steps, self.mean[:], self.mean_square[:] = 0, 0, 0

    def step(self, slope: Array, rate: float) -> None:
        slope = self.axes.T @ slope
        self.steps += 1
        self.mean += 0.1 * (slope - self.mean)
        self.mean_square += max(0.01, 1 / self.steps) * (slope**2 - self.mean_square)
        direction = self.axes @ (self.mean / (np.sqrt(self.mean_square) + 1e-7))
        self.weights -= rate * (direction + WEIGHT_DECAY * self.weights)


def train(
    rounds: int, positions: int = POSITIONS, seed: int = 1, kernels: KernelSupplier = load_or_compile
) -> Array:
    """The weights for RACE and for CONTACT."""
    kernel, random = kernels(Source(play_round, GAME.binding)), np.random.default_rng(seed)
    run = kernel.new(SelfPlay)
    seed_generator(run.generator, seed)
    run.states[START][:] = GAME.start_state
    # These arrays share their memory with the compiled code.
    weights = np.asarray(run.weights).reshape(2, ROWS, WIDTH)
    inputs, targets = np.asarray(run.inputs).reshape(-1, INPUTS), np.asarray(run.targets)
    weights[:] = random.normal(0, 0.05, weights.shape)
    learners = {phase: Adam(weights[phase]) for phase in (RACE, CONTACT)}
    for done in range(rounds):
        inputs[:positions] = 0
        kernel.run(run, positions)
        blend_targets(run, positions)
        for phase, adam in learners.items():
            chosen = random.permutation(np.flatnonzero(np.asarray(run.phases)[:positions] == phase))
            if done in (0, 10, 100):  # by then, the games look much as they will to the end
                adam.find_axes(inputs[chosen])
            for batch in np.array_split(chosen, max(1, len(chosen) // BATCH)):
                slope = gradient(adam.weights, inputs[batch], targets[batch])
                adam.step(slope, LEARNING_RATE * (1 - done / rounds))
        if (done + 1) % 100 == 0:
            print(f"round {done + 1:,} of {rounds:,}: {run.games:,} games", flush=True)
    return weights.copy()


def main(rounds: int = ROUNDS) -> None:
    np.savez_compressed(WEIGHTS.path, version=WEIGHTS.version, weights=train(rounds).astype(np.float16))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
