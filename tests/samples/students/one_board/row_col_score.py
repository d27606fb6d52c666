"""The players are +1 and -1, and the search returns [row, column, score]."""

from math import inf

HUMAN = -1
COMP = +1
board = [[0, 0, 0], [0, 0, 0], [0, 0, 0]]


def wins(state, who):
    sums = [sum(row) for row in state] + [sum(column) for column in zip(*state, strict=True)]
    sums += [state[0][0] + state[1][1] + state[2][2], state[2][0] + state[1][1] + state[0][2]]
    return 3 * who in sums


def empty_cells(state):
    return [[x, y] for x in range(3) for y in range(3) if state[x][y] == 0]


def minimax(state, depth, who):
    if depth == 0 or wins(state, HUMAN) or wins(state, COMP):
        return [-1, -1, 1 if wins(state, COMP) else -1 if wins(state, HUMAN) else 0]
    best = [-1, -1, -inf * who]
    for x, y in empty_cells(state):
        state[x][y] = who
        score = minimax(state, depth - 1, -who)
        state[x][y] = 0
        if score[2] * who > best[2] * who:
            best = [x, y, score[2]]
    return best


def ai_turn():
    move = minimax(board, len(empty_cells(board)), COMP)
    board[move[0]][move[1]] = COMP


if __name__ == "__main__":
    while empty_cells(board) and not wins(board, COMP):
        ai_turn()
        if empty_cells(board):
            row, column = divmod(int(input("1..9: ")) - 1, 3)
            board[row][column] = HUMAN
