EMPTY = "⚪"
def make_grid(rows, cols): return [[EMPTY] * cols for _ in range(rows)]
class Player:
    def __init__(self, checker, lookahead):
        self.checker, self.lookahead = checker, lookahead
        self.other = "🔴" if checker == "🟡" else "🟡"
    def wins(self, g, p):
        return any(all(0 <= r + i * y < 6 and 0 <= c + i * x < 7 and g[r + i * y][c + i * x] == p for i in range(4))
                   for r in range(6) for c in range(7) for y, x in ((0, 1), (1, 0), (1, 1), (1, -1)) if g[r][c] == p)
    def scores_for(self, g):
        scores = [-1] * 7
        for c in range(7):
            if g[0][c] == EMPTY:
                if self.wins(g, self.other): scores[c] = 0
                elif self.lookahead == 0: scores[c] = 50
                else:
                    r = max(r for r in range(6) if g[r][c] == EMPTY)
                    g[r][c] = self.checker
                    scores[c] = min(100, 100 - max(Player(self.other, self.lookahead - 1).scores_for(g)))
                    g[r][c] = EMPTY
        return scores
    def next_move(self, g):
        s = self.scores_for(g)
        return s.index(max(s))
def main():
    g = make_grid(6, 7)
    ai = Player("🟡", 3)
    input()
    print(ai.next_move(g))
