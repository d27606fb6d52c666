"""A game class in the textbook's style. The search takes the state, then the game."""

from collections import namedtuple
from math import inf

GameState = namedtuple("GameState", "to_move, utility, board, moves")


def alpha_beta_search(state, game):
    player = game.to_move(state)

    def max_value(state, alpha, beta):
        if game.terminal_test(state):
            return game.utility(state, player)
        v = -inf
        for a in game.actions(state):
            v = max(v, min_value(game.result(state, a), alpha, beta))
            if v >= beta:
                return v
            alpha = max(alpha, v)
        return v

    def min_value(state, alpha, beta):
        if game.terminal_test(state):
            return game.utility(state, player)
        v = inf
        for a in game.actions(state):
            v = min(v, max_value(game.result(state, a), alpha, beta))
            if v <= alpha:
                return v
            beta = min(beta, v)
        return v

    best_score, best_action = -inf, None
    for a in game.actions(state):
        v = min_value(game.result(state, a), best_score, inf)
        if v > best_score:
            best_score, best_action = v, a
    return best_action


class TicTacToe:
    def __init__(self):
        moves = [(x, y) for x in range(1, 4) for y in range(1, 4)]
        self.initial = GameState(to_move="X", utility=0, board={}, moves=moves)

    def actions(self, state):
        return state.moves

    def result(self, state, move):
        board = {**state.board, move: state.to_move}
        won = self.makes_three(board, move, state.to_move)
        return GameState(
            to_move="O" if state.to_move == "X" else "X",
            utility=(1 if state.to_move == "X" else -1) if won else 0,
            board=board,
            moves=[m for m in state.moves if m != move],
        )

    def makes_three(self, board, move, mark):
        x, y = move
        for dx, dy in ((0, 1), (1, 0), (1, 1), (1, -1)):
            if [board.get((x + i * dx, y + i * dy)) for i in range(-2, 3)].count(mark) == 3:
                return True
        return False

    def utility(self, state, player):
        return state.utility if player == "X" else -state.utility

    def terminal_test(self, state):
        return state.utility != 0 or not state.moves

    def to_move(self, state):
        return state.to_move
