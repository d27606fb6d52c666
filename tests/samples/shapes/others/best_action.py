import numpy as np
from collections import defaultdict
from rules_module import State
class MonteCarloTreeSearchNode:
    def __init__(self, state, parent=None, parent_action=None):
        self.state, self.parent, self.parent_action = state, parent, parent_action
        self.children = []
        self._number_of_visits = 0
        self._results = defaultdict(int)
        self._untried_actions = state.get_legal_actions()
    def q(self):
        me = -self.state.to_play
        return self._results[me] - self._results[-me]
    def n(self): return self._number_of_visits
    def expand(self):
        action = self._untried_actions.pop()
        self.children.append(MonteCarloTreeSearchNode(self.state.move(action), parent=self, parent_action=action))
        return self.children[-1]
    def rollout(self):
        s = self.state
        while s.result() is None:
            moves = s.get_legal_actions()
            s = s.move(moves[np.random.randint(len(moves))])
        return s.result()
    def backpropagate(self, result):
        self._number_of_visits += 1.
        self._results[result] += 1.
        if self.parent: self.parent.backpropagate(result)
    def best_child(self, c_param=1.4):
        return self.children[np.argmax([c.q() / c.n() + c_param * np.sqrt(2 * np.log(self.n()) / c.n()) for c in self.children])]
    def _tree_policy(self):
        node = self
        while node.state.result() is None:
            if node._untried_actions: return node.expand()
            node = node.best_child()
        return node
    def best_action(self):
        for _ in range(100):
            v = self._tree_policy()
            v.backpropagate(v.rollout())
        return self.best_child(c_param=0.)
