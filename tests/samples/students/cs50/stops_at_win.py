"""Leaves the loop at a win, and opens without a search."""

import copy
import random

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


def minimax(board):
    if terminal(board):
        return None
    if board == initial_state():
        return random.choice([(0, 0), (0, 2), (2, 0), (2, 2)])
    if len(actions(board)) == 1:
        return actions(board).pop()
    if player(board) == X:
        return best_for_x(board)[0]
    return best_for_o(board)[0]


def best_for_x(board):
    if terminal(board):
        return None, utility(board)
    top = float("-inf")
    move = None
    for action in actions(board):
        aux = best_for_o(result(board, action))[1]
        if aux > top:
            top = aux
            move = action
            if top == 1:
                return move, top
    return move, top


def best_for_o(board):
    if terminal(board):
        return None, utility(board)
    bottom = float("inf")
    move = None
    for action in actions(board):
        aux = best_for_x(result(board, action))[1]
        if aux < bottom:
            bottom = aux
            move = action
            if bottom == -1:
                return move, bottom
    return move, bottom
