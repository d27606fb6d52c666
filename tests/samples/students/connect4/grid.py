"""The board that console.py and table.py play on. Row 0 is the top."""

ROWS, COLS = 6, 7
RED, YELLOW, BLANK = "R", "Y", "."
FOURS = [
    [(r + i * dr, c + i * dc) for i in range(4)]
    for r in range(ROWS)
    for c in range(COLS)
    for dr, dc in ((0, 1), (1, 0), (1, 1), (1, -1))
    if r + 3 * dr < ROWS and 0 <= c + 3 * dc < COLS
]


def new_grid():
    return [[BLANK] * COLS for _ in range(ROWS)]


def open_columns(grid):
    return [c for c in (3, 2, 4, 1, 5, 0, 6) if grid[0][c] == BLANK]


def drop(grid, column, disc):
    for r in reversed(range(ROWS)):
        if grid[r][column] == BLANK:
            grid[r][column] = disc
            return


def has_won(grid, disc):
    for (a, b), (c, d), (e, f), (g, h) in FOURS:
        if grid[a][b] == disc and grid[c][d] == disc and grid[e][f] == disc and grid[g][h] == disc:
            return True
    return False


def centre_lead(grid, disc):
    return sum((1 if row[3] == disc else -1) for row in grid if row[3] != BLANK)
