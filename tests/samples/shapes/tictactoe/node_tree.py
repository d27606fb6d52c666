class Node:
    def __init__(self, board, player, move=None):
        self.board, self.player, self.move = board, player, move
        self.children = []
        self.value = None
    def expand(self):
        if winner(self.board): return
        for i in range(9):
            if self.board[i] == ' ':
                b = self.board[:]; b[i] = self.player
                child = Node(b, 'O' if self.player == 'X' else 'X', i)
                self.children.append(child)
                child.expand()
def winner(b):
    for i, j, k in [(0,1,2),(3,4,5),(6,7,8),(0,3,6),(1,4,7),(2,5,8),(0,4,8),(2,4,6)]:
        if b[i] == b[j] == b[k] != ' ': return b[i]
def minimax(node):
    if not node.children:
        node.value = {'X': 1, 'O': -1, None: 0}[winner(node.board)]
    else:
        values = [minimax(c) for c in node.children]
        node.value = max(values) if node.player == 'X' else min(values)
    return node.value
def computer_move(board, player):
    root = Node(board, player)
    root.expand()
    v = minimax(root)
    return [c.move for c in root.children if c.value == v][0]
board = [' '] * 9
