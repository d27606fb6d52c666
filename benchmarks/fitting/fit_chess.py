"""Fits the weights of chess's `positional` evaluation by self-play, and rewrites `weights.py`.

    python -m benchmarks.fitting.fit_chess [GAMES [FIRST_SEED]]

A logistic regression predicts each quiet position's λ-return: a blend of the searched values that followed
it and the result. Each weight is drawn toward its present value, so that a rare feature is not fitted to
noise. Keep the new weights only if they win a match against the old.
"""

import re
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice
from math import exp
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np

from benchmarks.strength.self_play import play_on, random_opening
from engines.catalog import player_named
from engines.games.chess import rules
from engines.games.chess.evaluation import scores, weights
from engines.games.chess.evaluation.phases import OPENING, phase_of
from engines.games.chess.notation import GAME
from engines.rules import DRAW, FIRST, SECOND, State
from engines.runtime.kernels import best_kernel

PLAYER = player_named("deepening", GAME)
NODES, RANDOM_PLIES, MAX_PLIES = 2000, 8, 200
DECIDED = 900  # a lead at which the game is not played on
SCALE = 200  # the lead that makes a win e times as likely as a loss
LAMBDA = 0.95
SCALES = range(100, 400, 5)
NEWTON_STEPS = 4
DAMPING = 0.02
PAIR = re.compile(r"P\((-?\d+), (-?\d+)\)")

Example = tuple[State, float]  # a quiet position, and White's share of the point


def examples_from_game(seed: int) -> list[Example]:
    luck, seen = Random(seed), []
    start = random_opening(GAME, RANDOM_PLIES + seed % 2, luck)
    for position, line in islice(play_on(start, (PLAYER, PLAYER), NODES, luck), MAX_PLIES):
        value = line.value if position.to_move == FIRST else -line.value
        is_quiet = rules.is_quiet(position.state, line.moves[0]) and not rules.must_respond(position.state)
        seen.append((position.state, max(-DECIDED, min(value, DECIDED)), is_quiet))
        if abs(value) >= DECIDED:
            break
    return list(lambda_returns(seen, position.after(line.moves[0]).winner))


def lambda_returns(seen: list[tuple[State, float, bool]], winner: int) -> Iterator[Example]:
    target = {FIRST: 1.0, SECOND: 0.0, DRAW: 0.5}.get(winner)
    for state, value, is_quiet in reversed(seen):
        share = 1 / (1 + exp(-value / SCALE))
        target = share if target is None else LAMBDA * target + (1 - LAMBDA) * share
        if is_quiet and abs(value) < DECIDED:
            yield state, target


def counts_in(states: list[State], size: int) -> np.ndarray:
    """How much each weight's early part, and then each one's late part, counts in each position.

    The evaluation itself does the counting: it is given a unit vector in place of each weight.
    """
    units, numbers = np.eye(size, dtype=np.int16), count()
    units.flags.writeable = False

    def as_units(value: object) -> object:
        return tuple(map(as_units, value)) if isinstance(value, tuple) else units[next(numbers)]

    table = {name: as_units(value) for name, value in vars(weights).items() if name.isupper() and name != "P"}
    counts = np.zeros((len(states), 2 * size), np.float32)
    with patch.multiple(weights, **table):
        for row, state in zip(counts, states, strict=True):
            (white, black), early = scores.sums_of(state), phase_of(state) / OPENING
            lead = sum(white) - sum(black)
            row[:size], row[size:] = lead * early, lead * (1 - early)
    return counts


def fit(counts: np.ndarray, targets: np.ndarray, present: np.ndarray) -> np.ndarray:
    """Newton's method. It first finds the scale that suits the present weights, so a pawn keeps its worth."""
    values = counts @ present
    scale = min(SCALES, key=lambda each: np.mean((1 / (1 + np.exp(-values / each)) - targets) ** 2))
    fitted = present.copy()
    for _ in range(NEWTON_STEPS):
        predicted = 1 / (1 + np.exp(-(counts @ fitted) / scale))
        curvature = (counts.T * (predicted * (1 - predicted))) @ counts / scale**2
        slope = counts.T @ (targets - predicted) / scale - DAMPING * (fitted - present)
        fitted += np.linalg.solve(curvature + DAMPING * np.eye(len(fitted)), slope)
    return fitted


def refit(examples: list[Example]) -> None:
    """The mating term is not fitted, so the positions where it counts are left out."""
    examples = [each for each in examples if not any(side[-1] for side in scores.scores_of(each[0]))]
    file = Path(weights.__file__)
    text = file.read_text("utf-8")
    present = np.array(PAIR.findall(text), np.float32)
    counts = counts_in([state for state, _ in examples], len(present))
    fitted = fit(counts, np.array([target for _, target in examples], np.float32), present.T.flatten())
    pairs = iter(fitted.reshape(2, -1).T.round().astype(int))
    file.write_text(PAIR.sub(lambda _: "P({}, {})".format(*next(pairs)), text), "utf-8")


def main(games: int = 4000, first_seed: int = 0) -> None:
    best_kernel(PLAYER.source)  # or each process would compile it
    with ProcessPoolExecutor() as pool:
        played = pool.map(examples_from_game, range(first_seed, first_seed + games), chunksize=10)
        refit([example for game in played for example in game])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
