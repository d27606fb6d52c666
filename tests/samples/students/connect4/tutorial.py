"""Connect Four against the computer, in a pygame window. Row 0 is the bottom."""

import math
import random
import sys

import numpy as np
import pygame

ROW_COUNT = 6
COLUMN_COUNT = 7
PLAYER = 0
AI = 1
EMPTY = 0
PLAYER_PIECE = 1
AI_PIECE = 2
SQUARESIZE = 100


def create_board():
    return np.zeros((ROW_COUNT, COLUMN_COUNT))


def drop_piece(board, row, col, piece):
    board[row][col] = piece


def is_valid_location(board, col):
    return board[ROW_COUNT - 1][col] == 0


def get_next_open_row(board, col):
    for r in range(ROW_COUNT):
        if board[r][col] == 0:
            return r
    return None


def winning_move(board, piece):
    for r in range(ROW_COUNT):
        for c in range(COLUMN_COUNT):
            if board[r][c] != piece:
                continue
            for dr, dc in ((0, 1), (1, 0), (1, 1), (-1, 1)):
                if not (0 <= r + 3 * dr < ROW_COUNT and c + 3 * dc < COLUMN_COUNT):
                    continue
                if (
                    board[r + dr][c + dc]
                    == board[r + 2 * dr][c + 2 * dc]
                    == board[r + 3 * dr][c + 3 * dc]
                    == piece
                ):
                    return True
    return False


def score_position(board, piece):
    score = 3 * list(board[:, COLUMN_COUNT // 2]).count(piece)
    for row in board.tolist():
        for c in range(COLUMN_COUNT - 3):
            window = row[c : c + 4]
            if window.count(piece) == 3 and window.count(EMPTY) == 1:
                score += 5
            elif window.count(piece) == 2 and window.count(EMPTY) == 2:
                score += 2
            if window.count(PLAYER_PIECE) == 3 and window.count(EMPTY) == 1:
                score -= 4
    return score


def get_valid_locations(board):
    return [col for col in range(COLUMN_COUNT) if is_valid_location(board, col)]


def is_terminal_node(board):
    return (
        winning_move(board, PLAYER_PIECE) or winning_move(board, AI_PIECE) or not get_valid_locations(board)
    )


def minimax(board, depth, alpha, beta, maximizingPlayer):
    valid_locations = get_valid_locations(board)
    is_terminal = is_terminal_node(board)
    if depth == 0 or is_terminal:
        if is_terminal:
            if winning_move(board, AI_PIECE):
                return (None, 100000000000000)
            if winning_move(board, PLAYER_PIECE):
                return (None, -10000000000000)
            return (None, 0)
        return (None, score_position(board, AI_PIECE))
    if maximizingPlayer:
        value = -math.inf
        column = random.choice(valid_locations)
        for col in valid_locations:
            b_copy = board.copy()
            drop_piece(b_copy, get_next_open_row(board, col), col, AI_PIECE)
            new_score = minimax(b_copy, depth - 1, alpha, beta, False)[1]
            if new_score > value:
                value = new_score
                column = col
            alpha = max(alpha, value)
            if alpha >= beta:
                break
        return column, value
    value = math.inf
    column = random.choice(valid_locations)
    for col in valid_locations:
        b_copy = board.copy()
        drop_piece(b_copy, get_next_open_row(board, col), col, PLAYER_PIECE)
        new_score = minimax(b_copy, depth - 1, alpha, beta, True)[1]
        if new_score < value:
            value = new_score
            column = col
        beta = min(beta, value)
        if alpha >= beta:
            break
    return column, value


def draw_board(board):
    for c in range(COLUMN_COUNT):
        for r in range(ROW_COUNT):
            colour = ("black", "red", "yellow")[int(board[r][c])]
            pygame.draw.circle(screen, colour, (c * SQUARESIZE + 50, height - r * SQUARESIZE - 50), 45)
    pygame.display.update()


board = create_board()
game_over = False
pygame.init()
height = (ROW_COUNT + 1) * SQUARESIZE
screen = pygame.display.set_mode((COLUMN_COUNT * SQUARESIZE, height))
myfont = pygame.font.SysFont("monospace", 75)
draw_board(board)
turn = random.randint(PLAYER, AI)

while not game_over:
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            sys.exit()
        if event.type == pygame.MOUSEBUTTONDOWN and turn == PLAYER:
            col = event.pos[0] // SQUARESIZE
            if is_valid_location(board, col):
                drop_piece(board, get_next_open_row(board, col), col, PLAYER_PIECE)
                game_over = winning_move(board, PLAYER_PIECE)
                turn = AI
    if turn == AI and not game_over:
        col, minimax_score = minimax(board, 3, -math.inf, math.inf, True)
        drop_piece(board, get_next_open_row(board, col), col, AI_PIECE)
        game_over = winning_move(board, AI_PIECE)
        turn = PLAYER
    draw_board(board)
pygame.time.wait(3000)
