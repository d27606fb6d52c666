"""Learning by self-play, as AlphaZero does it.

The network plays itself, with a search for each move. A search plays better than the network alone, so the
network is trained to predict it. A better network makes a better search, and so on.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from time import perf_counter
from typing import Any

from engines.algorithms.puct.learning.examples import PlayedGame, ReplayBuffer, play_games
from engines.algorithms.puct.learning.self_play import play_game
from engines.algorithms.puct.learning.settings import Settings
from engines.algorithms.puct.learning.training import Losses, Trainer
from engines.algorithms.puct.network import Network, network_binding
from engines.runtime.kernels import KernelSupplier, Source, best_kernel
from engines.system.background import Task
from engines.system.cores import core_count

GAMES_A_JOB = 4
UNCOMPILED_GAMES_A_ROUND = 4  # or a round would take a minute
SETTINGS = Settings()


@dataclass(frozen=True)
class Round:
    """Where learning stands after one round."""

    network: Network
    losses: Losses | None = None  # None until it has trained
    played: Sequence[PlayedGame] = ()
    is_last: bool = False  # the last round plays no games, and only trains on those of the one before


def learn(
    network: Network,
    seed: int,
    *,
    games: float = inf,
    seconds: float = inf,
    should_stop: Callable[[], bool] = lambda: False,
    cores: int | None = None,
    settings: Settings = SETTINGS,
    kernels: KernelSupplier = best_kernel,
) -> Iterator[Round]:
    """Yields the network as it was given, once all is compiled, and then after each round.

    It ends after so many more `games` or `seconds`; the time between rounds is the caller's, and is not
    counted. The same seed and games give the same weights, on any number of cores.
    """
    kernel = kernels(Source(play_game, network_binding(network.game)))
    if not kernel.compiled:
        settings = replace(settings, games_a_round=min(settings.games_a_round, UNCOMPILED_GAMES_A_ROUND))
    trainer = Trainer(network, seed, settings, kernels)
    buffer = ReplayBuffer(network.game, settings.window_share)
    last_game, last_second = network.games + games, network.seconds + seconds
    yield Round(network)

    is_last = False
    while not is_last:
        started = perf_counter()
        is_last = network.games >= last_game or network.seconds >= last_second or should_stop()
        count = 0 if is_last else int(min(settings.games_a_round, last_game - network.games))
        numbers = range(network.games, network.games + count)

        # The network plays itself while a copy of it trains on the games of earlier rounds.
        train = partial(trainer.train, buffer, network.games)
        self_play = [
            partial(play_games, kernel, network, numbers[start : start + GAMES_A_JOB], seed, settings)
            for start in range(0, count, GAMES_A_JOB)
        ]
        losses, *results = in_parallel([train, *self_play], cores or core_count())

        # The new games join the buffer, and the trained copy takes over.
        played = [game for result in results for game in result]
        for game in played:
            buffer.add(game.examples)
        elapsed = perf_counter() - started
        network = Network(network.game, trainer.average, network.games + count, network.seconds + elapsed)
        yield Round(network, losses, played, is_last)


def in_parallel(jobs: Sequence[Callable[[], Any]], cores: int) -> list[Any]:
    """Their results, in order. Threads are enough, since compiled code and NumPy release Python's lock."""
    results: list[Any] = [None] * len(jobs)
    waiting = list(reversed(range(len(jobs))))

    def next_job() -> int | None:
        with suppress(IndexError):
            return waiting.pop()
        return None

    def work() -> None:
        for number in iter(next_job, None):
            results[number] = jobs[number]()

    helpers = [Task(work, "self-play", expected=BaseException) for _ in range(min(cores, len(jobs)) - 1)]
    try:
        work()
    finally:
        waiting.clear()
        for helper in helpers:
            helper.result()
    return results
