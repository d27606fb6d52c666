"""Games small enough to check by brute force, each with one thing that tic-tac-toe lacks."""

from engines.model.evaluation import Evaluation
from engines.model.game import GameDefinition
from tests.engines.toys import chase, pig, sticks


class Toy(GameDefinition):
    sides = ("First", "Second")

    def __init__(self, rules):
        self.name = rules.__name__.rpartition(".")[2]
        self.rules = rules
        self.start_state = rules.START
        self.evaluations = (Evaluation("guess", rules.guess, lambda _state: [], half=1),)

    def write_position(self, position):
        return str(position.state)

    def write_move(self, position, move):
        return str(move)

    def _not_needed(self, *_arguments):
        raise NotImplementedError

    parse_position = read_move = show = ending = refusal = _not_needed


DICE, EXTRA_TURNS, REPETITION = TOYS = Toy(pig), Toy(sticks), Toy(chase)
