def wins(b, p):
    return any(b[i] == b[j] == b[k] == p for i, j, k in [(0,1,2),(3,4,5),(6,7,8),(0,3,6),(1,4,7),(2,5,8),(0,4,8),(2,4,6)])
def search(b, p):
    best = None
    for i in range(9):
        if b[i] is None:
            c = b[:]
            c[i] = p
            if wins(c, p): v = 1
            elif None not in c: v = 0
            else: v = -search(c, 'O' if p == 'X' else 'X')[0]
            if best is None or v > best[0]: best = (v, i)
    return best
