"""Minimax, negamax, alpha-beta and iterative deepening."""
