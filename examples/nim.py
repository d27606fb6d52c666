"""Nim: take any number of sticks from one heap. Whoever takes the last stick wins.

plyscope --game examples/nim.py
"""

from engines import Game

HEAPS = "abc"


class Nim(Game):
    """A state is the heaps and the player to move. The move "b2" takes two sticks from heap b."""

    def start(self):
        return (3, 4, 5), 0

    def to_move(self, state):
        return state[1]

    def moves(self, state):
        heaps, _ = state
        return [f"{HEAPS[heap]}{take}" for heap, size in enumerate(heaps) for take in range(1, size + 1)]

    def play(self, state, move):
        heaps, player = state
        left = list(heaps)
        left[HEAPS.index(move[0])] -= int(move[1:])
        return tuple(left), 1 - player

    def winner(self, state):
        heaps, player = state
        return None if any(heaps) else 1 - player

    def show(self, state):
        heaps, _ = state
        return "\n".join(f"{HEAPS[heap]}  {'| ' * size}".rstrip() for heap, size in enumerate(heaps))
