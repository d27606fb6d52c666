"""Runs perft."""

from time import perf_counter

from engines.algorithms.depth_first.path import SearchPath
from engines.algorithms.perft.search import perft
from engines.model.game import Position
from engines.runtime.kernels import KernelSupplier, Source, best_kernel


def count_sequences(
    position: Position, depth: int, kernels: KernelSupplier = best_kernel
) -> tuple[int, float]:
    """How many move sequences of exactly this length there are, and the seconds it took to count them."""
    kernel = kernels(Source(perft, position.game.binding))
    path = kernel.new(SearchPath)
    path.states[0][:] = position.state
    started = perf_counter()
    return kernel.run(path, 0, depth), perf_counter() - started
