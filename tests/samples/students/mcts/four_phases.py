"""MCTS in four functions. A node's total is for the player to move there, so its parent negates it."""

import random
from math import log, sqrt

C = 1.4


def empty_board():
    return [["-"] * 3 for _ in range(3)]


def turn(board):
    return "X" if sum(row.count("-") for row in board) % 2 else "O"


def who_won(board):
    text = "".join(board[0] + board[1] + board[2])
    lines = (text[:3], text[3:6], text[6:], text[::3], text[1::3], text[2::3], text[::4], text[2:7:2])
    return "X" if "XXX" in lines else "O" if "OOO" in lines else None


def legal_moves(board):
    return [] if who_won(board) else [(r, c) for r in range(3) for c in range(3) if board[r][c] == "-"]


def apply_move(board, move):
    new = [row[:] for row in board]
    new[move[0]][move[1]] = turn(board)
    return new


class TreeNode:
    def __init__(self, board, parent=None):
        self.board = board
        self.parent = parent
        self.children = {}
        self.n = 0
        self.total = 0.0


def score(node):
    if node.n == 0:
        return float("inf")
    return -node.total / node.n + C * sqrt(log(node.parent.n) / node.n)


def select(node):
    while node.children:
        node = max(node.children.values(), key=score)
    return node


def expand(node):
    for move in legal_moves(node.board):
        node.children[move] = TreeNode(apply_move(node.board, move), node)


def simulate(board):
    me = turn(board)
    while legal_moves(board):
        board = apply_move(board, random.choice(legal_moves(board)))
    if who_won(board) is None:
        return 0
    return 1 if who_won(board) == me else -1


def backpropagate(node, reward):
    while node:
        node.n += 1
        node.total += reward
        reward = -reward
        node = node.parent


def mcts(board, simulations=300):
    root = TreeNode(board)
    for _ in range(simulations):
        leaf = select(root)
        expand(leaf)
        backpropagate(leaf, simulate(leaf.board))
    return max(root.children, key=lambda move: root.children[move].n)


if __name__ == "__main__":
    print(mcts(empty_board()))
