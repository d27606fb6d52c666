"""What the latest MCTS trials did, so that the explorer can take them back. The search never reads it."""

from engines import rules
from engines.algorithms.mcts.trial import Trial
from engines.structs import Floats, Ints, Struct, column

TRIALS_KEPT = 4096
GRAIN = 2**22  # a billion multiples of 1 / GRAIN add up with no rounding, so each can be taken off again


class Journal(Struct):
    """A ring: the trial that follows n others has entry n % TRIALS_KEPT."""

    root_move: Ints = column("i", TRIALS_KEPT)  # the first node below the root on its route
    leaf: Ints = column("i", TRIALS_KEPT)  # and the last
    result: Floats = column("d", TRIALS_KEPT)
    winner: Ints = column("b", TRIALS_KEPT)
    generator: Ints = column("q", TRIALS_KEPT)  # as the trial left it
    dice: Ints = column("q", 4 * TRIALS_KEPT)  # likewise, in four words


def note_trial(journal: Journal, earlier_trials: int, trial: Trial, result: float) -> None:
    entry = earlier_trials % TRIALS_KEPT
    journal.root_move[entry], journal.leaf[entry] = trial.route[1], trial.route[trial.depth]
    journal.result[entry], journal.winner[entry] = result, trial.winner
    journal.generator[entry] = trial.generator.state
    if rules.HAS_DICE:
        journal.dice[4 * entry], journal.dice[4 * entry + 1] = trial.dice.high_0, trial.dice.low_0
        journal.dice[4 * entry + 2], journal.dice[4 * entry + 3] = trial.dice.high_1, trial.dice.low_1


def rounded(share: float) -> float:
    return int(share * GRAIN + 0.5) / GRAIN
