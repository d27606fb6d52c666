"""Expectimax: the best move against a side that moves at random."""
