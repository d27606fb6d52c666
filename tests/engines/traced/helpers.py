from pathlib import Path

from engines.catalog import game_named
from engines.traced.process import FileProcess
from engines.traced.source import FileSpec

SHAPES = Path(__file__).parents[2] / "samples" / "shapes"
TICTACTOE = game_named("tictactoe")

# The textbook's alpha-beta. It scores a win as our own does: the sooner the better.
ALPHA_BETA = """\
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
board = [" "] * 9

def alphabeta(board, ply, alpha, beta, maximising):
    if any(board[a] == board[b] == board[c] != " " for a, b, c in LINES):
        return (ply - 10 if maximising else 10 - ply), None
    if " " not in board:
        return 0, None
    best, best_move = (-99 if maximising else 99), None
    for cell in range(9):
        if board[cell] == " ":
            board[cell] = "O" if maximising else "X"
            value, _ = alphabeta(board, ply + 1, alpha, beta, not maximising)
            board[cell] = " "
            if value > best if maximising else value < best:
                best, best_move = value, cell
            alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
            if alpha >= beta:
                break
    return best, best_move

while True:
    board[int(input("Your move: "))] = "X"
    board[alphabeta(board, 0, -99, 99, True)[1]] = "O"
"""


def written(folder, source=ALPHA_BETA, name="mine.py"):
    (folder / name).write_text(source, encoding="utf-8")
    return folder / name


def process_for(path, game=None):
    return FileProcess(FileSpec.read(str(path)), game)
