"""A player for any game, which looks just one reply ahead.

plyscope simulate connect4 -p examples/heuristic_player.py -p random -n 100 --quiet
"""

import random

from engines import CHANCE, DRAW, Player

WIN = 2  # more than any evaluation


class Heuristic(Player):
    """Wins if it can, avoids handing over a win, and otherwise trusts the game's evaluation."""

    def choose(self, game, state):
        me = game.to_move(state)
        worths = [(self.worth(game, game.play(state, move), me), move) for move in game.moves(state)]
        best = max(worth for worth, _ in worths)
        return random.choice([move for worth, move in worths if worth == best])

    def worth(self, game, state, me):
        winner = game.winner(state)
        if winner is not None:
            return 0 if winner == DRAW else WIN if winner == me else -WIN
        mover = game.to_move(state)
        if mover != CHANCE and any(game.winner(game.play(state, m)) == mover for m in game.moves(state)):
            return WIN - 0.5 if mover == me else 0.5 - WIN
        return game.evaluate(state) if me == 0 else -game.evaluate(state)
