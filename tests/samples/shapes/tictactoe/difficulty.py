import random
def create_board():
    return [' ' for _ in range(9)]
def is_winner(bo, le):
    return any(bo[i] == bo[j] == bo[k] == le for i, j, k in [(0,1,2),(3,4,5),(6,7,8),(0,3,6),(1,4,7),(2,5,8),(0,4,8),(2,4,6)])
def minimax(bo, depth, maxi):
    if is_winner(bo, computer): return 1
    if is_winner(bo, human): return -1
    if ' ' not in bo: return 0
    out = []
    for i in range(9):
        if bo[i] == ' ':
            bo[i] = computer if maxi else human
            out.append(minimax(bo, depth + 1, not maxi))
            bo[i] = ' '
    return max(out) if maxi else min(out)
def get_ai_move(bo, difficulty):
    free = [i for i in range(9) if bo[i] == ' ']
    if difficulty == 'easy':
        return random.choice(free)
    elif difficulty == 'hard':
        scores = []
        for i in free:
            bo[i] = computer
            scores.append(minimax(bo, 0, False))
            bo[i] = ' '
        return free[scores.index(max(scores))]
human = input('X or O? ').upper()
computer = 'O' if human == 'X' else 'X'
level = input('easy or hard? ')
b = create_board()
while ' ' in b:
    b[int(input())] = human
    b[get_ai_move(b, level)] = computer
