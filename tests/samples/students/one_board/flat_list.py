"""Noughts and crosses on one flat list. The computer is O, and scores are always its own."""

WINS = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def check_win(b, mark):
    return any(b[i] == b[j] == b[k] == mark for i, j, k in WINS)


def minimax(b, depth, is_maximizing):
    if check_win(b, "O"):
        return 10 - depth
    if check_win(b, "X"):
        return depth - 10
    if " " not in b:
        return 0
    if is_maximizing:
        best_score = -1000
        for i in range(9):
            if b[i] == " ":
                b[i] = "O"
                score = minimax(b, depth + 1, False)
                b[i] = " "
                best_score = max(score, best_score)
        return best_score
    best_score = 1000
    for i in range(9):
        if b[i] == " ":
            b[i] = "X"
            score = minimax(b, depth + 1, True)
            b[i] = " "
            best_score = min(score, best_score)
    return best_score


def best_move(b):
    best_score, move = -1000, None
    for i in range(9):
        if b[i] == " ":
            b[i] = "O"
            score = minimax(b, 0, False)
            b[i] = " "
            if score > best_score:
                best_score, move = score, i
    return move


board = [" "] * 9
while " " in board and not check_win(board, "O"):
    board[int(input("Your move (1-9): ")) - 1] = "X"
    if " " in board:
        board[best_move(board)] = "O"
    print(board[:3], board[3:6], board[6:], sep="\n")
