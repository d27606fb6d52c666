import chess, chess.polyglot
board = chess.Board()
def evaluate_board():
    if board.is_checkmate(): return -9999
    return sum(v * (len(board.pieces(p, board.turn)) - len(board.pieces(p, not board.turn))) for p, v in zip(range(1, 6), (1, 3, 3, 5, 9)))
def quiesce(alpha, beta):
    alpha = max(alpha, evaluate_board())
    for move in board.legal_moves:
        if alpha < beta and board.is_capture(move):
            board.push(move); alpha = max(alpha, -quiesce(-beta, -alpha)); board.pop()
    return alpha
def alphabeta(alpha, beta, depthleft):
    if depthleft == 0 or board.is_game_over(): return quiesce(alpha, beta)
    for move in board.legal_moves:
        board.push(move); alpha = max(alpha, -alphabeta(-beta, -alpha, depthleft - 1)); board.pop()
        if alpha >= beta: break
    return alpha
def selectmove(depth):
    try:
        return chess.polyglot.MemoryMappedReader("books/human.bin").weighted_choice(board).move
    except:
        best, alpha = chess.Move.null(), -100000
        for move in board.legal_moves:
            board.push(move); value = -alphabeta(-100000, -alpha, depth - 1); board.pop()
            if value > alpha: alpha, best = value, move
        return best
while not board.is_game_over():
    board.push(selectmove(2))
