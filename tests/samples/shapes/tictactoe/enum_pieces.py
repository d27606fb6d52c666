from __future__ import annotations
from dataclasses import dataclass, field
from enum import Enum
class Piece(Enum):
    X = "X"
    O = "O"
    E = " "
    @property
    def opposite(self): return Piece.O if self == Piece.X else Piece.X
@dataclass(frozen=True)
class Board:
    position: tuple = (Piece.E,) * 9
    turn: Piece = Piece.X
    def move(self, location) -> Board:
        return Board(self.position[:location] + (self.turn,) + self.position[location+1:], self.turn.opposite)
    @property
    def legal_moves(self): return [i for i in range(9) if self.position[i] == Piece.E]
    @property
    def is_win(self):
        p = self.position
        return any(p[a] == p[b] == p[c] != Piece.E for a, b, c in [(0,1,2),(3,4,5),(6,7,8),(0,3,6),(1,4,7),(2,5,8),(0,4,8),(2,4,6)])
    def evaluate(self, player): return 0 if not self.is_win else -1 if self.turn == player else 1
def minimax(board, maximizing, original_player, max_depth=8):
    if board.is_win or not board.legal_moves or max_depth == 0:
        return board.evaluate(original_player)
    results = [minimax(board.move(m), not maximizing, original_player, max_depth - 1) for m in board.legal_moves]
    return max(results) if maximizing else min(results)
def find_best_move(board, max_depth=8):
    return max(board.legal_moves, key=lambda m: minimax(board.move(m), False, board.turn, max_depth))
