import math
def result(b):
    for i, j, k in [(1,2,3),(4,5,6),(7,8,9),(1,4,7),(2,5,8),(3,6,9),(1,5,9),(3,5,7)]:
        if b[i] != 0 and b[i] == b[j] == b[k]: return b[i]
    return 0
def negamax(b, colour, a=-math.inf, z=math.inf):
    if result(b) or 0 not in b[1:]: return result(b) * colour
    best = -2
    for i in range(1, 10):
        if b[i] == 0:
            b[i] = colour
            best = max(best, -negamax(b, -colour, -z, -a))
            b[i] = 0
            a = max(a, best)
            if a >= z: break
    return best
if __name__ == "__main__":
    cells = [0] * 10
    while not result(cells):
        cells[int(input())] = -1
        scores = {}
        for i in range(1, 10):
            if cells[i] == 0:
                cells[i] = 1
                scores[i] = -negamax(cells, -1)
                cells[i] = 0
        cells[max(scores, key=scores.get)] = 1
