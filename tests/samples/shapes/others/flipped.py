import numpy as np, time
def new_board(): return np.zeros((6, 7), dtype=int)
def four(b, p):
    m = b == p
    return ((m[:, :-3] & m[:, 1:-2] & m[:, 2:-1] & m[:, 3:]).any() or (m[:-3] & m[1:-2] & m[2:-1] & m[3:]).any()
            or (m[:-3, :-3] & m[1:-2, 1:-2] & m[2:-1, 2:-1] & m[3:, 3:]).any() or (m[3:, :-3] & m[2:-1, 1:-2] & m[1:-2, 2:-1] & m[:-3, 3:]).any())
def drop(b, c):
    b = b.copy(); b[np.where(b[:, c] == 0)[0][-1], c] = 1
    return b
class Timeout(Exception): pass
def negamax(b, depth, end):
    if time.time() > end: raise Timeout
    if four(b, -1): return -1000
    cols = np.where(b[0] == 0)[0]
    if depth == 0 or not len(cols): return b[:, 3].sum()
    return max(-negamax(-drop(b, c), depth - 1, end) for c in cols)
def think(b, seconds=0.3):
    end, best = time.time() + seconds, None
    try:
        for depth in range(3):
            best = max(np.where(b[0] == 0)[0], key=lambda c: -negamax(-drop(b, c), depth, end if depth else 1e99))
    except Timeout:
        pass
    return best
