"""Connect Four in the console. The rules are in a neighbouring file, and the computer is Yellow."""

from grid import RED, YELLOW, centre_lead, drop, has_won, new_grid, open_columns

DEPTH = 3


def alphabeta(grid, depth, a, b, computers_turn):
    if has_won(grid, YELLOW):
        return 1000 + depth, -1
    if has_won(grid, RED):
        return -1000 - depth, -1
    if not open_columns(grid):
        return 0, -1
    if depth == 0:
        return centre_lead(grid, YELLOW), -1
    best_column = -1
    best = -99999 if computers_turn else 99999
    for column in open_columns(grid):
        child = [row[:] for row in grid]
        drop(child, column, YELLOW if computers_turn else RED)
        score, _ = alphabeta(child, depth - 1, a, b, not computers_turn)
        if computers_turn and score > best:
            best, best_column = score, column
            a = max(a, best)
        if not computers_turn and score < best:
            best, best_column = score, column
            b = min(b, best)
        if a >= b:
            break
    return best, best_column


def main():
    grid = new_grid()
    while open_columns(grid):
        drop(grid, int(input("Column: ")) - 1, RED)
        if has_won(grid, RED):
            print("You win!")
            return
        score, column = alphabeta(grid, DEPTH, -99999, 99999, True)
        print("I play", column + 1, "with score", score)
        drop(grid, column, YELLOW)
        if has_won(grid, YELLOW):
            print("I win!")
            return


main()
