"""A search's whole tree as plain data, to compare between runs and between processes.

`python -m tests.engines.fingerprint GAME PLAYER...` prints what `fingerprints` returns.
"""

import json
import sys
from dataclasses import fields
from hashlib import sha256

from engines.algorithms.depth_first.statistics import stats_of
from engines.algorithms.sampling import tally_at
from engines.catalog import game_named, player_named
from engines.inspection.snapshot import OpenNodes
from engines.runtime.kernels import best_kernel


class Everything(OpenNodes):
    def is_open(self, path, leads):
        return True


def outline(root, ignoring=()):
    """Every fact about every open node."""
    names = [
        field.name for field in fields(root) if field.name not in {"position", "children", "stats", *ignoring}
    ]
    return [
        (
            {name: getattr(node, name) for name in names} | {"cut": stats.cut, "mark": stats.mark},
            stats.score and (stats.score.value + 0.0, stats.score.bound, stats.score.estimated),
            tally and (tally.wins, tally.visits, tally.proof and tally.proof.value + 0.0),
            stats.window and [limit.value + 0.0 for limit in stats.window],  # adding 0 turns -0.0 into 0.0
        )
        for node in root.walk()
        for stats, tally in [(stats_of(node), tally_at(node))]
    ]


def fingerprint(search):
    decision = search.decision
    tally = decision.tally and (decision.tally.wins, decision.tally.visits)
    work = (decision.line, decision.nodes, decision.leaves, decision.depth, decision.trials, tally)
    return sha256(repr((work, outline(search.snapshot(Everything()).root))).encode()).hexdigest()


def fingerprints(game, specs, kernels=best_kernel):
    """For each player, a few moves into the game: whether its search was compiled, and its tree."""
    position = game.start()
    while len(position.lineage()) < 5 or position.to_move < 0 or len(position.moves) < 2:
        position = position.after(position.moves[len(position.moves) // 2])
    searches = [player_named(spec, game).search(position, 5, kernels) for spec in specs]
    return {
        "compiled": [search.run().compiled for search in searches],
        "trees": [fingerprint(search) for search in searches],
    }


if __name__ == "__main__":
    print(json.dumps(fingerprints(game_named(sys.argv[1]), sys.argv[2:])))
