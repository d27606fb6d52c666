"""`python -m tests.contract.checked GAME` runs a game's compiled searches, and prints their trees.

It is run with Numba's bounds checks on, which need a process of their own.
"""

import json
import sys

from engines.catalog import game_named, player_named
from engines.runtime.kernels import best_kernel
from engines.search.deepening import Deepening
from engines.search.path import MAX_PLY
from tests.engines.fingerprint import fingerprint
from tests.engines.helpers import awaits_a_move, random_game, random_positions, searched

MOST_MOVES = {
    "checkers": "B:WK29:BK1,K2,K3,K9,K10,K11,K17,K18,K19,K25,K26,K27",
    "backgammon": "AAAAkVJKpZQAAA 11",
    "chess": "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1",
}


def specs_for(game):
    """Two kernels, since compiling is slow; between them they reach all of a game's compiled code."""
    deepening_eval = player_named("deepening", game).settings["eval"]
    other_eval = next((each.name for each in game.evaluations if each.name != deepening_eval), "none")
    mcts = f"mcts:trials=12,eval={other_eval},cutoff="
    return [f"deepening:depth={4 if game.longest_game else 2}", f"{mcts}1000,solver=on", f"{mcts}3"]


def trees(game, kernels):
    positions = sorted(random_positions(game, 8), key=lambda each: abs(len(each.moves) - 12))[:2]
    assert all(len(position.moves) > 1 for position in positions)
    searches = [searched(position, spec, 1, kernels) for position in positions for spec in specs_for(game)]
    return {
        "compiled": sorted({search.decision.compiled for search in searches}),
        "trees": [fingerprint(search) for search in searches],
    }


def main(game):
    crowded = game.read_position(MOST_MOVES.get(game.name, "start"))
    for position in filter(awaits_a_move, [crowded, *random_game(game, 0)]):
        for spec in specs_for(game):
            searched(position, spec, 1, best_kernel)
    kernel = best_kernel(player_named("deepening", game).source)
    try:
        kernel.run(kernel.new(Deepening), MAX_PLY, 0, 0, 0)
    except IndexError:  # so the checks really are on
        print(json.dumps(trees(game, best_kernel)))


if __name__ == "__main__":
    main(game_named(sys.argv[1]))
