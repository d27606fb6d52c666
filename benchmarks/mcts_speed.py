"""MCTS trials a second, with the tree recorded, beside OpenSpiel's C++ MCTSBot.

    pip install open-spiel
    python -m benchmarks.mcts_speed

The two take turns, so that a busy machine slows both, and each is given its median round.
"""

import argparse
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from statistics import median
from time import perf_counter

from engines.catalog import game_named, player_named

TRIALS = 100_000
EXPLORATION = 1.41


@dataclass(frozen=True)
class Contest:
    game: str
    open_spiel_game: str
    target: float


CONTESTS = (Contest("connect4", "connect_four", 15), Contest("tictactoe", "tic_tac_toe", 3))


def plyscope_search(contest: Contest, seed: int) -> None:
    game = game_named(contest.game)
    decision = player_named(f"mcts:trials={TRIALS},c={EXPLORATION}", game).search(game.start(), seed).run()
    if not decision.compiled:
        sys.exit("This benchmark needs Numba.")
    assert decision.trials == TRIALS


def open_spiel_search(contest: Contest, seed: int) -> None:
    pyspiel = import_module("pyspiel")
    game = pyspiel.load_game(contest.open_spiel_game)
    bot = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed),
        uct_c=2 * EXPLORATION,  # its results run from -1 to 1 and ours from 0 to 1: this grows a like tree
        max_simulations=TRIALS,
        max_memory_mb=1000,
        solve=False,
        seed=seed,
        verbose=False,
    )
    root = bot.mcts_search(game.new_initial_state())
    assert root.explore_count == TRIALS


def trials_a_second(search: Callable[[Contest, int], None], contest: Contest, seed: int) -> float:
    started = perf_counter()
    search(contest, seed)
    return TRIALS / (perf_counter() - started)


def meets_target(contest: Contest, rounds: int) -> bool:
    # Compiling and importing are not timed.
    plyscope_search(contest, seed=0)
    open_spiel_search(contest, seed=0)
    ours, theirs = [], []
    for seed in range(1, rounds + 1):
        ours.append(trials_a_second(plyscope_search, contest, seed))
        theirs.append(trials_a_second(open_spiel_search, contest, seed))
    ratio = median(ours) / median(theirs)
    by_round = [our / their for our, their in zip(ours, theirs, strict=True)]
    print(
        f"{contest.game:<10} Plyscope {median(ours):>9,.0f}/s  OpenSpiel {median(theirs):>7,.0f}/s  "
        f"{ratio:.1f}x (rounds {min(by_round):.1f}x to {max(by_round):.1f}x; target {contest.target}x)"
    )
    return ratio >= contest.target


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=11)
    rounds = parser.parse_args().rounds
    met = [meets_target(contest, rounds) for contest in CONTESTS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
