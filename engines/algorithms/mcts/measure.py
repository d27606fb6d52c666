"""Measures a finished MCTS trial by playing it through again. The search itself never pays for this."""

from engines import rules
from engines.algorithms.mcts.trial import Trial, dice_decide


def measure_trial(trial: Trial) -> tuple[int, int, int]:
    """Its plies inside the tree, its plies in all, and the legal moves on the way. Rolls are not plies."""
    state, root_state = trial.state[0], trial.root_state[0]
    for slot in range(rules.STATE_SIZE):
        state[slot] = root_state[slot]
    in_tree = plies = choices = 0
    for index in range(trial.plies):
        if not dice_decide(trial):
            in_tree += index < trial.depth
            plies += 1
            choices += rules.legal_moves(state, trial.moves[0])
        rules.play(state, trial.played[index])
    return in_tree, plies, choices
