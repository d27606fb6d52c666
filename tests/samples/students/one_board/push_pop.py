"""A small chess engine on python-chess."""

import chess

VALUES = {chess.PAWN: 100, chess.KNIGHT: 300, chess.BISHOP: 320, chess.ROOK: 500, chess.QUEEN: 900}


def material(board):
    total = 0
    for kind, value in VALUES.items():
        total += value * (len(board.pieces(kind, chess.WHITE)) - len(board.pieces(kind, chess.BLACK)))
    return total


def minimax(board, depth, alpha, beta, white):
    if board.is_checkmate():
        return -99999 if white else 99999
    if board.is_game_over():
        return 0
    if depth == 0:
        return material(board)
    best = -float("inf") if white else float("inf")
    for move in board.legal_moves:
        board.push(move)
        value = minimax(board, depth - 1, alpha, beta, not white)
        board.pop()
        if white:
            best = max(best, value)
            alpha = max(alpha, best)
        else:
            best = min(best, value)
            beta = min(beta, best)
        if beta <= alpha:
            break
    return best


def select_move(board, depth):
    sign = 1 if board.turn == chess.WHITE else -1
    best_move, best_value = None, -float("inf")
    for move in board.legal_moves:
        board.push(move)
        value = sign * minimax(board, depth - 1, -float("inf"), float("inf"), board.turn)
        board.pop()
        if value > best_value:
            best_move, best_value = move, value
    return best_move


if __name__ == "__main__":
    board = chess.Board()
    while not board.is_game_over():
        board.push(select_move(board, 2))
        print(board)
        board.push_san(input("Your move: "))
