"""UCT for noughts and crosses. A node's wins are for the player who moved into it."""

import math
import random

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class State:
    def __init__(self):
        self.board = [0] * 9
        self.just_moved = 2

    def clone(self):
        other = State()
        other.board = self.board[:]
        other.just_moved = self.just_moved
        return other

    def do_move(self, move):
        self.just_moved = 3 - self.just_moved
        self.board[move] = self.just_moved

    def winner(self):
        for a, b, c in LINES:
            if self.board[a] != 0 and self.board[a] == self.board[b] == self.board[c]:
                return self.board[a]
        return 0

    def get_moves(self):
        return [] if self.winner() else [i for i in range(9) if self.board[i] == 0]

    def get_result(self, player):
        if self.winner() == 0:
            return 0.5
        return 1.0 if self.winner() == player else 0.0


class Node:
    def __init__(self, state, move=None, parent=None):
        self.move = move
        self.parent = parent
        self.children = []
        self.wins = 0
        self.visits = 0
        self.untried = state.get_moves()
        self.just_moved = state.just_moved

    def select_child(self):
        return max(self.children, key=self.ucb)

    def ucb(self, child):
        return child.wins / child.visits + math.sqrt(2 * math.log(self.visits) / child.visits)


def uct_search(root_state, iterations):
    root = Node(root_state)
    for _ in range(iterations):
        node, state = root, root_state.clone()
        while not node.untried and node.children:
            node = node.select_child()
            state.do_move(node.move)
        if node.untried:
            move = node.untried.pop(random.randrange(len(node.untried)))
            state.do_move(move)
            node.children.append(Node(state, move, node))
            node = node.children[-1]
        while state.get_moves():
            state.do_move(random.choice(state.get_moves()))
        while node is not None:
            node.visits += 1
            node.wins += state.get_result(node.just_moved)
            node = node.parent
    return max(root.children, key=lambda child: child.visits).move


if __name__ == "__main__":
    game = State()
    while game.get_moves():
        game.do_move(uct_search(game, 300))
        print(game.board)
