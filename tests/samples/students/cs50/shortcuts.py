"""Wins or blocks at once if it can. Otherwise each move gets a fresh window."""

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


def completes_line(board, mark):
    for r, c in actions(board):
        trial = [row[:] for row in board]
        trial[r][c] = mark
        if winner(trial) == mark:
            return r, c
    return None


def search(board, depth, alpha, beta, is_max):
    if terminal(board):
        return utility(board) * (10 - depth)
    best = -math.inf if is_max else math.inf
    for action in actions(board):
        score = search(result(board, action), depth + 1, alpha, beta, not is_max)
        if is_max:
            best = max(best, score)
            alpha = max(alpha, score)
        else:
            best = min(best, score)
            beta = min(beta, score)
        if beta <= alpha:
            break
    return best


def minimax(board):
    me = player(board)
    other = O if me == X else X
    urgent = completes_line(board, me) or completes_line(board, other)
    if urgent:
        return urgent
    scored = [(search(result(board, a), 0, -math.inf, math.inf, me == O), a) for a in actions(board)]
    return max(scored)[1] if me == X else min(scored)[1]
