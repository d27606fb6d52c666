theBoard = {'top-L': ' ', 'top-M': ' ', 'top-R': ' ', 'mid-L': ' ', 'mid-M': ' ', 'mid-R': ' ',
            'low-L': ' ', 'low-M': ' ', 'low-R': ' '}
keys = list(theBoard)
LINES = []
for i in range(3):
    LINES.append(keys[3 * i:3 * i + 3])
    LINES.append(keys[i::3])
LINES += [keys[::4], keys[2:7:2]]

def won(mark):
    return any(all(theBoard[k] == mark for k in line) for line in LINES)

def think(cpu):
    global choice
    if won('O'): return 1
    if won('X'): return -1
    scores, moves = [], []
    for k in theBoard:
        if theBoard[k] == ' ':
            theBoard[k] = 'O' if cpu else 'X'
            scores.append(think(not cpu))
            moves.append(k)
            theBoard[k] = ' '
    if not moves: return 0
    i = scores.index(max(scores) if cpu else min(scores))
    choice = moves[i]
    return scores[i]

while True:
    theBoard[input('Your move: ')] = 'X'
    think(True)
    theBoard[choice] = 'O'
