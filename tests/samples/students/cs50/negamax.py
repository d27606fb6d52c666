"""Negamax with a fail-hard window."""

import math

X = "X"
O = "O"
EMPTY = None


def initial_state():
    return [[EMPTY] * 3 for _ in range(3)]


def player(board):
    return X if len(actions(board)) % 2 == 1 else O


def actions(board):
    return [(r, c) for r in range(3) for c in range(3) if board[r][c] is EMPTY]


def result(board, action):
    r, c = action
    if board[r][c] is not EMPTY:
        raise ValueError("taken")
    after = [row[:] for row in board]
    after[r][c] = player(board)
    return after


def winner(board):
    lines = [*board, *zip(*board, strict=True)]
    lines.append([board[i][i] for i in range(3)])
    lines.append([board[i][2 - i] for i in range(3)])
    for a, b, c in lines:
        if a is not EMPTY and a == b == c:
            return a
    return None


def terminal(board):
    return winner(board) is not None or not actions(board)


def utility(board):
    return {X: 1, O: -1, None: 0}[winner(board)]


def negamax(board, alpha, beta):
    if terminal(board):
        return utility(board) if player(board) == X else -utility(board)
    for action in actions(board):
        score = -negamax(result(board, action), -beta, -alpha)
        if score >= beta:
            return beta
        alpha = max(alpha, score)
    return alpha


def minimax(board):
    best, best_score = None, -math.inf
    for action in actions(board):
        score = -negamax(result(board, action), -math.inf, -best_score)
        if score > best_score:
            best, best_score = action, score
    return best
