"""Perft: count the move sequences of one length. Known counts are the test of a game's rules."""

from time import perf_counter

from engines import rules
from engines.algorithms.depth_first.path import SearchPath, list_moves, step_down
from engines.model.game import Position
from engines.rules import DRAW, ONGOING
from engines.runtime.kernels import KernelSupplier, Source, best_kernel


def perft(path: SearchPath, ply: int, depth: int) -> int:
    """By custom a won game is not continued, but a draw by rule is."""
    if depth == 0:
        return 1
    winner = rules.winner(path.states[ply])
    if winner != ONGOING and winner != DRAW:
        return 0
    total = 0
    for index in range(list_moves(path, ply)):
        step_down(path, ply, index)
        total += perft(path, ply + 1, depth - 1)
    return total


def count_sequences(
    position: Position, depth: int, kernels: KernelSupplier = best_kernel
) -> tuple[int, float]:
    """How many move sequences of exactly this length there are, and the seconds it took to count them."""
    kernel = kernels(Source(perft, position.game.binding))
    path = kernel.new(SearchPath)
    path.states[0][:] = position.state
    started = perf_counter()
    return kernel.run(path, 0, depth), perf_counter() - started
