"""Kalah: sow the seeds of one of your pits round the board, and gather the most in your store.

A last seed in your store earns another turn. A last seed in an empty pit of yours captures the seeds
opposite, if there are any. When either row is empty, each player keeps what is left in their own.

plyscope --game examples/kalah.py
"""

from typing import NamedTuple

from engines import DRAW, Game

PITS, SEEDS = 6, 4
STORES = (PITS, 2 * PITS + 1)
ROWS = (range(PITS), range(PITS + 1, 2 * PITS + 1))


class State(NamedTuple):
    seeds: tuple[int, ...]  # the first player's pits and store, and then the second's
    player: int


class Kalah(Game):
    """A move is the number of a pit, from 1 to 6 in the direction of sowing."""

    def start(self):
        return State(((SEEDS,) * PITS + (0,)) * 2, player=0)

    def to_move(self, state):
        return state.player

    def moves(self, state):
        return [number for number, pit in enumerate(ROWS[state.player], 1) if state.seeds[pit]]

    def play(self, state, move):
        seeds, player = list(state.seeds), state.player
        pit = ROWS[player][move - 1]
        in_hand, seeds[pit] = seeds[pit], 0
        while in_hand:
            pit = (pit + 1) % len(seeds)
            if pit != STORES[1 - player]:
                seeds[pit] += 1
                in_hand -= 1

        opposite = 2 * PITS - pit
        if pit in ROWS[player] and seeds[pit] == 1 and seeds[opposite]:
            seeds[STORES[player]] += 1 + seeds[opposite]
            seeds[pit] = seeds[opposite] = 0

        first, second = sum(seeds[: STORES[0]]), sum(seeds[STORES[0] + 1 : STORES[1]])
        if not (first and second):
            empty = [0] * PITS
            seeds = [*empty, seeds[STORES[0]] + first, *empty, seeds[STORES[1]] + second]
        return State(tuple(seeds), player if pit == STORES[player] else 1 - player)

    def winner(self, state):
        if any(state.seeds[:PITS]):
            return None
        lead = self.lead(state)
        return 0 if lead > 0 else 1 if lead < 0 else DRAW

    def evaluate(self, state):
        return self.lead(state) / (2 * PITS * SEEDS)

    def lead(self, state):
        return state.seeds[STORES[0]] - state.seeds[STORES[1]]

    def show(self, state):
        near, far = (" ".join(f"{state.seeds[pit]:2}" for pit in row) for row in (ROWS[0], ROWS[1][::-1]))
        stores = f"{state.seeds[STORES[1]]:2}{' ' * (3 * PITS + 1)}{state.seeds[STORES[0]]:2}"
        return f"   {far}\n{stores}\n   {near}"
