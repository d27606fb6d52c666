"""The search is a method of the game, and functools remembers its values."""

from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Game:
    def __init__(self):
        self.initial = (0,) * 9

    def to_move(self, state):
        return 1 if state.count(1) == state.count(2) else 2

    def actions(self, state):
        return [i for i, cell in enumerate(state) if not cell]

    def result(self, state, action):
        return (*state[:action], self.to_move(state), *state[action + 1 :])

    def utility(self, state, player):
        for a, b, c in LINES:
            if state[a] and state[a] == state[b] == state[c]:
                return 1 if state[a] == player else 0
        return 0.5

    def terminal_test(self, state):
        return self.utility(state, 1) != 0.5 or all(state)

    def minmax_decision(self, state):
        player = self.to_move(state)

        @cache
        def value(s):
            if self.terminal_test(s):
                return self.utility(s, player)
            best = max if self.to_move(s) == player else min
            return best(value(self.result(s, a)) for a in self.actions(s))

        return max(self.actions(state), key=lambda a: value(self.result(state, a)))
