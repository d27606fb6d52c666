"""The board is a dictionary from 1 to 9, and the computer's move is made on it."""

board = {1: " ", 2: " ", 3: " ", 4: " ", 5: " ", 6: " ", 7: " ", 8: " ", 9: " "}
human = "O"
bot = "X"


def mark_won(mark):
    for a, b, c in ((1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7)):
        if board[a] == board[b] == board[c] == mark:
            return True
    return False


def comp_move():
    best_score = -800
    best_key = 0
    for key in board:
        if board[key] == " ":
            board[key] = bot
            score = minimax(board, False)
            board[key] = " "
            if score > best_score:
                best_score = score
                best_key = key
    board[best_key] = bot


def minimax(board, bots_turn):
    if mark_won(bot):
        return 1
    if mark_won(human):
        return -1
    if " " not in board.values():
        return 0
    scores = []
    for key in board:
        if board[key] == " ":
            board[key] = bot if bots_turn else human
            scores.append(minimax(board, not bots_turn))
            board[key] = " "
    return max(scores) if bots_turn else min(scores)


while not mark_won(bot):
    comp_move()
    print(board)
    board[int(input("Position for O: "))] = human
