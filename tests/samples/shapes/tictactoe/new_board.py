# Jeu du morpion, écrit par un élève
VIDE, ORDI, HUMAIN = '-', '○', '✕'
def gagnant(g):
    for l in g + [list(c) for c in zip(*g)] + [[g[i][i] for i in range(3)], [g[i][2-i] for i in range(3)]]:
        if l[0] != VIDE and l.count(l[0]) == 3: return l[0]
def suivants(g, j):
    for y in range(3):
        for x in range(3):
            if g[y][x] == VIDE:
                n = [l[:] for l in g]
                n[y][x] = j
                yield n
def valeur(g, j):
    if gagnant(g): return 1 if gagnant(g) == ORDI else -1
    v = [valeur(n, HUMAIN if j == ORDI else ORDI) for n in suivants(g, j)]
    return 0 if not v else max(v) if j == ORDI else min(v)
def jouer(g):
    return max(suivants(g, ORDI), key=lambda n: valeur(n, HUMAIN))
def partie():
    g = [[VIDE] * 3 for _ in range(3)]
    while not gagnant(g):
        g[int(input())][int(input())] = HUMAIN
        g = jouer(g)
partie()
