ROWS, COLS = 6, 7
class State:
    def __init__(self, grid=None, to_play=1):
        self.grid = grid or [[0] * COLS for _ in range(ROWS)]
        self.to_play = to_play
    def get_legal_actions(self): return [c for c in range(COLS) if not self.grid[0][c]]
    def move(self, c):
        g = [r[:] for r in self.grid]
        g[max(r for r in range(ROWS) if not g[r][c])][c] = self.to_play
        return State(g, -self.to_play)
    def result(self):
        g = self.grid
        for r in range(ROWS):
            for c in range(COLS):
                if g[r][c]:
                    for y, x in ((0, 1), (1, 0), (1, 1), (1, -1)):
                        if r + 3 * y < ROWS and 0 <= c + 3 * x < COLS and g[r][c] == g[r+y][c+x] == g[r+2*y][c+2*x] == g[r+3*y][c+3*x]:
                            return g[r][c]
        return None if self.get_legal_actions() else 0
print("Welcome!")
while True:
    input("play> ")
