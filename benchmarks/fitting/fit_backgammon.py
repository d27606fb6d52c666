"""Fits the weights of backgammon's `positional` evaluation by self-play, and rewrites `weights.py`.

    python -m benchmarks.fitting.fit_backgammon [ROUNDS [GAMES]]

Each round plays games in which both sides choose the play that the present weights like best. The
weights are then moved to predict each position's λ-return: a blend of the values that followed it
and the result, as in temporal-difference learning.
It starts from the pip count alone, and the same arguments give the same weights.
"""

import re
import sys
from math import inf
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engines.games.backgammon import rules, weights
from engines.games.backgammon.board import STATE_SIZE, TURN
from engines.games.backgammon.evaluation import CONTACT_WEIGHTS, RACE_WEIGHTS, squash
from engines.games.backgammon.features import contact_features, in_contact, race_features
from engines.games.backgammon.notation import GAME
from engines.random_numbers import Generator, random_below, seed_generator
from engines.rules import ONGOING, State
from engines.runtime.kernels import Source, best_kernel
from engines.structs import Floats, Rows, Struct, column, rows

Array = NDArray[np.float64]

# The inputs are the contact features of the side on roll, those of the other side, and the race's.
CONTACT_SIZE, RACE_SIZE = len(CONTACT_WEIGHTS), len(RACE_WEIGHTS)
RACE_START = 2 * CONTACT_SIZE
INPUTS = RACE_START + RACE_SIZE
LEADS = (1, CONTACT_SIZE + 1, RACE_START)
MAX_POSITIONS, LONGEST_GAME = 1_000_000, 2_000
LAMBDA = 0.7
RANDOM_PLAY_ODDS = 30  # one play in this many is random, so that the weights also learn what is bad
DAMPING = 1.0


class SelfPlay(Struct):
    generator: Generator
    positions: int
    states: Rows = rows(3, "state")  # the start, the game, and a play being tried
    moves: Rows = rows(1, "moves")
    weights: Floats = column("d", INPUTS)
    # For each position that followed a play, as the side about to roll sees it.
    inputs: Floats = column("d", MAX_POSITIONS * INPUTS)
    values: Floats = column("d", MAX_POSITIONS)
    explored: Floats = column("d", MAX_POSITIONS)  # 1 if it came from a random play
    returns: Floats = column("d", MAX_POSITIONS)


def measure(run: SelfPlay, state: State) -> float:
    """Write the state's inputs into the next free row, and give its value for the side about to roll."""
    row = run.positions * INPUTS
    for index in range(INPUTS):
        run.inputs[row + index] = 0.0
    for waiting in range(2):
        side, sign = state[TURN] ^ waiting, 1 - 2 * waiting
        if in_contact(state):
            for index, feature in enumerate(contact_features(state, side)):
                run.inputs[row + waiting * CONTACT_SIZE + index] = sign * feature
        else:
            for index, feature in enumerate(race_features(state, side)):
                run.inputs[row + RACE_START + index] += sign * feature
    advantage = 0.0
    for index in range(INPUTS):
        advantage += run.weights[index] * run.inputs[row + index]
    return squash(advantage)


def copy_state(run: SelfPlay, source: int, target: int) -> None:
    for slot in range(STATE_SIZE):
        run.states[target][slot] = run.states[source][slot]


def best_play(run: SelfPlay) -> int:
    moves, trial = run.moves[0], run.states[2]
    best, lowest = 0, inf
    for index in range(rules.legal_moves(run.states[1], moves)):
        copy_state(run, 1, 2)
        rules.play(trial, moves[index])
        value = measure(run, trial) if rules.winner(trial) == ONGOING else -1.0
        if value < lowest:
            best, lowest = moves[index], value
    return best


def play_games(run: SelfPlay, games: int) -> None:
    state = run.states[1]
    run.positions = 0
    for _ in range(games):
        first = run.positions
        if first + LONGEST_GAME > MAX_POSITIONS:
            return
        copy_state(run, 0, 1)
        while run.positions < first + LONGEST_GAME - 1:
            rules.play(state, rules.random_roll(state, run.generator))
            explores = random_below(run.generator, RANDOM_PLAY_ODDS) == 0
            rules.play(
                state, rules.random_move(state, run.moves[0], run.generator) if explores else best_play(run)
            )
            if rules.winner(state) != ONGOING:
                break
            run.values[run.positions], run.explored[run.positions] = measure(run, state), explores
            run.positions += 1
        result = 1.0  # the side that rolled last has won
        for index in range(run.positions - 1, first - 1, -1):
            run.returns[index] = result
            result = -(LAMBDA * result + (1 - LAMBDA) * run.values[index])
            if run.explored[index]:  # what a random play led to says nothing about the position before it
                result = run.values[index - 1]


def refitted(old: Array, inputs: Array, returns: Array) -> Array:
    """Two Gauss-Newton steps towards the least squared error."""
    new = old.copy()
    for _ in range(2):
        advantage = inputs @ new
        shrink = 1 / np.sqrt(1 + advantage**2)
        slopes = inputs * (shrink**3)[:, None]
        errors = returns - advantage * shrink
        new += np.linalg.solve(slopes.T @ slopes + DAMPING * np.eye(INPUTS), slopes.T @ errors)
    return new


def save(fitted: Array) -> None:
    pairs = zip(fitted[:CONTACT_SIZE], fitted[CONTACT_SIZE:RACE_START], strict=True)
    texts = iter(
        [*(f"({a:.3f}, {b:.3f})" for a, b in pairs), *(f"{each:.3f}" for each in fitted[RACE_START:])]
    )
    file = Path(weights.__file__)
    text = re.sub(
        r'(?<=": )[-(\d].*(?=,$)', lambda _: next(texts), file.read_text("utf-8"), flags=re.MULTILINE
    )
    file.write_text(text, "utf-8")


def main(rounds: int = 15, games: int = 4_000) -> None:
    kernel = best_kernel(Source(play_games, GAME.binding))
    run = kernel.new(SelfPlay)
    seed_generator(run.generator, 1)
    run.states[0][:] = GAME.start_state
    history = [np.zeros(INPUTS)]
    history[0][list(LEADS)] = 0.5
    for number in range(1, rounds + 1):
        run.weights[:] = history[-1].tolist()
        kernel.run(run, games)
        inputs = np.asarray(run.inputs).reshape(-1, INPUTS)[: run.positions]
        history.append(refitted(history[-1], inputs, np.asarray(run.returns)[: run.positions]))
        change = np.abs(history[-1] - history[-2]).max()
        print(f"round {number}: {run.positions:,} positions, largest change {change:.3f}", flush=True)
    save(np.mean(history[-max(1, rounds // 3) :], axis=0))  # the mean evens out the luck of single rounds


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
