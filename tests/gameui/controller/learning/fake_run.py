"""A `LearningRun` with no process, whose reports come when a test asks for them."""

from dataclasses import replace

import numpy as np

from engines.algorithms.puct.network import predict, untrained_network
from engines.algorithms.puct.network_file import read_network, write_network
from engines.errors import InputError
from engines.teaching.learning.report import Report
from gameui.controller.learning import training

GAMES_A_REPORT, SECONDS_A_REPORT = 128, 4


def random_network(game, seed):
    network = untrained_network(game, seed)
    output = np.random.RandomState(seed).normal(0, 0.3, network.weights.output.shape).astype(np.float32)
    return replace(network, weights=network.weights._replace(output=output))


def write_random_network(game, path, seed=1):
    write_network(random_network(game, seed), path)
    return path


class FakeRun:
    def __init__(self, game, seed, start_from, cores, on_news):
        self.game, self._start_from, self._on_news = game, start_from, on_news
        self.reports = self.playable = ()
        self.error, self.is_paused, self.is_closed = "", False, False
        self._networks = []

    def pause(self):
        self.is_paused = True

    def resume(self):
        self.is_paused = False

    def report(self, times=1):
        for _ in range(times):
            try:
                self._add(self._next_network())
            except InputError as error:
                self.error = str(error)
            self._on_news()

    def _next_network(self):
        if not self._networks:
            return (
                read_network(self.game, self._start_from)
                if self._start_from
                else untrained_network(self.game)
            )
        last, new = self._networks[-1], random_network(self.game, len(self._networks))
        return replace(new, games=last.games + GAMES_A_REPORT, seconds=last.seconds + SECONDS_A_REPORT)

    def _add(self, network):
        number, position, moves = len(self.reports), self.game.start(), []
        while number and not position.is_over:
            moves.append(position.moves[number % len(position.moves)])
            position = position.after(moves[-1])
        priors, value = predict(network, self.game.start())
        mistakes = 0.5 / (1 + network.games / GAMES_A_REPORT)
        figures = network.games, network.seconds, None, None, tuple(moves), 1, priors, value
        self._networks.append(network)
        self.reports = self.playable = (*self.reports, Report(number, *figures, mistakes, 1.5 * mistakes))

    def keep(self, report, path):
        assert not self.is_closed
        write_network(self._networks[report.number], path)
        return path

    def close(self):
        self.is_closed, self.playable = True, ()


def use_fake_runs(monkeypatch):
    monkeypatch.setattr(training, "LearningRun", FakeRun)
