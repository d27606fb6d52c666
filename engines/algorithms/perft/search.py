"""Perft: count the move sequences of one length. Known counts are the test of a game's rules."""

from engines import rules
from engines.algorithms.depth_first.path import SearchPath, list_moves, step_down
from engines.rules import DRAW, ONGOING


def perft(path: SearchPath, ply: int, depth: int) -> int:
    """By custom a won game is not continued, but a draw by rule is."""
    if depth == 0:
        return 1
    winner = rules.winner(path.states[ply])
    if winner != ONGOING and winner != DRAW:
        return 0
    total = 0
    for index in range(list_moves(path, ply)):
        step_down(path, ply, index)
        total += perft(path, ply + 1, depth - 1)
    return total
