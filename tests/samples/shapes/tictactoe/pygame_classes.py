import copy, sys, random
import pygame
import numpy as np
from pygame.locals import *
from termcolor import colored
WIDTH = 600
pygame.init()
screen = pygame.display.set_mode((WIDTH, WIDTH))
class Board:
    def __init__(self):
        self.squares = np.zeros((3, 3))
        self.marked_sqrs = 0
    def final_state(self, show=False):
        s = self.squares
        for l in [*s, *s.T, s.diagonal(), np.fliplr(s).diagonal()]:
            if l[0] == l[1] == l[2] != 0: return l[0]
        return 0
    def mark_sqr(self, row, col, player):
        self.squares[row][col] = player
        self.marked_sqrs += 1
    def get_empty_sqrs(self):
        return [(r, c) for r in range(3) for c in range(3) if self.squares[r][c] == 0]
    def isfull(self):
        return self.marked_sqrs == 9
class AI:
    def __init__(self, level=1, player=2):
        self.level, self.player = level, player
    def minimax(self, board, maximizing):
        case = board.final_state()
        if case == 1: return 1, None
        if case == 2: return -1, None
        if board.isfull(): return 0, None
        best, best_move = (-100 if maximizing else 100), None
        for (row, col) in board.get_empty_sqrs():
            temp = copy.deepcopy(board)
            temp.mark_sqr(row, col, 1 if maximizing else self.player)
            value = self.minimax(temp, not maximizing)[0]
            if value > best if maximizing else value < best:
                best, best_move = value, (row, col)
        return best, best_move
    def eval(self, main_board):
        if self.level == 0:
            return random.choice(main_board.get_empty_sqrs())
        value, move = self.minimax(main_board, False)
        print(f'AI has chosen {move} with an eval of: {value}')
        return move
class Game:
    def __init__(self):
        self.board, self.ai, self.player = Board(), AI(), 1
        screen.fill((0, 0, 0))
def main():
    game = Game()
    while True:
        for event in pygame.event.get():
            if event.type == QUIT: sys.exit()
        game.board.mark_sqr(*game.ai.eval(game.board), 2)
main()
