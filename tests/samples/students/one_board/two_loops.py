"""Alpha-beta over rows and columns. A cut leaves only the inner loop."""

me, opponent = "x", "o"


def moves_left(board):
    return any("_" in row for row in board)


def evaluate(b):
    lines = b + [[b[r][c] for r in range(3)] for c in range(3)]
    lines += [[b[0][0], b[1][1], b[2][2]], [b[0][2], b[1][1], b[2][0]]]
    if [me] * 3 in lines:
        return 10
    if [opponent] * 3 in lines:
        return -10
    return 0


def minimax(board, is_max, alpha, beta):
    score = evaluate(board)
    if score != 0:
        return score
    if not moves_left(board):
        return 0
    best = -1000 if is_max else 1000
    for i in range(3):
        for j in range(3):
            if board[i][j] == "_":
                board[i][j] = me if is_max else opponent
                value = minimax(board, not is_max, alpha, beta)
                board[i][j] = "_"
                if is_max:
                    best = max(best, value)
                    alpha = max(alpha, best)
                else:
                    best = min(best, value)
                    beta = min(beta, best)
                if beta <= alpha:
                    break
    return best


def find_best_move(board):
    best_val = -1000
    best_move = (-1, -1)
    for i in range(3):
        for j in range(3):
            if board[i][j] == "_":
                board[i][j] = me
                move_val = minimax(board, False, -1000, 1000)
                board[i][j] = "_"
                if move_val > best_val:
                    best_move = (i, j)
                    best_val = move_val
    print("The value of the best move is", best_val)
    return best_move


board = [["x", "o", "x"], ["o", "o", "x"], ["_", "_", "_"]]
print(find_best_move(board))
