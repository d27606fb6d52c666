"""The network's search as a player: its name and options."""

from dataclasses import replace

from engines.algorithms.base import Algorithm, lazy_import
from engines.algorithms.mcts import algorithm as mcts
from engines.algorithms.options import TIME, Checksum, NetworkFile
from engines.algorithms.puct.locations import UNTRAINED, is_own_network

RUNNER = "engines.algorithms.puct.runner"

TRIALS = replace(mcts.TRIALS, help="How many positions the network evaluates for each move.", default=600)
EXPLORATION = replace(
    mcts.EXPLORATION,
    help="Higher follows the priors for longer; lower goes by the results sooner.",
    default=1.0,
)
NETWORK = NetworkFile(
    "network",
    "Network",
    "The one that is shipped, an untrained one (none), or a file that you trained.",
    is_trusted=is_own_network,
    named=(("Shipped", ""), ("Untrained", UNTRAINED)),
)
CHECKSUM = Checksum(
    "checksum", "Checksum", "Refuse a network with any other checksum. Leave it empty to accept any."
)

PUCT = Algorithm(
    "puct",
    "PUCT",
    "Searches like MCTS, guided by a network that learned by self-play.",
    lazy_import(RUNNER, "PuctSearch"),
    lambda _game: [TRIALS, replace(TIME, replaces=TRIALS.name), EXPLORATION, mcts.SOLVER, NETWORK, CHECKSUM],
    mcts.budget_summary,
    lazy_import(RUNNER, "PuctSearch.source"),
    fits=lambda game: game.network_rules is not None,
    unfit_reason="which has no network",
    only_move_search=lazy_import(mcts.RUNNER, "ForcedMove"),
    count_option=TRIALS.name,
)
