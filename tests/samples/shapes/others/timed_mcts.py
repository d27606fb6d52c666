import math, random, time
from dataclasses import dataclass, field
from rules_module import *
@dataclass
class Node:
    move: int = None
    parent: object = None
    N: int = 0
    Q: float = 0
    children: dict = field(default_factory=dict)
    def value(self):
        return float("inf") if self.N == 0 else self.Q / self.N + math.sqrt(2 * math.log(self.parent.N) / self.N)
class MCTS:
    def __init__(self, state=State()):
        self.root_state, self.root = state, Node()
    def select(self):
        node, state = self.root, self.root_state
        while node.children:
            node = max(node.children.values(), key=Node.value)
            state = state.move(node.move)
            if node.N == 0: return node, state
        if state.result() is None:
            node.children = {m: Node(m, node) for m in state.get_legal_actions()}
            node = random.choice(list(node.children.values()))
            state = state.move(node.move)
        return node, state
    def search(self, time_limit):
        start = time.process_time()
        while time.process_time() - start < time_limit or self.root.N < 50:
            node, state = self.select()
            mover = -state.to_play
            while state.result() is None:
                state = state.move(random.choice(state.get_legal_actions()))
            reward = (state.result() * mover + 1) / 2
            while node:
                node.N += 1
                node.Q += reward
                node, reward = node.parent, 1 - reward
    def best_move(self):
        return max(self.root.children.values(), key=lambda n: n.N).move
def play():
    state = State()
    while True:
        state = state.move(int(input()))
        mcts = MCTS(state)
        mcts.search(0.2)
        state = state.move(mcts.best_move())
