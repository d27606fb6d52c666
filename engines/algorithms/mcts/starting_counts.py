"""Fills MCTS's tree, before its first trial, with the wins and visits that a game gives it to start from."""

from engines.algorithms.mcts.journal import rounded
from engines.algorithms.mcts.search import MonteCarlo
from engines.algorithms.mcts.tree import ROOT, add_children, children
from engines.model.game import Position
from engines.rules import CHANCE, SECOND


def load_starting_counts(search: MonteCarlo, root: Position) -> None:
    tree, counts_at = search.tree, root.game.binding.look_up("starting_counts")

    def load(node: int, position: Position, mover: int, ply: int) -> bool:
        """`mover` made the last move that was not a roll. Says whether the node has been visited."""
        wins, visits = counts_at(position.state, mover)
        if not visits:
            return False
        # The tree keeps the root's wins for the side to move, and a roll's for the second player.
        kept_for = SECOND if tree.mover[node] == CHANCE else tree.mover[node]
        tree.visits[node], tree.wins[node] = visits, rounded(wins if kept_for == mover else visits - wins)
        tree.mean[node] = tree.wins[node] / visits
        search.deepest = max(search.deepest, ply)
        chooser = mover if position.to_move == CHANCE else position.to_move
        after = [position.after(move) for move in position.moves]
        if any(counts_at(each.state, chooser)[1] for each in after):
            add_children(tree, node, position.to_move, list(position.moves), len(after))
            for child, each in zip(children(tree, node), after, strict=True):
                if load(child, each, chooser, ply + 1):
                    tree.parent[child] = node
                    tree.tried[node] += 1
                    tree.nodes_at_ply[ply + 1] += 1
                    search.nodes += 1
        return True

    load(ROOT, root, 1 - root.to_move, 0)
