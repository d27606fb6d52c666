"""A search's whole tree as plain data, to compare between runs and between processes.

`python -m tests.engines.fingerprint GAME PLAYER...` prints what `fingerprints` returns.
"""

import json
import sys
from dataclasses import fields
from hashlib import sha256

from engines.catalog import game_named, player_named
from engines.inspection.snapshot import Unfolding
from engines.runtime.kernels import best_kernel


class Everything(Unfolding):
    def is_open(self, path, leads):
        return True


def outline(root, ignoring=()):
    """Every fact about every open node."""
    left_out = {"position", "children", "score", "best_score", "window", "window_now", "tally", *ignoring}
    names = [field.name for field in fields(root) if field.name not in left_out]
    return [
        (
            {name: getattr(node, name) for name in names},
            node.score and (node.score.value + 0.0, node.score.bound, node.score.estimated),
            node.tally
            and (node.tally.wins, node.tally.visits, node.tally.proof and node.tally.proof.value + 0.0),
            node.window and [limit.value + 0.0 for limit in node.window],  # adding 0 turns -0.0 into 0.0
        )
        for node in root.walk()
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
