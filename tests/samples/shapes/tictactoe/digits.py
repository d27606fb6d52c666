import os, time
board = [str(n) for n in range(1, 10)]
def check(b, p):
    return any(b[i] == b[j] == b[k] == p for i, j, k in
               [(0,1,2),(3,4,5),(6,7,8),(0,3,6),(1,4,7),(2,5,8),(0,4,8),(2,4,6)])
def free(b):
    return [int(c) for c in b if c not in "XO"]
def minimax(b, player):
    if check(b, "X"): return {"score": -10}
    if check(b, "O"): return {"score": 10}
    if not free(b): return {"score": 0}
    moves = []
    for spot in free(b):
        b[spot - 1] = player
        moves.append({"index": spot, "score": minimax(b, "X" if player == "O" else "O")["score"]})
        b[spot - 1] = str(spot)
    return (max if player == "O" else min)(moves, key=lambda m: m["score"])
os.system("cls")
name = input("Name? ")
for turn in range(9):
    if turn % 2: board[minimax(board, "O")["index"] - 1] = "O"
    else: board[int(input()) - 1] = "X"
    time.sleep(1)
