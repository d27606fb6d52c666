"""A plug-in player that searches with the game that it is given."""

from engines import DRAW, Player


class AlphaBeta(Player):
    def choose(self, game, state):
        me = game.to_move(state)
        best, alpha = None, -2
        for move in game.moves(state):
            value = self.value(game, game.play(state, move), me, 3, alpha, 2)
            if value > alpha:
                best, alpha = move, value
        return best

    def value(self, game, state, me, depth, alpha, beta):
        winner = game.winner(state)
        if winner is not None:
            return 0 if winner == DRAW else 1 if winner == me else -1
        if depth == 0:
            return 0
        mine = game.to_move(state) == me
        for move in game.moves(state):
            value = self.value(game, game.play(state, move), me, depth - 1, alpha, beta)
            if mine:
                alpha = max(alpha, value)
            else:
                beta = min(beta, value)
            if alpha >= beta:
                break
        return alpha if mine else beta
