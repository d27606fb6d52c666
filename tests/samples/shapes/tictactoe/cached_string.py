from functools import lru_cache
WINS = [(0,1,2),(3,4,5),(6,7,8),(0,3,6),(1,4,7),(2,5,8),(0,4,8),(2,4,6)]

def winner(s):
    for a, b, c in WINS:
        if s[a] == s[b] == s[c] != '.':
            return s[a]

@lru_cache(maxsize=None)
def solve(s, who):
    if winner(s): return -1
    if '.' not in s: return 0
    other = 'o' if who == 'x' else 'x'
    return max(-solve(s[:i] + who + s[i+1:], other) for i in range(9) if s[i] == '.')

def pick(s, who):
    other = 'o' if who == 'x' else 'x'
    return min((i for i in range(9) if s[i] == '.'), key=lambda i: solve(s[:i] + who + s[i+1:], other))

def main():
    s = '.' * 9
    while not winner(s) and '.' in s:
        i = int(input())
        s = s[:i] + 'x' + s[i+1:]
        i = pick(s, 'o')
        s = s[:i] + 'o' + s[i+1:]
main()
