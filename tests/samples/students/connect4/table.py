"""Negamax with iterative deepening, and a table that keeps bounds apart from exact values."""

import grid as rules

EXACT, LOWER, UPPER = range(3)
INF = float("inf")
table = {}


def other(disc):
    return rules.RED if disc == rules.YELLOW else rules.YELLOW


def after(grid, column, disc):
    child = [list(row) for row in grid]
    rules.drop(child, column, disc)
    return child


def negamax(grid, disc, depth, alpha, beta):
    key = (str(grid), disc, depth)
    if key in table:
        kind, stored = table[key]
        if kind == EXACT or (kind == LOWER and stored >= beta) or (kind == UPPER and stored <= alpha):
            return stored
    if rules.has_won(grid, other(disc)):
        return -100
    if not rules.open_columns(grid):
        return 0
    if depth == 0:
        return rules.centre_lead(grid, disc)
    first_alpha, best = alpha, -INF
    for column in rules.open_columns(grid):
        best = max(best, -negamax(after(grid, column, disc), other(disc), depth - 1, -beta, -alpha))
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    table[key] = (UPPER if best <= first_alpha else LOWER if best >= beta else EXACT, best)
    return best


def choose_column(grid, disc, max_depth=4):
    choice = None
    for depth in range(max_depth):
        alpha = -INF
        for column in rules.open_columns(grid):
            score = -negamax(after(grid, column, disc), other(disc), depth, -INF, -alpha)
            if score > alpha:
                alpha, choice = score, column
    return choice


if __name__ == "__main__":
    grid, disc = rules.new_grid(), rules.RED
    while rules.open_columns(grid) and not rules.has_won(grid, other(disc)):
        rules.drop(grid, choose_column(grid, disc), disc)
        disc = other(disc)
    print(*grid, sep="\n")
