"""The game that one MCTS trial plays through: down the tree, and then on at random."""

from engines import rules
from engines.algorithms.mcts.xorshift import Xorshift, next_fraction
from engines.model.repetition import History, outcome
from engines.random_numbers import Generator
from engines.rules import CHANCE
from engines.structs import Ints, Rows, Struct, column, rows

MAX_DEPTH = 512
ROLLS_NOTED = 6
PLIES_NOTED = 2**15  # more than any game that has a longest; only dice could go on and on


class Trial(Struct):
    root_state: Rows = rows(1, "state")
    state: Rows = rows(1, "state")
    moves: Rows = rows(1, "moves")
    winner: int
    plies: int
    played: Ints = column("q", PLIES_NOTED)  # its moves and rolls, for the explorer to show
    route: Ints = column("q", MAX_DEPTH + 1)  # the nodes from the root down
    depth: int
    generator: Generator  # for choosing moves
    dice: Xorshift  # the search's own; the match's dice are out of its reach
    rolls: int
    first_rolls: Ints = column("q", ROLLS_NOTED)
    history: History


def return_to_root(trial: Trial) -> None:
    state, root_state = trial.state[0], trial.root_state[0]
    for slot in range(rules.STATE_SIZE):
        state[slot] = root_state[slot]
    trial.depth = trial.plies = trial.rolls = 0
    trial.winner = outcome(trial.history, state, 0)


def play(trial: Trial, move: int) -> None:
    rules.play(trial.state[0], move)
    trial.played[trial.plies & (PLIES_NOTED - 1)] = move
    trial.plies += 1
    trial.winner = outcome(trial.history, trial.state[0], trial.plies)


def dice_decide(trial: Trial) -> bool:
    # HAS_DICE is a constant, so a game without dice is compiled with none of the code for them.
    return rules.HAS_DICE and rules.to_move(trial.state[0]) == CHANCE


def roll(trial: Trial) -> int:
    """Throw the dice, and give the outcome."""
    state, outcomes = trial.state[0], trial.moves[0]
    remaining, rolled = next_fraction(trial.dice), 0
    for index in range(rules.legal_moves(state, outcomes)):
        rolled = outcomes[index]
        remaining -= rules.probability(state, rolled)
        if remaining < 0:
            break
    if trial.rolls < ROLLS_NOTED:
        trial.first_rolls[trial.rolls] = rolled
    trial.rolls += 1
    return rolled
