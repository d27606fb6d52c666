"""What the network learns from: self-play games turned into examples, and a buffer of the latest."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from engines.algorithms.puct.learning.self_play import MOST_TRIALS, SelfPlay
from engines.algorithms.puct.learning.settings import Settings
from engines.algorithms.puct.network import Array, Network
from engines.model.game import GameDefinition
from engines.random_numbers import seed_generator
from engines.runtime.kernels import Kernel

BUFFER_POSITIONS = 1_000_000
SMALLEST_WINDOW = 10_000


class Examples(NamedTuple):
    """A row for each position."""

    states: Array
    policies: Array  # each move's share of the search's visits
    values: Array  # the side to move's share of a win


class PlayedGame(NamedTuple):
    moves: tuple[int, ...]
    opening: int  # how many of them were random
    examples: Examples


def play_games(
    kernel: Kernel, network: Network, numbers: range, seed: int, settings: Settings
) -> list[PlayedGame]:
    """Each game depends on the network, the seed and its own number, and not on who plays it."""
    game, memory = network.game, kernel.new(SelfPlay)
    network.lend_to(memory.network, kernel.compiled)
    memory.exploration, memory.use_solver, memory.varied_plies = (
        settings.exploration,
        True,
        settings.varied_plies,
    )
    memory.trials_a_move = min(settings.trials(network.games), MOST_TRIALS)
    played = []
    for number in numbers:
        random = Random(f"{seed} {number}")
        seed_generator(memory.trial.generator, random.getrandbits(62))
        memory.trial.root_state[0][:] = game.start_state
        kernel.run(memory, opening_length(game, random, settings))
        searched = slice(memory.opening_plies, memory.plies)
        examples = Examples(
            np.array(np.asarray(memory.states)[searched]),
            np.array(np.asarray(memory.policies)[searched, : game.rules.MAX_MOVES]),
            np.array(
                value_targets(memory.values[searched], memory.played_best[searched], settings.trace_decay)
            ),
        )
        played.append(PlayedGame(tuple(memory.moves[: memory.plies]), memory.opening_plies, examples))
    return played


def opening_length(game: GameDefinition, random: Random, settings: Settings) -> int:
    """Random openings show the network the positions that good players would never lead it to."""
    assert game.longest_game is not None
    if random.random() < settings.share_from_start:
        return 0
    longest = max(settings.opening_always_allowed, round(settings.longest_opening * game.longest_game))
    return random.randint(1, longest)


def value_targets(values: Sequence[float], played_best: Sequence[int], trace_decay: float) -> list[float]:
    """TD(lambda): each search's value, mixed with how the game went on. The last value is the game's result.

    What follows a move that was played only for variety says nothing of the position before it.
    """
    targets = list(values)
    for ply in reversed(range(len(values) - 1)):
        if played_best[ply]:
            targets[ply] += trace_decay * (1 - targets[ply + 1] - values[ply])
    return targets


class ReplayBuffer:
    """A ring of the latest examples. All its memory is taken at the start."""

    def __init__(self, game: GameDefinition, window_share: float, capacity: int = BUFFER_POSITIONS) -> None:
        self._ring = Examples(
            np.full((capacity, game.rules.STATE_SIZE), 0, np.int64),
            np.full((capacity, game.rules.MAX_MOVES), 0, np.float32),
            np.full(capacity, 0, np.float32),
        )
        self._capacity, self._window_share = capacity, window_share
        self.added = 0

    def add(self, examples: Examples) -> None:
        places = np.arange(self.added, self.added + len(examples.values)) % self._capacity
        for column, new in zip(self._ring, examples, strict=True):
            column[places] = new
        self.added += len(places)

    def sample(self, count: int, random: np.random.Generator) -> Examples:
        """From a window that grows, so that the first games, which were poor, are soon forgotten."""
        window = min(self.added, self._capacity, max(SMALLEST_WINDOW, int(self._window_share * self.added)))
        places = random.integers(self.added - window, self.added, count) % self._capacity
        return Examples(*(column.take(places, axis=0) for column in self._ring))
