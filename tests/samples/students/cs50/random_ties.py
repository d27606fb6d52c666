"""Picks among equal moves at random. Its cuts are strict, so a tie is a true tie."""

import random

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


def evaluate(board, alpha, beta):
    if terminal(board):
        return utility(board)
    if player(board) == X:
        value = -2
        for action in actions(board):
            value = max(value, evaluate(result(board, action), alpha, beta))
            alpha = max(alpha, value)
            if alpha > beta:
                break
        return value
    value = 2
    for action in actions(board):
        value = min(value, evaluate(result(board, action), alpha, beta))
        beta = min(beta, value)
        if beta < alpha:
            break
    return value


def minimax(board):
    if terminal(board):
        return None
    alpha, beta = -2, 2
    scores = {}
    for action in actions(board):
        scores[action] = evaluate(result(board, action), alpha, beta)
        if player(board) == X:
            alpha = max(alpha, scores[action])
        else:
            beta = min(beta, scores[action])
    best = alpha if player(board) == X else beta
    return random.choice([action for action in scores if scores[action] == best])
