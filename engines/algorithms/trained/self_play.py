"""One game of training: both sides move at random, from the start to the end."""

from engines import rules
from engines.algorithms.mcts.trial import PLIES_NOTED, Trial, play, return_to_root
from engines.rules import ONGOING
from engines.structs import Ints, Struct, column


class SelfPlay(Struct):
    trial: Trial
    sides: Ints = column("q", PLIES_NOTED)  # who made each move


def play_at_random(memory: SelfPlay) -> int:
    """Gives the winner, or DRAW; or ONGOING if the game is too long to note."""
    trial = memory.trial
    return_to_root(trial)
    while trial.winner == ONGOING and trial.plies < PLIES_NOTED:
        memory.sides[trial.plies] = rules.to_move(trial.state[0])
        play(trial, rules.random_move(trial.state[0], trial.moves[0], trial.generator))
    return trial.winner
