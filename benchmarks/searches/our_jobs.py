"""Plyscope's side of each race: the whole of what the window's worker does for one move."""

from benchmarks.timing import Job
from engines.algorithms.perft import count_sequences
from engines.catalog import game_named, player_named
from engines.model.game import Position
from engines.rules import CHANCE
from engines.runtime.kernels import KernelSupplier, best_kernel

EXPLORATION = 1.41
OPENING_ROLL = "31"


def opening(game_name: str) -> Position:
    """Where the first move is chosen."""
    game = game_named(game_name)
    start = game.start()
    return start.after(game.read_move(start, OPENING_ROLL)) if start.to_move == CHANCE else start


def mcts(game_name: str, trials: int, options: str = "", kernels: KernelSupplier = best_kernel) -> Job:
    position = opening(game_name)
    player = player_named(f"mcts:trials={trials},c={EXPLORATION}{options}", position.game)
    assert player.settings["cutoff"] is None, "a playout must go to the end of the game"

    def job(seed: int) -> int:
        search = player.search(position, seed, kernels)
        assert search.keeps_trends
        return search.run().trials or 0

    return job


def alphabeta(depth: int) -> Job:
    position = opening("connect4")
    player = player_named(f"alphabeta:depth={depth},eval=none", position.game)
    return lambda seed: player.search(position, seed).run().nodes


def perft(depth: int) -> Job:
    position = opening("chess")
    return lambda _seed: count_sequences(position, depth)[0]
