board = [[' '] * 3 for _ in range(3)]
def over(board):
    for l in board + list(zip(*board)) + [[board[i][i] for i in range(3)], [board[i][2-i] for i in range(3)]]:
        if l[0] == l[1] == l[2] != ' ': return True
    return False
def empties(board):
    return [(r, c) for r in range(3) for c in range(3) if board[r][c] == ' ']
def score_move(board, r, c, mark):
    board[r][c] = mark
    if over(board): score = 1
    elif not empties(board): score = 0
    else: score = -max(score_move(board, y, x, 'X' if mark == 'O' else 'O') for y, x in empties(board))
    board[r][c] = ' '
    return score
def best_move(board, mark):
    return max(empties(board), key=lambda m: score_move(board, m[0], m[1], mark))
