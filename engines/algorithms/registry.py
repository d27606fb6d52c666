"""Every algorithm that can be named as a player, in the order that menus list them."""

import re

from engines.algorithms.base import Algorithm
from engines.algorithms.depth_first.algorithm import ALPHABETA, MINIMAX, NEGAMAX
from engines.algorithms.depth_first.deepening.algorithm import DEEPENING
from engines.algorithms.direct import HUMAN, PERFECT, RANDOM
from engines.algorithms.expectimax.algorithm import EXPECTIMAX
from engines.algorithms.maxn.algorithm import MAXN
from engines.algorithms.mcts.algorithm import MCTS
from engines.algorithms.puct.algorithm import PUCT
from engines.algorithms.solver.algorithm import SOLVER
from engines.algorithms.trained.algorithm import TRAINED

BUILT_IN = (
    HUMAN,
    RANDOM,
    PERFECT,
    MINIMAX,
    NEGAMAX,
    ALPHABETA,
    DEEPENING,
    EXPECTIMAX,
    MAXN,
    MCTS,
    PUCT,
    SOLVER,
    TRAINED,
)

_by_name = {algorithm.name: algorithm for algorithm in BUILT_IN}


def all_algorithms() -> list[Algorithm]:
    return list(_by_name.values())


def algorithm_named(name: str) -> Algorithm | None:
    return _by_name.get(name)


def register(algorithm: Algorithm) -> None:
    """Add an algorithm from outside the package. Only this process will know of it."""
    if not re.fullmatch(r"[a-z][a-z0-9]*", algorithm.name):
        raise ValueError(f"an algorithm's name is lower-case letters and digits, not {algorithm.name!r}")
    if algorithm.name in _by_name:
        raise ValueError(f"there is already an algorithm called {algorithm.name}")
    _by_name[algorithm.name] = algorithm


def unregister(algorithm: Algorithm) -> None:
    del _by_name[algorithm.name]
