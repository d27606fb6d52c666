import tkinter as tk
from tkinter import messagebox

class App:
    def __init__(self, root):
        self.root = root
        self.root.title("Tic Tac Toe")
        self.board = [["" for _ in range(3)] for _ in range(3)]
        self.human, self.ai = "X", "O"
        self.buttons = [[tk.Button(root, command=lambda r=r, c=c: self.click(r, c)) for c in range(3)] for r in range(3)]

    def click(self, r, c):
        if self.board[r][c] == "":
            self.board[r][c] = self.human
            self.ai_move()

    def winner(self):
        b = self.board
        for line in b + [list(x) for x in zip(*b)] + [[b[i][i] for i in range(3)], [b[i][2-i] for i in range(3)]]:
            if line[0] and line.count(line[0]) == 3:
                return line[0]

    def minimax(self, depth, is_maximizing):
        if self.winner(): return 10 - depth if self.winner() == self.ai else depth - 10
        scores = []
        for r in range(3):
            for c in range(3):
                if not self.board[r][c]:
                    self.board[r][c] = self.ai if is_maximizing else self.human
                    scores.append(self.minimax(depth + 1, not is_maximizing))
                    self.board[r][c] = ""
        return 0 if not scores else max(scores) if is_maximizing else min(scores)

    def ai_move(self):
        best, move = -99, None
        for r in range(3):
            for c in range(3):
                if not self.board[r][c]:
                    self.board[r][c] = self.ai
                    score = self.minimax(0, False)
                    self.board[r][c] = ""
                    if score > best: best, move = score, (r, c)
        self.board[move[0]][move[1]] = self.ai
        self.buttons[move[0]][move[1]].config(text=self.ai)
        if self.winner(): messagebox.showinfo("Over", "I win")

root = tk.Tk()
App(root)
root.mainloop()
