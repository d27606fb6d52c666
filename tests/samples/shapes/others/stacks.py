class Connect4:
    def __init__(self):
        self.columns = [[] for _ in range(7)]
        self.moves = 0
    def legal(self): return [c for c in (3, 2, 4, 1, 5, 0, 6) if len(self.columns[c]) < 6]
    def push(self, c):
        self.columns[c].append('RY'[self.moves % 2]); self.moves += 1
    def pop(self, c):
        self.columns[c].pop(); self.moves -= 1
    def at(self, c, r): return self.columns[c][r] if 0 <= c < 7 and 0 <= r < len(self.columns[c]) else None
    def won(self):
        return any(self.at(c, r) and all(self.at(c + i * x, r + i * y) == self.at(c, r) for i in (1, 2, 3))
                   for c in range(7) for r in range(6) for x, y in ((1, 0), (0, 1), (1, 1), (1, -1)))
def negamax(game, depth, alpha, beta):
    if game.won(): return -100 - depth, None
    if depth == 0 or not game.legal(): return 0, None
    best = None
    for c in game.legal():
        game.push(c)
        v = -negamax(game, depth - 1, -beta, -alpha)[0]
        game.pop(c)
        if v > alpha: alpha, best = v, c
        if alpha >= beta: break
    return alpha, best
