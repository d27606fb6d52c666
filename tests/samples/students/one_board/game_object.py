"""A game object and a player object. The search is a method, and returns a dictionary."""

import math


class TicTacToe:
    def __init__(self):
        self.board = [" " for _ in range(9)]

    def available_moves(self):
        return [i for i, spot in enumerate(self.board) if spot == " "]

    def make_move(self, square, letter):
        self.board[square] = letter

    def has_line(self, letter):
        b = self.board
        return [letter] * 3 in (b[:3], b[3:6], b[6:], b[::3], b[1::3], b[2::3], b[::4], b[2:7:2])


class SmartPlayer:
    def __init__(self, letter):
        self.letter = letter

    def get_move(self, game):
        if len(game.available_moves()) == 9:
            return 4
        return self.minimax(game, self.letter)["position"]

    def minimax(self, state, turn):
        other = "O" if turn == "X" else "X"
        free = state.available_moves()
        if state.has_line(other):
            return {"position": None, "score": (len(free) + 1) * (1 if other == self.letter else -1)}
        if not free:
            return {"position": None, "score": 0}
        best = {"position": None, "score": -math.inf if turn == self.letter else math.inf}
        for square in free:
            state.make_move(square, turn)
            simulated = self.minimax(state, other)
            state.board[square] = " "
            simulated["position"] = square
            is_better = (
                simulated["score"] > best["score"]
                if turn == self.letter
                else simulated["score"] < best["score"]
            )
            if is_better:
                best = simulated
        return best


if __name__ == "__main__":
    t = TicTacToe()
    computer = SmartPlayer("X")
    while t.available_moves() and not t.has_line("X"):
        t.make_move(computer.get_move(t), "X")
        t.make_move(int(input("O's move (0-8): ")), "O")
