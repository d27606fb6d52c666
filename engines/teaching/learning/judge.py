"""Counts a network's mistakes: moves that turn a win into a draw or a loss, or a draw into a loss.

The solver labelled the positions beforehand (benchmarks/fitting/make_positions.py). Nothing here reaches
training.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from engines.algorithms.puct.network import Network
from engines.algorithms.puct.runner import PuctSearch
from engines.catalog import player_named
from engines.model.game import GameDefinition, Position
from engines.runtime.kernels import KernelSupplier, best_kernel


class Problem(NamedTuple):
    position: Position
    good_moves: frozenset[int]  # those that keep its result


def problems_path(game: GameDefinition) -> Path:
    """On each line: a position, a tab, and its good moves."""
    return Path(__file__).parent / "positions" / f"{game.name}.tsv"


@cache
def problems_for(game: GameDefinition) -> tuple[Problem, ...]:
    """From all stages of the game. In each, some move is a mistake."""
    problems = []
    for line in problems_path(game).read_text(encoding="utf-8").splitlines():
        text, moves = line.split("\t")
        position = game.read_position(text)
        problems.append(
            Problem(position, frozenset(game.read_move(position, move) for move in moves.split()))
        )
    return tuple(problems)


def search_with(network: Network, position: Position, trials: int, kernels: KernelSupplier) -> PuctSearch:
    """A finished search by the `puct` player, with a network that need not be in a file."""
    search = PuctSearch(position, player_named(f"puct:trials={trials}", position.game), 0, kernels)
    search.network, search.keeps_trends = network, False
    search.run()
    return search


def share_of_mistakes(
    network: Network, problems: Sequence[Problem], trials: int, kernels: KernelSupplier = best_kernel
) -> float:
    """With one trial, the move is the network's first guess: the one with the highest prior."""
    moves = (search_with(network, each.position, trials, kernels).finished.move for each in problems)
    return sum(move not in each.good_moves for move, each in zip(moves, problems, strict=True)) / len(
        problems
    )
