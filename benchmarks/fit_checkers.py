"""Suggests weights for the `positional` evaluation of checkers, from its games against itself.

    python -m benchmarks.fit_checkers [GAMES]

A logistic regression predicts each quiet position's λ-return: a blend of the searched values that
followed it and the result. The suggestions are noisy, so round them, and keep them only if they win a match.
"""

import sys
from collections.abc import Iterator
from math import exp
from random import Random
from unittest.mock import patch

import numpy as np

from engines.catalog import player_named
from engines.games.checkers import evaluation
from engines.games.checkers.notation import GAME
from engines.games.checkers.rules import must_respond
from engines.rules import DRAW, FIRST, SECOND, State

NAMES = (
    *("MAN", "KING", "HOME_GUARD", "BRIDGE", "CENTRAL_KING", "EDGE_MAN", "RUNAWAY"),
    *("EARLY_ADVANCE", "LATE_ADVANCE", "SAFE_SQUARE"),
)
PLAYER = player_named("deepening:depth=4", GAME)
RANDOM_PLIES, MOST_PLIES = 6, 120
DECIDED = 450  # a lead at which the game is not played on
SCALE = 110  # the lead that makes a win e times as likely as a loss
LAMBDA = 0.9
NEWTON_STEPS = 8


def examples(seed: int) -> Iterator[tuple[State, float]]:
    """The quiet positions of one game, each with Black's share of the point."""
    luck, position, seen = Random(seed), GAME.start(), []
    for ply in range(MOST_PLIES):
        if position.is_over or (seen and abs(seen[-1][1]) >= DECIDED):
            break
        if ply < RANDOM_PLIES or len(position.moves) == 1:
            position = position.after(luck.choice(position.moves))
            continue
        decision = PLAYER.search(position, seed).run()
        value = decision.score.value if position.to_move == FIRST else -decision.score.value
        seen.append((position.state, max(-DECIDED, min(value, DECIDED))))
        position = position.after(decision.move)
    target = {FIRST: 1.0, SECOND: 0.0, DRAW: 0.5}.get(position.winner)
    for state, value in reversed(seen):
        share = 1 / (1 + exp(-value / SCALE))
        target = share if target is None else LAMBDA * target + (1 - LAMBDA) * share
        if not must_respond(state):
            yield state, target


def values_with(states: list[State], name: str | None) -> np.ndarray:
    """The evaluation with that weight at 1, and the rest of NAMES at 0."""
    with patch.multiple(evaluation, **{each: int(each == name) for each in NAMES}):
        return np.array([evaluation.positional(state) for state in states])


def main(games: int = 400) -> None:
    states, targets = map(list, zip(*(pair for seed in range(games) for pair in examples(seed)), strict=True))
    rest = values_with(states, None)
    counts = np.column_stack([*(values_with(states, name) - rest for name in NAMES), rest / SCALE])
    weights = np.zeros(counts.shape[1])
    for _ in range(NEWTON_STEPS):
        predicted = 1 / (1 + np.exp(-counts @ weights))
        curvature = (counts.T * predicted * (1 - predicted)) @ counts + np.eye(len(weights))
        weights += np.linalg.solve(curvature, counts.T @ (targets - predicted) - weights)
    for name, weight in zip(NAMES, weights * evaluation.MAN / weights[0], strict=False):
        print(f"{name} = {weight:.1f}  # now {getattr(evaluation, name)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
