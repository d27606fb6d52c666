import time
class Game:
    def __init__(self):
        self.initialize_game()
    def initialize_game(self):
        self.current_state = [['.','.','.'],['.','.','.'],['.','.','.']]
        self.player_turn = 'X'
    def is_end(self):
        s = self.current_state
        for l in s + list(zip(*s)) + [[s[i][i] for i in range(3)], [s[i][2-i] for i in range(3)]]:
            if l[0] != '.' and l[0] == l[1] == l[2]: return l[0]
        return None if any('.' in row for row in s) else '.'
    def max(self, alpha, beta):
        maxv, px, py = -2, None, None
        if self.is_end(): return ({'X': -1, 'O': 1, '.': 0}[self.is_end()], 0, 0)
        for i in range(3):
            for j in range(3):
                if self.current_state[i][j] == '.':
                    self.current_state[i][j] = 'O'
                    (m, _, _) = self.min(alpha, beta)
                    if m > maxv: maxv, px, py = m, i, j
                    self.current_state[i][j] = '.'
                    if maxv >= beta: return (maxv, px, py)
                    if maxv > alpha: alpha = maxv
        return (maxv, px, py)
    def min(self, alpha, beta):
        minv, qx, qy = 2, None, None
        if self.is_end(): return ({'X': -1, 'O': 1, '.': 0}[self.is_end()], 0, 0)
        for i in range(3):
            for j in range(3):
                if self.current_state[i][j] == '.':
                    self.current_state[i][j] = 'X'
                    (m, _, _) = self.max(alpha, beta)
                    if m < minv: minv, qx, qy = m, i, j
                    self.current_state[i][j] = '.'
                    if minv <= alpha: return (minv, qx, qy)
                    if minv < beta: beta = minv
        return (minv, qx, qy)
    def play(self):
        while not self.is_end():
            if self.player_turn == 'X':
                (m, qx, qy) = self.min(-2, 2)
                self.current_state[int(input())][int(input())] = 'X'
                self.player_turn = 'O'
            else:
                (m, px, py) = self.max(-2, 2)
                self.current_state[px][py] = 'O'
                self.player_turn = 'X'
if __name__ == "__main__":
    Game().play()
