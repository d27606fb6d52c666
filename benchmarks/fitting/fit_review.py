"""Fits the curve that turns a search's score into an expected result, for the review's grades.

    python -m benchmarks.fitting.fit_review [GAME ...]

The program plays itself, with a random move now and then so that every size of lead comes up. Each score is
paired with how its game ended. Copy the slopes that it prints to the evaluations in each game's `terms.py`.
"""

import sys
from itertools import pairwise
from random import Random

import numpy as np
from numpy.typing import NDArray

from engines.algorithms.base import Player
from engines.catalog import game_named, player_named
from engines.rules import CHANCE, DRAW, ONGOING

# The depth of the search, and the number of games.
PLANS = {"connect4": (5, 500), "checkers": (5, 240), "chess": (3, 200)}
RANDOM_OPENING, RANDOM_SHARE = 4, 0.05  # plies, and the share of later moves
LONGEST_GAME = 300  # plies; a longer game is left out
RESAMPLES = 200
SLOPES = np.arange(0.02, 4, 0.01)
BANDS = (0.5, 0.6, 0.7, 0.8, 0.9, 1.0)

Samples = NDArray[np.float64]  # a row for each position: the mover's lead, and the mover's result from 0 to 1


def play(player: Player, seed: int) -> Samples:
    random, position = Random(seed), player.game.start()
    leads: list[tuple[int, float]] = []
    for ply in range(LONGEST_GAME):
        while position.to_move == CHANCE and not position.is_over:
            odds = [position.probability(roll) for roll in position.moves]
            position = position.after(random.choices(position.moves, odds)[0])
        if position.is_over:
            break
        if ply < RANDOM_OPENING or len(position.moves) == 1:
            position = position.after(random.choice(position.moves))
            continue
        search = player.search(position, seed)
        search.keeps_trends = False
        decision = search.run()
        if decision.score and decision.score.estimated and not decision.score.proven:
            leads.append((position.to_move, player.evaluation.unbounded(decision.score.value)))
        is_random = random.random() < RANDOM_SHARE
        position = position.after(random.choice(position.moves) if is_random else decision.move)
    winner = position.winner
    rows = [(lead, 0.5 if winner == DRAW else winner == side) for side, lead in leads if winner != ONGOING]
    return np.array(rows, dtype=float).reshape(-1, 2)


def expected(slope: float, leads: Samples) -> Samples:
    return np.asarray((1 + np.tanh(slope * leads)) / 2)


def report(name: str) -> None:
    depth, count = PLANS[name]
    player = player_named(f"deepening:depth={depth},table=off", game_named(name)).with_setting("time", None)
    games = [samples for seed in range(count) if len(samples := play(player, seed))]
    # Squared errors, for each game and slope. A game's positions share one result, so games are resampled.
    errors = np.array(
        [[np.sum((expected(k, each[:, 0]) - each[:, 1]) ** 2) for k in SLOPES] for each in games]
    )
    draws = np.random.default_rng(0).integers(len(games), size=(RESAMPLES, len(games)))
    low, high = np.percentile([SLOPES[errors[each].sum(axis=0).argmin()] for each in draws], [2.5, 97.5])
    slope, (leads, results) = SLOPES[errors.sum(axis=0).argmin()], np.concatenate(games).T
    print(f"{name}, {player.evaluation.name}: slope {slope:.2f} (95%: {low:.2f} to {high:.2f})", end="")
    print(f" from {len(leads):,} positions of {len(games)} games")
    predicted, results = expected(slope, np.abs(leads)), np.where(leads < 0, 1 - results, results)
    for start, end in pairwise(BANDS):
        if (inside := (start <= predicted) & (predicted <= end)).any():
            print(
                f"  expected {predicted[inside].mean():.0%}, scored {results[inside].mean():.0%}", flush=True
            )


if __name__ == "__main__":
    for each in sys.argv[1:] or PLANS:
        report(each)
