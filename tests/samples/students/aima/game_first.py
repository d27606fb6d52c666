"""The search takes the game, then the state, and returns a value and a move. A state is a string."""

import math


class Noughts:
    initial = "........."

    def to_move(self, state):
        return "X" if state.count(".") % 2 else "O"

    def actions(self, state):
        return [i for i in range(9) if state[i] == "."]

    def result(self, state, action):
        return state[:action] + self.to_move(state) + state[action + 1 :]

    def utility(self, state, player):
        s = state
        lines = (s[:3], s[3:6], s[6:], s[::3], s[1::3], s[2::3], s[::4], s[2:7:2])
        if player * 3 in lines:
            return 1
        return -1 if "XXX" in lines or "OOO" in lines else 0

    def is_terminal(self, state):
        return self.utility(state, "X") != 0 or "." not in state


def minimax_search(game, state):
    player = game.to_move(state)

    def max_value(state):
        if game.is_terminal(state):
            return game.utility(state, player), None
        v, move = -math.inf, None
        for a in game.actions(state):
            v2, _ = min_value(game.result(state, a))
            if v2 > v:
                v, move = v2, a
        return v, move

    def min_value(state):
        if game.is_terminal(state):
            return game.utility(state, player), None
        v, move = math.inf, None
        for a in game.actions(state):
            v2, _ = max_value(game.result(state, a))
            if v2 < v:
                v, move = v2, a
        return v, move

    return max_value(state)


if __name__ == "__main__":
    game = Noughts()
    print(minimax_search(game, game.initial))
