"""The compiled code that learning needs, so that it can be made ready beforehand."""

from engines.algorithms.puct.learning.first_layer import add_to_gradient, add_to_sums
from engines.algorithms.puct.learning.self_play import play_game
from engines.algorithms.puct.network import network_binding
from engines.algorithms.puct.search import run_puct_trials
from engines.model.game import GameDefinition
from engines.runtime.kernels import Source


def learning_sources(game: GameDefinition) -> list[Source]:
    functions = (run_puct_trials, play_game, add_to_sums, add_to_gradient)
    return [Source(function, network_binding(game)) for function in functions]
