"""Connect Four on one board object, with moves made and taken back."""

WIDTH, HEIGHT = 7, 6


class Board:
    def __init__(self):
        self.cells = [[0] * WIDTH for _ in range(HEIGHT)]
        self.turn = 1

    def legal_moves(self):
        return [x for x in range(WIDTH) if self.cells[0][x] == 0]

    def make_move(self, x):
        y = max(y for y in range(HEIGHT) if self.cells[y][x] == 0)
        self.cells[y][x] = self.turn
        self.turn = -self.turn

    def undo_move(self, x):
        y = min(y for y in range(HEIGHT) if self.cells[y][x] != 0)
        self.cells[y][x] = 0
        self.turn = -self.turn

    def winner(self):
        for y, row in enumerate(self.cells):
            for x, piece in enumerate(row):
                for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1)) if piece else ():
                    n = 1
                    while 0 <= x + n * dx < WIDTH and y + n * dy < HEIGHT:
                        if self.cells[y + n * dy][x + n * dx] != piece:
                            break
                        n += 1
                    if n >= 4:
                        return piece
        return 0

    def evaluate(self):
        return sum(piece * (3 - abs(x - 3)) for row in self.cells for x, piece in enumerate(row)) / 200


def negamax(board, depth, alpha, beta):
    if board.winner():
        return -1.0, None
    if not board.legal_moves():
        return 0.0, None
    if depth == 0:
        return board.turn * board.evaluate(), None
    best, best_move = -2.0, None
    for move in board.legal_moves():
        board.make_move(move)
        value = -negamax(board, depth - 1, -beta, -alpha)[0]
        board.undo_move(move)
        if value > best:
            best, best_move = value, move
        alpha = max(alpha, value)
        if alpha >= beta:
            break
    return best, best_move


if __name__ == "__main__":
    game = Board()
    while game.legal_moves() and not game.winner():
        _, move = negamax(game, 3, -2.0, 2.0)
        game.make_move(move)
        print(game.cells)
