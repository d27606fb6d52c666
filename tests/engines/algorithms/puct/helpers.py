import numpy as np

from engines.algorithms.puct.network import Network, Weights, weight_shapes
from engines.algorithms.puct.runner import PuctSearch
from engines.catalog import player_named
from engines.runtime.kernels import plain_kernel


def random_network(game, seed):
    """Unlike an untrained one, it has strong and arbitrary opinions."""
    random = np.random.default_rng(seed)
    matrices = (random.normal(0, 0.2, shape).astype(np.float32) for shape in weight_shapes(game))
    return Network(game, Weights(*matrices))


def searched_with(network, position, options, kernels=plain_kernel):
    search = PuctSearch(position, player_named(f"puct:{options}", position.game), 1, kernels)
    search.network = network
    search.run()
    return search
