"""Pig: roll a die as often as you dare. Hold to bank what you rolled; roll a 1 and it is lost.

plyscope --game examples/pig.py
"""

from typing import NamedTuple

from engines import CHANCE, Game

GOAL = 30


class State(NamedTuple):
    banked: tuple[int, ...]
    player: int = 0
    at_stake: int = 0
    is_rolling: bool = False


class Pig(Game):
    players = 2  # try 3

    def start(self):
        return State(banked=(0,) * self.players)

    def to_move(self, state):
        return CHANCE if state.is_rolling else state.player

    def moves(self, state):
        return ["roll", "hold"] if state.at_stake else ["roll"]

    def chances(self, state):
        return [(face, 1 / 6) for face in range(1, 7)]

    def play(self, state, move):
        banked, player, at_stake, _ = state
        if move == "roll":
            return State(banked, player, at_stake, is_rolling=True)
        if move == "hold":
            return State(self.totals(state), (player + 1) % self.players)
        if move == 1:
            return State(banked, (player + 1) % self.players)
        return State(banked, player, at_stake + move)

    def winner(self, state):
        return state.player if state.banked[state.player] + state.at_stake >= GOAL else None

    def evaluate(self, state):
        # A player who may still lose the stake could also hold, so it counts in full.
        first, *others = self.totals(state)
        return (first - max(others)) / GOAL

    def totals(self, state):
        """What everyone would have if the player held now."""
        return tuple(
            points + state.at_stake * (player == state.player) for player, points in enumerate(state.banked)
        )

    def show(self, state):
        lines = [f"Player {player + 1}: {points:2} of {GOAL}" for player, points in enumerate(state.banked)]
        return "\n".join([*lines, f"At stake: {state.at_stake:2}"])
