"""Alpha-beta, with the helpers inside minimax."""

from math import inf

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


def minimax(board):
    def maximise(state, alpha, beta):
        if terminal(state):
            return utility(state), None
        highest, choice = -inf, None
        for action in actions(state):
            score, _ = minimise(result(state, action), alpha, beta)
            if score > highest:
                highest, choice = score, action
            alpha = max(alpha, highest)
            if highest >= beta:
                break
        return highest, choice

    def minimise(state, alpha, beta):
        if terminal(state):
            return utility(state), None
        lowest, choice = inf, None
        for action in actions(state):
            score, _ = maximise(result(state, action), alpha, beta)
            if score < lowest:
                lowest, choice = score, action
            beta = min(beta, lowest)
            if lowest <= alpha:
                break
        return lowest, choice

    if player(board) == X:
        return maximise(board, -inf, inf)[1]
    return minimise(board, -inf, inf)[1]
