"""Homework: fill in minimax, then alphabeta, then mcts. The last lines choose which of them plays.

plyscope diagnose homework.py --game tictactoe         is it sound, or where does it go wrong?
plyscope analyse tictactoe -p homework.py              what did it find?
plyscope --game connect4 -p homework.py                play it, and watch its tree
plyscope tournament connect4 homework.py random easy   how strong is it?

game.moves(state)        the legal moves
game.play(state, move)   the next state; the old one does not change
game.to_move(state)      0 or 1. Player 0 is MAX, and player 1 is MIN
game.winner(state)       0, 1 or DRAW; None while the game goes on
"""

import math
import random

from engines import DRAW, Player

DEPTH = 4  # how many moves minimax and alphabeta look ahead
TRIALS = 300  # how many games mcts plays out


def score(game, state):
    """What a state is worth to player 0: 2 for a win, -2 for a loss, and an estimate between -1 and 1."""
    winner = game.winner(state)
    return game.evaluate(state) if winner is None else {0: 2, 1: -2, DRAW: 0}[winner]


def minimax(game, state, depth):
    """Return (value, best move). At depth 0, or if the game is over, that is (score, None)."""
    raise NotImplementedError("fill in minimax")


def alphabeta(game, state, depth, alpha=-math.inf, beta=math.inf):
    """Return what minimax would, but try no more moves at a state once alpha >= beta."""
    raise NotImplementedError("fill in alphabeta")


class Node:
    """A state in the tree of mcts. `wins` are those of `mover`, who moved into it; a draw counts a half."""

    def __init__(self, game, state, parent=None, move=None):
        self.state, self.parent, self.move = state, parent, move
        self.mover = game.to_move(parent.state) if parent else None
        self.untried = game.moves(state) if game.winner(state) is None else []
        random.shuffle(self.untried)
        self.children = []
        self.visits = 0
        self.wins = 0.0


def mcts(game, state):
    """Return the move of the root's most visited child."""
    root = Node(game, state)
    for _ in range(TRIALS):
        # 1. Select: while a node has no untried move but has children, go to the child with the highest
        #    wins / visits + math.sqrt(2 * math.log(the node's visits) / visits).
        # 2. Expand: if the node has an untried move, add a child for it, and go there.
        # 3. Simulate: play random moves from there until the game is over.
        # 4. Back up: in that node and each above it, count the visit and the result for its mover.
        raise NotImplementedError("fill in mcts")
    return max(root.children, key=lambda child: child.visits).move


class Homework(Player):
    """My own search."""

    def choose(self, game, state):
        return minimax(game, state, DEPTH)[1]
        # return alphabeta(game, state, DEPTH)[1]
        # return mcts(game, state)
