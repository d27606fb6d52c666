"""Searches a child again to store its value, and starts from a finite best."""

import copy

X = "X"
O = "O"
EMPTY = None


def initial_state():
    return [[EMPTY, EMPTY, EMPTY], [EMPTY, EMPTY, EMPTY], [EMPTY, EMPTY, EMPTY]]


def player(board):
    xs = sum(row.count(X) for row in board)
    os = sum(row.count(O) for row in board)
    return O if xs > os else X


def actions(board):
    possible = set()
    for i in range(3):
        for j in range(3):
            if board[i][j] == EMPTY:
                possible.add((i, j))
    return possible


def result(board, action):
    if action not in actions(board):
        raise Exception("Invalid action")
    new_board = copy.deepcopy(board)
    new_board[action[0]][action[1]] = player(board)
    return new_board


def winner(board):
    for mark in (X, O):
        for i in range(3):
            if board[i][0] == board[i][1] == board[i][2] == mark:
                return mark
            if board[0][i] == board[1][i] == board[2][i] == mark:
                return mark
        if board[0][0] == board[1][1] == board[2][2] == mark:
            return mark
        if board[0][2] == board[1][1] == board[2][0] == mark:
            return mark
    return None


def terminal(board):
    if winner(board) is not None:
        return True
    return all(cell is not EMPTY for row in board for cell in row)


def utility(board):
    if winner(board) == X:
        return 1
    if winner(board) == O:
        return -1
    return 0


def high(board):
    if terminal(board):
        return utility(board)
    v = -1
    for a in actions(board):
        if low(result(board, a)) > v:
            v = low(result(board, a))
    return v


def low(board):
    if terminal(board):
        return utility(board)
    v = 1
    for a in actions(board):
        v = min(v, high(result(board, a)))
    return v


def minimax(board):
    if terminal(board):
        return None
    if player(board) == X:
        target = high(board)
        for a in actions(board):
            if low(result(board, a)) == target:
                return a
    target = low(board)
    for a in actions(board):
        if high(result(board, a)) == target:
            return a
    return None
