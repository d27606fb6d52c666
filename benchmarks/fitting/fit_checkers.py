"""Fits the weights of checkers' `positional` evaluation by self-play, and rewrites `weights.py`.

    python -m benchmarks.fitting.fit_checkers [GAMES]

A logistic regression predicts each quiet position's λ-return: a blend of the searched values that
followed it and the result. Keep the new weights only if they win a match against the old.
"""

import re
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from math import exp
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np

from engines.catalog import player_named
from engines.games.checkers import evaluation, weights
from engines.games.checkers.board import numbers_in
from engines.games.checkers.notation import GAME
from engines.games.checkers.rules import KINGS, must_respond, pieces_of
from engines.rules import DRAW, FIRST, SECOND, State
from engines.runtime.kernels import best_kernel

NAMES = (
    *("BRIDGE", "CENTRAL_KING", "ADVANCE", "CLEAR_WAY"),
    *("ONLY_KINGS", "SAFE_SQUARE", "CRAMP", "STUCK_KINGS"),
)
TABLES, SQUARES = ("ON_A_FULL_BOARD", "ON_A_BARE_BOARD"), 28
PLAYER = player_named("deepening:depth=7,table=off", GAME)
RANDOM_PLIES, MAX_PLIES = 5, 130
RANDOM_MOVE_ODDS = 30  # one later move in this many is random too, so that the weights learn what is bad
DECIDED = 450  # a lead at which the game is not played on
SCALE = 110  # the lead that makes a win e times as likely as a loss
LAMBDA = 0.85
NEWTON_STEPS = 8
DAMPING = 5.0

Example = tuple[State, float]  # a quiet position, and Black's share of the point


def examples_from_game(seed: int) -> list[Example]:
    luck, position, seen = Random(seed), GAME.start(), []
    for ply in range(MAX_PLIES):
        if position.is_over or (seen and abs(seen[-1][1]) >= DECIDED):
            break
        move = luck.choice(position.moves)
        if ply >= RANDOM_PLIES and len(position.moves) > 1:
            decision, explores = PLAYER.search(position, seed).run(), luck.randrange(RANDOM_MOVE_ODDS) == 0
            value = decision.score.value if position.to_move == FIRST else -decision.score.value
            seen.append((position.state, max(-DECIDED, min(value, DECIDED)), explores))
            move = move if explores else decision.move
        position = position.after(move)
    return list(lambda_returns(seen, position.winner))


def lambda_returns(seen: list[tuple[State, float, bool]], winner: int) -> Iterator[Example]:
    target = {FIRST: 1.0, SECOND: 0.0, DRAW: 0.5}.get(winner)
    for state, value, explored in reversed(seen):
        share = 1 / (1 + exp(-value / SCALE))
        # What a random move led to says nothing about the position before it.
        target = share if target is None or explored else LAMBDA * target + (1 - LAMBDA) * share
        if not must_respond(state):
            yield state, target


def values_with(states: list[State], name: str | None) -> np.ndarray:
    """The evaluation with that weight at 1, and all the others that are fitted at 0."""
    numbers, tables = {each: int(each == name) for each in NAMES}, dict.fromkeys(TABLES, (0,) * SQUARES)
    with patch.multiple(evaluation, **numbers, **tables):
        return np.array([evaluation.positional(state) for state in states])


def table_counts(state: State) -> np.ndarray:
    """How much each entry of the two tables counts in a position."""
    men = np.zeros(SQUARES)
    for side, sign in ((FIRST, 1), (SECOND, -1)):
        if pieces_of(state, 1 - side) & ~state[KINGS]:
            for number in numbers_in(pieces_of(state, side) & ~state[KINGS]):
                men[number - 1 if side == FIRST else 32 - number] += sign
    full = evaluation.game_phase(state) / evaluation.PHASES
    return np.concatenate([men * full, men * (1 - full)])


def fit(examples: list[Example]) -> list[int]:
    """NAMES and then TABLES, on the scale of the weights that stay as they are."""
    states, targets = map(list, zip(*examples, strict=True))
    fixed = values_with(states, None)
    columns = [values_with(states, name) - fixed for name in NAMES]
    counts = np.column_stack([*columns, np.array([table_counts(state) for state in states]), fixed / SCALE])
    fitted = np.zeros(counts.shape[1])
    for _ in range(NEWTON_STEPS):
        predicted = 1 / (1 + np.exp(-counts @ fitted))
        curvature = (counts.T * predicted * (1 - predicted)) @ counts + DAMPING * np.eye(len(fitted))
        fitted += np.linalg.solve(curvature, counts.T @ (targets - predicted) - DAMPING * fitted)
    return [round(each * SCALE / fitted[-1]) for each in fitted[:-1]]


def save(fitted: list[int]) -> None:
    file, numbers = Path(weights.__file__), iter(fitted)
    text = file.read_text("utf-8")
    for name in NAMES:
        text = re.sub(rf"(?m)^{name} = -?\d+", f"{name} = {next(numbers)}", text)
    text = text[: text.index(TABLES[0])]
    for name in TABLES:
        rows = ("".join(f"{next(numbers):4}," for _ in range(4)) for _ in range(SQUARES // 4))
        text += f"{name} = (\n" + "".join(f"   {row}\n" for row in rows) + ")  # fmt: skip\n"
    file.write_text(text, "utf-8")


def main(games: int = 2000) -> None:
    best_kernel(PLAYER.source)  # or each process would compile it
    with ProcessPoolExecutor() as pool:
        played = pool.map(examples_from_game, range(games), chunksize=10)
        save(fit([example for game in played for example in game]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
